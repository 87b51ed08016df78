//! One run of the game at one screen, a tick at a time, with no window and no clock of its own.

use super::cli::{PlayOptions, ShowOptions};
use super::couch::Couch;
use super::local::LocalPlay;
#[cfg(not(feature = "online"))]
use super::offline::Node;
#[cfg(feature = "online")]
use super::online::Node;
use super::script::{LARGEST_SCRIPT, Script};
use super::stop::Stop;
use super::storage::saves::Saves;
use crate::game::catalogue::Catalogue;
use crate::game::present::connection::{Connection, NetCommand};
use crate::game::present::settings::{Setting, SettingValue, VoiceChat};
use crate::game::present::text::Notice;
use crate::game::rules::base::{Tick, ticks};
use crate::game::rules::records::profiles::Profiles;
use crate::game::rules::show::Difficulty;
use crate::game::ui::prefs::Prefs;
use crate::platform::clock::fresh_seed;
use crate::platform::{files, log};
use std::path::Path;
use std::time::Duration;

pub const PROFILES: &str = "profiles.ron";
pub const SETTINGS: &str = "settings.txt";
/// A host that quits on the final standings first waits for them to reach its guests.
const PARTING_TIME: Tick = ticks(2.0);
const SAVE_RETRY: Tick = ticks(30.0);
/// A gap between ticks this long is sleep or a stall, which nobody has been watching through.
const ABSENCE: Duration = Duration::from_secs(2);

pub struct Session {
    pub node: Node,
    pub couch: Couch,
    /// Why the program must end with an error.
    pub failure: Option<String>,
    script: Script,
    profiles_file: Saves<Profiles>,
    settings_file: Saves<Prefs>,
    quits_after_one_show: bool,
    /// Until someone uses the online menu, trouble with what the command line asked for ends the program.
    unattended: bool,
    /// Ticks since launch, paused ones included.
    elapsed: Tick,
    /// Ticks since the standings became final.
    decided_for: Tick,
    next_save: Tick,
    ticked_at: Duration,
}

impl Session {
    pub fn on_the_real_network(catalogue: &Catalogue, show: &ShowOptions, options: &PlayOptions) -> Result<Self, Stop> {
        Self::new(catalogue, show, options, Node::real)
    }

    pub fn new(
        catalogue: &Catalogue,
        show: &ShowOptions,
        options: &PlayOptions,
        connect: impl FnOnce(LocalPlay) -> Node,
    ) -> Result<Self, Stop> {
        let script = match &options.script {
            Some(path) => read_script(path)?,
            None => Script::default(),
        };
        let seed = show.seed.unwrap_or_else(fresh_seed);
        let mut local = LocalPlay::new(&catalogue.games, seed, show.rules.clone());
        local.room.set_show_id(fresh_seed());
        let joins = matches!(options.online, Some(NetCommand::Call { .. }));
        if !joins {
            local.room.starts_with = options.wait_for.or(options.players);
        }
        if options.autopilot {
            local.client_mut().autopilot = Some(Difficulty::Hard);
        }

        let (profiles_file, profiles, profiles_trouble) = Saves::open(options.data_dir.as_deref(), PROFILES);
        let (settings_file, mut prefs, settings_trouble) = Saves::<Prefs>::open(options.data_dir.as_deref(), SETTINGS);
        for &value in &options.forced {
            prefs.settings.force(value);
        }
        if options.headless || !Setting::VoiceChat.applies() {
            prefs.settings.force(SettingValue::VoiceChat(VoiceChat::Off));
        }
        // Offline, nothing of an autopilot's is saved, so its seed may fix its names and looks too.
        let throwaway = options.autopilot && options.players.is_some() && options.online.is_none();
        let profile_seed = if throwaway { seed } else { fresh_seed() };
        let mut couch = Couch::new(catalogue.gallery.clone(), profiles, prefs, profile_seed);
        couch.seat_at_once(local.client_mut(), options.players.unwrap_or(0), options.name.as_deref());
        let mut node = connect(local);
        node.plan.seed = show.seed;
        node.plan.wait_for = options.wait_for;

        let mut session = Self {
            node,
            couch,
            failure: None,
            script,
            profiles_file,
            settings_file,
            quits_after_one_show: options.once,
            unattended: options.online.is_some() && (options.headless || options.players.is_some()),
            elapsed: 0,
            decided_for: 0,
            next_save: 0,
            ticked_at: Duration::ZERO,
        };
        for trouble in profiles_trouble.into_iter().chain(settings_trouble) {
            session.warn(trouble);
        }
        Ok(session)
    }

    pub fn warn(&mut self, trouble: Notice) {
        log(&trouble.to_string());
        self.couch.ui.notices.post(trouble);
    }

    fn report_trouble(&mut self, outcome: Result<(), Notice>) {
        match outcome {
            Err(trouble) if self.unattended => self.failure = Some(trouble.to_string()),
            Err(trouble) => self.warn(trouble),
            Ok(()) => {}
        }
    }

    pub fn execute(&mut self, command: NetCommand, clock: Duration) {
        // A seat is won back by its profile, so that must outlive a crash.
        self.couch.ui.seats.keep_profiles(&mut self.couch.profiles);
        let outcome = self.node.execute(command, clock);
        self.report_trouble(outcome);
    }

    pub fn is_done(&self) -> bool {
        let wait = if matches!(self.node.net_status.connection, Connection::Hosting(_)) { PARTING_TIME } else { 0 };
        self.couch.ui.wants_to_quit || self.failure.is_some() || (self.quits_after_one_show && self.decided_for > wait)
    }

    pub fn tick(&mut self, clock: Duration) {
        while let Some(event) = self.script.next_due(self.elapsed) {
            self.couch.hear(event);
        }
        self.elapsed += 1;
        let absent = clock.saturating_sub(self.ticked_at) > ABSENCE;
        self.ticked_at = clock;
        if absent && self.node.machine.client.autopilot.is_none() {
            self.couch.ui.pause_by_itself();
        }
        if let Some(news) = self.node.net_status.news.take() {
            self.warn(news);
        }
        let games = self.node.machine.client.games.clone();
        self.couch.ui.hear_network(&mut self.node.net_status, &games);
        let machine = &mut self.node.machine;
        machine.inputs = self.couch.before_tick(&mut machine.client);
        for command in std::mem::take(&mut self.couch.ui.network.commands) {
            self.unattended = false;
            self.execute(command, clock);
        }
        if !self.couch.ui.is_frozen() {
            self.advance(clock);
        }
        if self.elapsed >= self.next_save {
            self.save();
        }
    }

    /// Runs the show alone, without reading any device.
    pub fn advance(&mut self, clock: Duration) {
        let outcome = self.node.tick(clock);
        self.report_trouble(outcome);
        let client = &self.node.machine.client;
        self.couch.after_tick(client);
        self.decided_for = if client.show().is_decided() { self.decided_for + 1 } else { 0 };
    }

    /// Writes whatever has changed.
    pub fn save(&mut self) {
        let mut settings = Ok(());
        if !self.couch.prefs.saves_as(self.settings_file.last()) {
            settings = self.settings_file.write(&self.couch.prefs);
        }
        let profiles = self.profiles_file.save(&mut self.couch.profiles);
        for trouble in [settings, profiles].into_iter().filter_map(Result::err) {
            self.next_save = self.elapsed + SAVE_RETRY;
            self.warn(trouble);
        }
    }

    /// Forgets what there has been nobody to hear or feel.
    pub fn hush(&mut self) {
        self.couch.director.ear.cues.clear();
        self.couch.ui.gameplay.rumbles.clear();
    }
}

fn read_script(path: &Path) -> Result<Script, Stop> {
    let refuse = |cause: String| Stop::Usage(format!("--script {}: {cause}", path.display()));
    let text = files::read_text(path, LARGEST_SCRIPT).map_err(|error| refuse(error.to_string()))?;
    Script::parse(&text).map_err(refuse)
}
