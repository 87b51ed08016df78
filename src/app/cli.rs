//! The command line.

use super::stop::Stop;
use crate::game::present::connection::NetCommand;
use crate::game::present::settings::{Setting, SettingValue, VoiceChat};
use crate::game::rules::base::{MAX_BEANS, MAX_PLAYERS, MIN_BEANS};
use crate::game::rules::messages::lobby::{DEFAULT_PORT, Intent, LONGEST_CODE, LONGEST_PASSWORD, tidy_code};
use crate::game::rules::round::Game;
use crate::game::rules::show::{Difficulty, GameId, Mode, Preset, Rules};

use lexopt::Arg::{Long, Short, Value};
use std::ffi::OsString;
use std::fmt::Display;
use std::net::IpAddr;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

/// A week. The tick counter lasts for a year.
pub const MOST_SECONDS: f32 = 604_800.0;
const MOST_ROUNDS: u32 = 100_000;
const BENCH_BEANS: usize = 12;
const WINDOW_SIDE: RangeInclusive<u32> = 64..=8192;
const RESOLUTION: RangeInclusive<u8> = 25..=100;
const SIM_FLAGS: [&str; 8] = ["preset", "game", "rounds", "vote", "seed", "cpus", "difficulty", "checkpoint"];
const BENCH_FLAGS: [&str; 10] =
    ["game", "seed", "cpus", "players", "size", "fullscreen", "quality", "resolution", "headless", "json"];
const SERVE_FLAGS: [&str; 3] = ["bind", "port", "data-dir"];

pub enum Command {
    Play(ShowOptions, Box<PlayOptions>),
    Sim(ShowOptions),
    Bench(ShowOptions, Box<PlayOptions>),
    Serve(ServeOptions),
    Doctor(Option<PathBuf>),
    Games,
    Help,
    Version,
}

#[derive(Clone, Default)]
pub struct ShowOptions {
    pub rules: Rules,
    pub seed: Option<u64>,
    pub preset: Option<Preset>,
}

impl ShowOptions {
    /// Options given beside it win.
    fn apply_preset(&mut self) {
        let given = self.rules.clone();
        self.rules = given.clone().with_preset(self.preset.unwrap_or(Preset::Party));
        self.rules.cpus = given.cpus.or(self.rules.cpus);
        if !given.difficulties.is_empty() {
            self.rules.difficulties = given.difficulties;
        }
    }
}

pub struct ServeOptions {
    pub bind: Option<IpAddr>,
    pub port: u16,
    pub data_dir: Option<PathBuf>,
}

#[derive(Default)]
pub struct PlayOptions {
    /// From `--host` or `--join`.
    pub online: Option<NetCommand>,
    pub wait_for: Option<usize>,
    pub players: Option<usize>,
    pub autopilot: bool,
    pub helping_hand: bool,
    pub name: Option<String>,
    pub body: Option<String>,
    pub size: Option<[u32; 2]>,
    /// Of the 3D view, as a share of the screen's.
    pub resolution: Option<f32>,
    /// Settings that hold for this run only.
    pub forced: Vec<SettingValue>,
    pub headless: bool,
    pub data_dir: Option<PathBuf>,
    pub script: Option<PathBuf>,
    pub skip: f32,
    pub quit_after: Option<f32>,
    pub once: bool,
    pub json: bool,
    pub screenshot: Option<PathBuf>,
    pub report: Option<PathBuf>,
}

impl From<lexopt::Error> for Stop {
    fn from(error: lexopt::Error) -> Self {
        Self::Usage(format!("{error}; `beanfeast --help` lists the options"))
    }
}

/// An option whose value is next on the line.
struct Flag<'a> {
    name: &'a str,
    parser: &'a mut lexopt::Parser,
}

impl Flag<'_> {
    fn value<T>(&mut self, choices: impl Display, read: impl FnOnce(&str) -> Option<T>) -> Result<T, Stop> {
        let name = self.name;
        let text = self.parser.value().map_err(|_| Stop::Usage(format!("--{name} needs a value: {choices}")))?;
        text.to_str()
            .and_then(read)
            .ok_or_else(|| Stop::Usage(format!("--{name} cannot be {text:?}: it takes {choices}")))
    }

    fn number<T: FromStr + PartialOrd + Display>(&mut self, range: RangeInclusive<T>) -> Result<T, Stop> {
        let choices = format!("a number from {} to {}", range.start(), range.end());
        self.value(choices, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    fn path(&mut self) -> Result<PathBuf, Stop> {
        match self.parser.value() {
            Ok(path) if !path.is_empty() => Ok(path.into()),
            _ => Err(Stop::Usage(format!("--{} needs a value: a path", self.name))),
        }
    }
}

/// The flags that only make sense together, until all have been read.
#[derive(Default)]
struct NetworkFlags {
    host: Option<u16>,
    join: Option<String>,
    room: Option<Intent>,
    password: Option<String>,
    bind: Option<IpAddr>,
    port: Option<u16>,
}

impl NetworkFlags {
    fn into_command(self) -> Option<NetCommand> {
        let password = self.password.unwrap_or_default();
        if let Some(port) = self.host {
            return Some(NetCommand::Host { port, password });
        }
        Some(NetCommand::Call { address: self.join?, intent: self.room.unwrap_or(Intent::Any), password })
    }
}

/// All that the flags say, before it is known whether they suit the command.
#[derive(Default)]
struct Options {
    show: ShowOptions,
    play: PlayOptions,
    network: NetworkFlags,
    /// The flags' names.
    given: Vec<String>,
}

impl Options {
    fn read(&mut self, games: &[Game], flag: &mut Flag) -> Result<(), Stop> {
        self.given.push(flag.name.to_owned());
        if show_option(games, &mut self.show, flag)? || network_option(&mut self.network, flag)? {
            return Ok(());
        }
        play_option(&mut self.play, flag)
    }

    fn has(&self, flag: &str) -> bool {
        self.given.iter().any(|given| given == flag)
    }

    fn allow_only(&self, command: &str, flags: &[&str]) -> Result<(), Stop> {
        let Some(stray) = self.given.iter().find(|given| !flags.contains(&given.as_str())) else { return Ok(()) };
        let choices = if flags.is_empty() { "none".into() } else { format!("--{}", flags.join(", --")) };
        Err(Stop::Usage(format!("`{command}` has no option --{stray}: it takes {choices}")))
    }

    /// With no `word`, the command is to play.
    fn into_command(mut self, word: Option<&str>) -> Result<Command, Stop> {
        self.show.apply_preset();
        let names_a_game = self.show.rules.game.is_some();
        if names_a_game && !self.has("rounds") {
            self.show.rules.mode = Mode::OneGame;
        }
        refuse(
            names_a_game && self.show.rules.vote,
            "--vote has nothing to choose with --game: give one or the other",
        )?;
        match word {
            None => {
                check_play(&self.play, &self.network)?;
                self.play.online = self.network.into_command();
                // Nobody would ever leave the menu.
                if self.play.script.is_none() && (self.play.autopilot || self.play.headless) {
                    self.play.players.get_or_insert(1);
                }
                if let Some(people) = self.play.players {
                    check_head_count(self.show.rules.cpus, people)?;
                }
                Ok(Command::Play(self.show, Box::new(self.play)))
            }
            Some("games") => {
                self.allow_only("games", &[])?;
                Ok(Command::Games)
            }
            Some("bench") => {
                self.allow_only("bench", &BENCH_FLAGS)?;
                let players = self.play.players.unwrap_or(MAX_PLAYERS);
                if !self.has("cpus") {
                    self.show.rules.cpus = Some(BENCH_BEANS - players);
                }
                check_head_count(self.show.rules.cpus, players)?;
                Ok(Command::Bench(self.show, Box::new(self.play)))
            }
            Some("doctor") => {
                self.allow_only("doctor", &["data-dir"])?;
                Ok(Command::Doctor(self.play.data_dir))
            }
            Some("sim") => {
                self.allow_only("sim", &SIM_FLAGS)?;
                check_head_count(self.show.rules.cpus, 0)?;
                Ok(Command::Sim(self.show))
            }
            Some("serve") => {
                self.allow_only("serve", &SERVE_FLAGS)?;
                let port = self.network.port.unwrap_or(DEFAULT_PORT);
                Ok(Command::Serve(ServeOptions { bind: self.network.bind, port, data_dir: self.play.data_dir }))
            }
            Some(other) => Err(Stop::Usage(format!(
                "there is no command {other:?}: the commands are sim, serve, games, bench and doctor, or none to play"
            ))),
        }
    }
}

pub fn parse(games: &[Game], arguments: impl IntoIterator<Item = OsString>) -> Result<Command, Stop> {
    let mut parser = lexopt::Parser::from_args(arguments);
    let mut options = Options::default();
    let mut command = None;
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Command::Help),
            Short('V') | Long("version") => return Ok(Command::Version),
            Value(word) if command.is_none() => command = Some(word.to_string_lossy().into_owned()),
            Long(name) => {
                let name = name.to_owned();
                options.read(games, &mut Flag { name: &name, parser: &mut parser })?;
            }
            other => return Err(other.unexpected().into()),
        }
    }
    options.into_command(command.as_deref())
}

fn refuse(wrong: bool, cause: &str) -> Result<(), Stop> {
    if wrong { Err(Stop::Usage(cause.into())) } else { Ok(()) }
}

/// Says whether the flag is about the network.
fn network_option(network: &mut NetworkFlags, flag: &mut Flag) -> Result<bool, Stop> {
    match flag.name {
        "host" => network.host = Some(flag.number(1..=u16::MAX)?),
        "port" => network.port = Some(flag.number(0..=u16::MAX)?),
        "bind" => network.bind = Some(flag.value("an IPv4 or IPv6 address", |text| text.parse().ok())?),
        "join" => network.join = Some(flag.value("ADDRESS or ADDRESS:PORT", parse_address)?),
        "room" => {
            let choices = format!("any, or a code of up to {LONGEST_CODE} letters and digits");
            network.room = Some(flag.value(choices, parse_room)?);
        }
        "password" => {
            let fits = |text: &str| (text.len() <= LONGEST_PASSWORD).then(|| text.into());
            network.password = Some(flag.value(format!("text of up to {LONGEST_PASSWORD} bytes"), fits)?);
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// Says whether the flag is about the show.
fn show_option(
    games: &[Game],
    ShowOptions { rules, seed, preset }: &mut ShowOptions,
    flag: &mut Flag,
) -> Result<bool, Stop> {
    match flag.name {
        "game" => {
            let ids: Vec<_> = games.iter().map(|game| game.name.as_str()).collect();
            rules.game = Some(flag.value(ids.join(", "), |text| ids.contains(&text).then(|| GameId::of(text)))?);
        }
        "rounds" => rules.rounds = flag.number(1..=MOST_ROUNDS)?,
        "preset" => {
            let named = |text: &str| Preset::ALL.into_iter().find(|preset| preset.id() == text);
            *preset = Some(flag.value("classic, party or family", named)?);
        }
        "vote" => rules.vote = true,
        "seed" => *seed = Some(flag.number(0..=u64::MAX)?),
        "cpus" => rules.cpus = Some(flag.number(0..=MAX_BEANS)?),
        "checkpoint" => {
            let most = games.iter().map(|game| game.info.checkpoints).max().unwrap_or(1);
            rules.checkpoint = flag.number(0..=most - 1)?;
        }
        "difficulty" => {
            let named = |word: &str| Difficulty::ALL.into_iter().find(|difficulty| difficulty.id() == word.trim());
            rules.difficulties = flag.value("easy, normal, hard, expert, or a comma list of them", |text| {
                text.split(',').map(named).collect()
            })?;
            rules.difficulties.truncate(MAX_BEANS);
        }
        _ => return Ok(false),
    }
    Ok(true)
}

fn play_option(play: &mut PlayOptions, flag: &mut Flag) -> Result<(), Stop> {
    match flag.name {
        "players" => play.players = Some(flag.number(1..=MAX_PLAYERS)?),
        "autopilot" => play.autopilot = true,
        "name" => play.name = Some(flag.value("some text", |text| (!text.trim().is_empty()).then(|| text.to_owned()))?),
        "body" => play.body = Some(flag.value("a body's name", |text| Some(text.to_owned()))?),
        "size" => {
            let choices = format!("WIDTHxHEIGHT, each from {} to {}", WINDOW_SIDE.start(), WINDOW_SIDE.end());
            play.size = Some(flag.value(choices, parse_size)?);
        }
        "windowed" | "fullscreen" => play.forced.push(SettingValue::FullScreen(flag.name == "fullscreen")),
        "quality" => play.forced.push(flag.value("low or high", |text| Setting::Quality.parse(text).ok())?),
        "resolution" => {
            let choices = format!("a percentage from {} to {}", RESOLUTION.start(), RESOLUTION.end());
            let percent = |text: &str| text.trim_end_matches('%').parse().ok().filter(|it| RESOLUTION.contains(it));
            play.resolution = Some(f32::from(flag.value(choices, percent)?) / 100.0);
        }
        "voice" => {
            let mode = flag.value("off, push or auto", |text| match text {
                "off" => Some(VoiceChat::Off),
                "push" => Some(VoiceChat::PushToTalk),
                "auto" => Some(VoiceChat::VoiceActivated),
                _ => None,
            })?;
            play.forced.push(SettingValue::VoiceChat(mode));
        }
        "helping-hand" => play.helping_hand = true,
        "headless" => play.headless = true,
        "data-dir" => play.data_dir = Some(flag.path()?),
        "script" => play.script = Some(flag.path()?),
        "skip" => play.skip = flag.number(0.0..=MOST_SECONDS)?,
        "quit-after" => play.quit_after = Some(flag.number(0.0..=MOST_SECONDS)?),
        "wait-for" => play.wait_for = Some(flag.number(1..=MAX_BEANS)?),
        "json" => play.json = true,
        "once" => play.once = true,
        "screenshot" => play.screenshot = Some(flag.path()?),
        "report" => play.report = Some(flag.path()?),
        name => return Err(Long(name).unexpected().into()),
    }
    Ok(())
}

fn check_play(play: &PlayOptions, network: &NetworkFlags) -> Result<(), Stop> {
    let NetworkFlags { host, join, room, password, bind, port } = network;
    let online = host.is_some() || join.is_some();
    refuse(
        play.headless && play.screenshot.is_some(),
        "--screenshot has nothing to see with --headless: set SDL_VIDEODRIVER=offscreen instead",
    )?;
    refuse(bind.is_some() || port.is_some(), "--bind and --port are for `serve`: to host a game, give --host PORT")?;
    refuse(host.is_some() && join.is_some(), "--host and --join cannot be used together: give one or the other")?;
    refuse(play.json, "--json is for `bench`: to get a show's report, give --report FILE")?;
    refuse(room.is_some() && join.is_none(), "--room is a room on a server: give --join ADDRESS too")?;
    refuse(password.is_some() && !online, "--password is for online play: give --host or --join too")?;
    refuse(
        play.wait_for.is_some() && host.is_none() && room.is_none(),
        "--wait-for is for whoever makes the room: give --host or --room too",
    )?;
    refuse(play.skip > 0.0 && online, "--skip only works offline: leave out --host or --join")
}

fn check_head_count(cpus: Option<usize>, people: usize) -> Result<(), Stop> {
    let Some(cpus) = cpus else { return Ok(()) };
    let fewest = MIN_BEANS.saturating_sub(people);
    let most = MAX_BEANS - people;
    if (fewest..=most).contains(&cpus) {
        return Ok(());
    }
    Err(Stop::Usage(format!(
        "--cpus cannot be {cpus}: a show holds {MIN_BEANS} to {MAX_BEANS} beans, so here it takes {fewest} to {most}"
    )))
}

fn parse_address(text: &str) -> Option<String> {
    let text = text.trim();
    let is_sound = match text.rsplit_once(':') {
        // An IPv6 address has colons of its own, and takes a port only after its square brackets.
        Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
            !host.is_empty() && port.parse::<u16>().is_ok()
        }
        _ => !text.is_empty(),
    };
    is_sound.then(|| text.into())
}

fn parse_room(text: &str) -> Option<Intent> {
    let code = tidy_code(text)?;
    Some(if code == "ANY" { Intent::Any } else { Intent::Code { code, make: true } })
}

fn parse_size(text: &str) -> Option<[u32; 2]> {
    let side = |text: &str| text.parse().ok().filter(|side| WINDOW_SIDE.contains(side));
    let (width, height) = text.split_once('x')?;
    Some([side(width)?, side(height)?])
}
