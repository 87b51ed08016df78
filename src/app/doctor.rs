//! `beanfeast doctor`: what this machine has for the game, and the remedy for what it lacks.

use super::cli::PlayOptions;
use super::devices::jukebox::Jukebox;
use super::devices::screen::Screen;
use super::session::{PROFILES, SETTINGS};
use super::storage::saves::{Saves, data_folder};
use crate::game::present::settings::SettingValue;
use crate::game::present::sound::RATE;
use crate::game::present::text::Notice;
use crate::game::rules::records::profiles::Profiles;
use crate::game::ui::prefs::Prefs;
use crate::platform::files;
use crate::platform::input::{Event, PadEvent};
use crate::platform::speaker::{LONG_PERIOD, Speaker};
use crate::platform::window::Window;
use std::path::Path;

#[derive(Default)]
pub struct Checkup {
    pub text: String,
    /// Whether the game could start.
    pub playable: bool,
}

impl Checkup {
    /// An error has its remedy in it.
    fn note(&mut self, topic: &str, finding: Result<String, String>) {
        let (mark, text) = match finding {
            Ok(fact) => ("ok", fact),
            Err(fault) => ("FAULT", fault),
        };
        self.text += &format!("{mark:<6}{topic:<11}{}\n", text.replace(char::is_control, " "));
    }
}

pub fn examine(chosen_folder: Option<&Path>) -> Checkup {
    let mut checkup = Checkup::default();
    let (_, prefs, settings_trouble) = Saves::<Prefs>::open(chosen_folder, SETTINGS);
    let mut windowed = prefs.clone();
    windowed.settings.force(SettingValue::FullScreen(false));
    match Screen::open(&PlayOptions { size: Some([320, 180]), ..PlayOptions::default() }, &windowed) {
        Ok(mut screen) => {
            checkup.playable = true;
            examine_graphics(&mut checkup, &screen);
            examine_pads(&mut checkup, &mut screen.window, &prefs);
            examine_sound(&mut checkup, &screen.window);
        }
        Err(fault) => checkup.note("Display", Err(format!("{fault}. Pads and sound are checked once there is one"))),
    }
    let Some(folder) = data_folder(chosen_folder) else {
        checkup.note("Folder", Err("there is no home folder: give --data-dir".into()));
        return checkup;
    };
    checkup.note("Folder", examine_folder(&folder));
    let (_, profiles, profiles_trouble) = Saves::<Profiles>::open(Some(&folder), PROFILES);
    checkup.note("Settings", saved_file_finding(settings_trouble, "sound".into()));
    checkup.note("Profiles", saved_file_finding(profiles_trouble, format!("{} saved", profiles.list().len())));
    let jukebox = Jukebox::open(&folder.join("music"), 0);
    checkup.note("Music", Ok(format!("{} of your own", jukebox.tracks())));
    for trouble in jukebox.troubles {
        checkup.note("Music", Err(trouble));
    }
    checkup
}

fn examine_folder(folder: &Path) -> Result<String, String> {
    let probe = folder.join("doctor.txt");
    match files::replace(&probe, b"").and_then(|()| std::fs::remove_file(probe)) {
        Ok(()) => Ok(folder.display().to_string()),
        Err(error) => {
            Err(format!("{} cannot be written ({error}): free some space, or give --data-dir", folder.display()))
        }
    }
}

fn saved_file_finding(trouble: Option<Notice>, if_sound: String) -> Result<String, String> {
    match trouble {
        Some(trouble) => Err(format!("{trouble}: mend it in an editor, or move it away")),
        None => Ok(if_sound),
    }
}

fn examine_graphics(checkup: &mut Checkup, screen: &Screen) {
    let Screen { window, renderer, .. } = screen;
    checkup.note("Display", Ok(format!("{}, {} Hz", window.driver(), window.refresh_rate())));
    let found = format!("{} on {}", renderer.version(), screen.describe());
    let finding = match renderer.setbacks.first() {
        Some(cause) => Err(format!("{found}, since {cause}: update the graphics driver")),
        None if ["llvmpipe", "softpipe"].iter().any(|name| found.contains(name)) => {
            Err(format!("{found}, which draws in software: install the GPU's driver, and join the `render` group"))
        }
        None => Ok(found),
    };
    checkup.note("OpenGL", finding);
}

fn examine_pads(checkup: &mut Checkup, window: &mut Window, prefs: &Prefs) {
    let plugged = |event| if let Event::Pad(id, PadEvent::Plugged(model)) = event { Some((id, model)) } else { None };
    let pads: Vec<_> = window.poll().filter_map(plugged).collect();
    if pads.is_empty() {
        checkup.note("Pads", Err("there is none: plug one in, and on Linux join the `input` group".into()));
    }
    for (id, model) in pads {
        let found = format!("{} (pad.{:08x})", window.pads.describe(id).unwrap_or_default(), model.id);
        let usable = model.known || prefs.layouts.contains_key(&model.id);
        if usable {
            checkup.note("Pad", Ok(found));
        } else {
            checkup.note(
                "Pad",
                Err(format!("{found}, is unknown: press one of its buttons in the start menu to set it up")),
            );
        }
    }
}

fn examine_sound(checkup: &mut Checkup, window: &Window) {
    let speaker = Speaker::open(window, RATE, LONG_PERIOD).map(|speaker| speaker.driver().into());
    checkup.note(
        "Sound",
        speaker.map_err(|cause| format!("{cause}: plug in a device, and on Linux join the `audio` group")),
    );
    #[cfg(feature = "voice")]
    {
        let names = crate::platform::microphone::Microphone::names(window);
        if names.is_empty() {
            checkup.note("Microphone", Err("there is none, so you can listen but not talk: plug one in".into()));
        } else {
            checkup.note("Microphone", Ok(names.join(", ")));
        }
    }
}
