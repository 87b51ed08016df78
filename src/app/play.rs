//! Playing: the one loop, which ticks at 60 Hz and draws as often as the display can.

use super::cli::{PlayOptions, ShowOptions};
use super::devices::audio_out::AudioOut;
use super::devices::jukebox::Jukebox;
use super::devices::screen::Screen;
use super::pacing::{FramePacer, LONGEST_GAP, LONGEST_GAP_ONLINE, Metronome, TICK};
use super::report;
use super::session::Session;
use super::stop::Stop;
#[cfg(feature = "packs")]
use super::storage::characters::Characters;
use super::storage::saves::data_folder;
use crate::game::catalogue::Catalogue;
use crate::game::present::connection::NetCommand;
use crate::game::rules::base::{Tick, ticks};
use crate::game::ui::Rumble;
use crate::platform::clock::{Clock, fresh_seed};
use crate::platform::signals::Interrupts;
use std::path::Path;
use std::time::Duration;

/// How much of each frame goes to a round that is being skipped.
const SKIPPING_TIME: Duration = Duration::from_millis(10);

/// The first tick seats the players, and the second builds their round.
const SETTING_UP: Tick = 2;
/// How much of a running average each new value makes up.
const SMOOTHING: f32 = 0.05;

/// Everything that a headless game does without.
pub struct Devices {
    pub screen: Screen,
    audio_out: AudioOut,
    #[cfg(feature = "packs")]
    characters: Characters,
    pacer: FramePacer,
    last_frame_at: Duration,
}

pub fn run(catalogue: &Catalogue, show: &ShowOptions, options: &PlayOptions) -> Result<(), Stop> {
    let interrupts = Interrupts::watch();
    let mut session = Session::on_the_real_network(catalogue, show, options)?;
    #[cfg(feature = "packs")]
    let characters = offer_characters(options, &mut session);
    if let Some(body) = &options.body {
        let worn = session.couch.ui.seats.wear(&mut session.node.machine.client, body);
        worn.map_err(|choices| Stop::Usage(format!("--body cannot be {body:?}: it takes {choices}")))?;
    }
    let mut devices =
        if options.headless { None } else { Some(Devices::open(&session, options).map_err(Stop::Failure)?) };
    if let Some(command) = options.online.clone() {
        session.execute(command, Duration::ZERO);
    }
    for _ in 0..ticks(options.skip).max(SETTING_UP) {
        if session.is_done() || interrupts.asked_to_stop() {
            break;
        }
        session.tick(Duration::ZERO);
        session.hush();
    }
    #[cfg(feature = "packs")]
    if let Some(devices) = &mut devices {
        devices.characters = characters;
        let members = &session.node.machine.client.show().members;
        devices.characters.load_at_once(members, &mut session.couch.scene_view.cast.wardrobe);
        tell_troubles(&mut devices.characters, &mut session);
    }
    let length = options.quit_after.map_or(Duration::MAX, Duration::from_secs_f32);
    let played =
        run_in_real_time(&mut session, devices.as_mut(), |elapsed| elapsed >= length || interrupts.asked_to_stop());

    // Each of these is done even if one before it has failed.
    session.save();
    let reported = match &options.report {
        Some(path) => write_report(&session, devices.as_ref(), path),
        None => Ok(()),
    };
    let photographed = match (&mut devices, &options.screenshot) {
        (Some(devices), Some(path)) => take_screenshot(&mut session, &mut devices.screen, path),
        _ => Ok(()),
    };
    session.node.execute(NetCommand::GoOffline, Duration::ZERO).ok();
    if let Some(failure) = session.failure.take() {
        return Err(Stop::Failure(failure));
    }
    played.and(reported).and(photographed).map_err(Stop::Failure)
}

/// Adds the data folder's bodies to the Body row.
#[cfg(feature = "packs")]
fn offer_characters(options: &PlayOptions, session: &mut Session) -> Characters {
    let Some(folder) = data_folder(options.data_dir.as_deref()) else { return Characters::default() };
    let mut characters = Characters::survey(&folder.join("characters"), &mut session.couch.ui.seats.bodies);
    tell_troubles(&mut characters, session);
    characters
}

#[cfg(feature = "packs")]
fn tell_troubles(characters: &mut Characters, session: &mut Session) {
    for trouble in characters.troubles.drain(..) {
        session.warn(trouble);
    }
}

fn write_report(session: &Session, devices: Option<&Devices>, path: &Path) -> Result<(), String> {
    let views = devices.map_or(0, |devices| devices.screen.cameras().len());
    let text = report::write(&session.node.machine.client, session.couch.ui.is_frozen(), views);
    std::fs::write(path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn take_screenshot(session: &mut Session, screen: &mut Screen, path: &Path) -> Result<(), String> {
    screen.restore_detail();
    screen.draw(&mut session.couch, &mut session.node.machine.client, 1.0)?;
    screen.photograph(path)
}

fn run_in_real_time(
    session: &mut Session,
    mut devices: Option<&mut Devices>,
    is_time_up: impl Fn(Duration) -> bool,
) -> Result<(), String> {
    let mut clock = Clock::start();
    let mut metronome = Metronome::default();
    loop {
        clock.count_sleep();
        let now = clock.elapsed();
        let longest_gap = if session.couch.ui.network.is_online() { LONGEST_GAP_ONLINE } else { LONGEST_GAP };
        metronome.advance_to(now, session.node.pace(), longest_gap);
        if let Some(devices) = &mut devices {
            devices.listen(session, now);
        }
        while let Some(moment) = metronome.beat()
            && !session.is_done()
        {
            let began = clock.elapsed();
            session.tick(moment);
            smooth(&mut session.couch.ui.hud.vitals.tick_ms, (clock.elapsed() - began).as_secs_f32() * 1e3);
        }
        while session.couch.ui.is_skipping(&session.node.machine.client) && clock.elapsed() < now + SKIPPING_TIME {
            session.advance(now);
            session.hush();
        }
        let mut wake_at = metronome.next_beat();
        match &mut devices {
            // Showing a frame that nobody can see may block for a second, which would hold up a whole party.
            Some(devices) if devices.screen.window.is_hidden() => devices.sound(session, now),
            Some(devices) => wake_at = devices.run_frame(session, metronome.blend(), &clock, now)?,
            None => {}
        }
        session.hush();
        if session.is_done() || is_time_up(clock.elapsed()) {
            return Ok(());
        }
        clock.sleep_until(wake_at);
    }
}

fn smooth(average: &mut f32, value: f32) {
    *average += (value - *average) * SMOOTHING;
}

impl Devices {
    pub fn open(session: &Session, options: &PlayOptions) -> Result<Self, String> {
        let jukebox = match data_folder(options.data_dir.as_deref()) {
            Some(folder) => Jukebox::open(&folder.join("music"), fresh_seed()),
            None => Jukebox::default(),
        };
        let screen = Screen::open(options, &session.couch.prefs)?;
        Ok(Self {
            screen,
            audio_out: AudioOut::new(jukebox, &session.couch.scene_view.gallery),
            #[cfg(feature = "packs")]
            characters: Characters::default(),
            pacer: FramePacer::default(),
            last_frame_at: Duration::ZERO,
        })
    }

    #[cfg_attr(not(feature = "voice"), allow(unused_variables))]
    pub fn listen(&mut self, session: &mut Session, clock: Duration) {
        let window = &mut self.screen.window;
        for event in window.poll() {
            session.couch.hear(event);
        }
        let mouse = session.couch.ui.mouse_mode(&session.node.machine.client);
        window.set_mouse(mouse.turns_camera, mouse.shows_pointer);
        #[cfg(feature = "voice")]
        self.audio_out.record(&mut session.couch, &mut session.node.machine.client, window, clock);
    }

    /// Draws, sounds and shows the frame whose ticks began at `now`. Returns when to begin the next.
    fn run_frame(
        &mut self,
        session: &mut Session,
        blend: f32,
        clock: &Clock,
        now: Duration,
    ) -> Result<Duration, String> {
        let began = clock.elapsed();
        #[cfg(feature = "packs")]
        {
            let members = &session.node.machine.client.show().members;
            self.characters.load_gradually(members, &mut session.couch.scene_view.cast.wardrobe, now);
            tell_troubles(&mut self.characters, session);
        }
        self.screen.draw(&mut session.couch, &mut session.node.machine.client, blend)?;
        self.sound(session, now);

        let vitals = &mut session.couch.ui.hud.vitals;
        let interval = now - self.last_frame_at;
        self.last_frame_at = now;
        smooth(&mut vitals.frame_ms, (clock.elapsed() - began).as_secs_f32() * 1e3);
        smooth(&mut vitals.frames_a_second, 1.0 / interval.as_secs_f32().max(1e-3));
        [vitals.calls, vitals.triangles] = self.screen.tally();
        vitals.resolution = self.screen.governor.detail().scale;

        self.screen.window.present();
        let frame_time = self.screen.frame_time(&session.couch.prefs.settings);
        self.screen.governor.note(clock.elapsed() - began, frame_time.max(TICK));
        Ok(self.pacer.next_frame(clock.elapsed(), frame_time))
    }

    /// Feeds the speaker and the pads' motors.
    fn sound(&mut self, session: &mut Session, now: Duration) {
        let Self { screen, audio_out, .. } = self;
        audio_out.play(&mut session.couch, &mut session.node.machine.client, &screen.window, screen.cameras(), now);
        for Rumble { pad, strength } in session.couch.ui.gameplay.rumbles.drain(..) {
            screen.window.pads.rumble(pad, strength);
        }
        for trouble in audio_out.troubles.drain(..) {
            session.warn(trouble);
        }
    }
}
