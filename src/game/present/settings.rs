//! The table of settings, and their values.

use std::fmt::{self, Display};

#[derive(Clone, Copy)]
enum Choices {
    /// The value is an index.
    Words(&'static [&'static str]),
    /// The least, the most, the step and the unit.
    Numbers(f32, f32, f32, &'static str),
}

use Choices::{Numbers, Words};
const SWITCH: Choices = Words(&["Off", "On"]);
const VOLUME: Choices = Numbers(0.0, 100.0, 10.0, "%");

macro_rules! settings {
    ($($name:ident: $key:literal, $label:literal, $scale:expr, $default:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Setting { $($name),* }
        const TABLE: &[(Setting, &str, &str, Choices, f32)] = &[$((Setting::$name, $key, $label, $scale, $default)),*];
    };
}

// Each one's name in the file, its label, its scale and its default.
settings! {
    Master: "volume", "Volume", VOLUME, 100.0;
    Effects: "effects_volume", "Effects", VOLUME, 100.0;
    Music: "music_volume", "Music", VOLUME, 100.0;
    PlayMusic: "play_music", "Play music", SWITCH, 1.0;
    VoiceVolume: "voice_volume", "Voices", VOLUME, 100.0;
    Voice: "voice_chat", "Voice chat", Words(&["Off", "Push to talk", "Voice-activated"]), 1.0;
    VoiceMarkers: "voice_markers", "Mark who is talking", SWITCH, 1.0;
    Fullscreen: "full_screen", "Full screen", SWITCH, 0.0;
    Quality: "quality", "Quality", Words(&["Auto", "Low", "High"]), 0.0;
    FrameCap: "frame_cap", "Frame cap", Words(&["Off", "30", "60", "120"]), 0.0;
    InterfaceSize: "interface_size", "Interface size", Numbers(80.0, 150.0, 10.0, "%"), 100.0;
    SafeArea: "safe_area", "Screen margin", Numbers(0.0, 10.0, 1.0, "%"), 5.0;
    CameraDistance: "camera_distance", "Camera distance", Numbers(3.0, 9.0, 0.5, " m"), 5.5;
    LookSpeed: "look_speed", "Look speed", Numbers(25.0, 300.0, 25.0, "%"), 100.0;
    InvertLook: "invert_look", "Invert look", Words(&["Off", "Vertical", "Sideways", "Both"]), 0.0;
    Rumble: "rumble", "Rumble", SWITCH, 1.0;
    Calm: "reduced_motion", "Less motion and flashing", SWITCH, 0.0;
    Markers: "colour_blind_markers", "Colour-blind markers", SWITCH, 0.0;
    Captions: "captions", "Captions", SWITCH, 0.0;
    HoldToMash: "hold_to_mash", "Hold to mash", SWITCH, 0.0;
}

impl Setting {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    /// False for those of a feature that this build lacks.
    pub fn applies(self) -> bool {
        cfg!(feature = "voice") || !matches!(self, Self::VoiceVolume | Self::Voice | Self::VoiceMarkers)
    }

    pub fn key(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn label(self) -> &'static str {
        TABLE[self as usize].2
    }

    pub fn shown(self, value: f32) -> impl Display {
        Shown(TABLE[self as usize].3, value)
    }

    /// The error is what it could have been.
    pub fn parse(self, text: &str) -> Result<f32, String> {
        match TABLE[self as usize].3 {
            Words(words) => {
                let text = match text.to_lowercase().as_str() {
                    "true" | "yes" => "on",
                    "false" | "no" => "off",
                    _ => text,
                };
                let index = words.iter().position(|word| word.eq_ignore_ascii_case(text));
                index.map(|index| index as f32).ok_or_else(|| words.join(", "))
            }
            Numbers(least, most, _, unit) => {
                let number = text.trim_end_matches(unit.trim()).trim().parse().ok();
                number.filter(|number| (least..=most).contains(number)).ok_or_else(|| format!("{least} to {most}"))
            }
        }
    }
}

struct Shown(Choices, f32);

impl Display for Shown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self(Words(words), index) => out.write_str(words[index as usize]),
            Self(Numbers(.., unit), number) => write!(out, "{number}{unit}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    saved: [f32; TABLE.len()],
    /// By the command line, for this run or until the player changes it.
    forced: [Option<f32>; TABLE.len()],
}

impl Default for Settings {
    fn default() -> Self {
        Self { saved: std::array::from_fn(|row| TABLE[row].4), forced: [None; TABLE.len()] }
    }
}

impl Settings {
    pub fn get(&self, setting: Setting) -> f32 {
        self.forced[setting as usize].unwrap_or(self.saved(setting))
    }

    pub fn saved(&self, setting: Setting) -> f32 {
        self.saved[setting as usize]
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) != 0.0
    }

    pub fn choice(&self, setting: Setting) -> usize {
        self.get(setting) as usize
    }

    /// A percentage, as a share of 1.
    pub fn share(&self, setting: Setting) -> f32 {
        self.get(setting) / 100.0
    }

    pub fn set(&mut self, setting: Setting, value: f32) {
        self.saved[setting as usize] = value;
        self.forced[setting as usize] = None;
    }

    pub fn force(&mut self, setting: Setting, value: f32) {
        self.forced[setting as usize] = Some(value);
    }

    /// Words go round, and numbers stop at their ends.
    pub fn step(&mut self, setting: Setting, steps: isize) {
        let value = self.get(setting);
        let steps = steps as f32;
        let stepped = match TABLE[setting as usize].3 {
            Words(words) => (value + steps).rem_euclid(words.len() as f32),
            Numbers(least, most, step, _) => (((value / step).round() + steps) * step).clamp(least, most),
        };
        self.set(setting, stepped);
    }

    /// The gain of one of the volumes. It is squared, so that equal steps sound about equal.
    pub fn level(&self, volume: Setting) -> f32 {
        let share = self.share(Setting::Master) * self.share(volume);
        if volume == Setting::Music && !self.is_on(Setting::PlayMusic) { 0.0 } else { share * share }
    }
}
