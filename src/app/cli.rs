//! The command line.

use super::stop::Stop;
use crate::game::present::connection::NetCommand;
use crate::game::present::settings::Setting;
use crate::game::rules::base::{MAX_BEANS, MAX_PLAYERS, MIN_BEANS};
use crate::game::rules::messages::lobby::{DEFAULT_PORT, Intent, LONGEST_CODE, LONGEST_PASSWORD, tidy_code};
use crate::game::rules::round::Game;
use crate::game::rules::show::{Difficulty, GameId, Mode, Rules};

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
/// Beans, for the benchmark.
const USUAL_FIELD: usize = 12;
const WINDOW_SIDE: RangeInclusive<u32> = 64..=8192;
const RESOLUTION: RangeInclusive<u8> = 25..=100;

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
    pub name: Option<String>,
    pub body: Option<String>,
    pub size: Option<[u32; 2]>,
    /// Of the 3D view, as a share of the screen's.
    pub resolution: Option<f32>,
    /// Settings that hold for this run only.
    pub forced: Vec<(Setting, f32)>,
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

    fn path(&mut self) -> Result<Option<PathBuf>, Stop> {
        let path = self.parser.value().ok().filter(|path| !path.is_empty());
        Ok(Some(path.ok_or_else(|| Stop::Usage(format!("--{} needs a value: a path", self.name)))?.into()))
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

pub fn parse(games: &[Game], arguments: impl IntoIterator<Item = OsString>) -> Result<Command, Stop> {
    const SIM_FLAGS: [&str; 7] = ["game", "rounds", "vote", "seed", "cpus", "difficulty", "checkpoint"];
    const BENCH_FLAGS: [&str; 10] =
        ["game", "seed", "cpus", "players", "size", "fullscreen", "quality", "resolution", "headless", "json"];
    const SERVE_FLAGS: [&str; 3] = ["bind", "port", "data-dir"];
    let mut parser = lexopt::Parser::from_args(arguments);
    let mut show = ShowOptions::default();
    let mut play = PlayOptions::default();
    let mut network = NetworkFlags::default();
    let mut command = None;
    let mut given = Vec::new();
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Command::Help),
            Short('V') | Long("version") => return Ok(Command::Version),
            Value(word) if command.is_none() => command = Some(word),
            Long(name) => {
                let name = name.to_owned();
                let flag = &mut Flag { name: &name, parser: &mut parser };
                if !show_option(games, &mut show, flag)? && !network_option(&mut network, flag)? {
                    play_option(&mut play, flag)?;
                }
                given.push(name);
            }
            other => return Err(other.unexpected().into()),
        }
    }
    if show.rules.game.is_some() && !given.iter().any(|flag| flag == "rounds") {
        show.rules.mode = Mode::OneGame;
    }
    refuse(
        show.rules.game.is_some() && show.rules.vote,
        "--vote has nothing to choose with --game: give one or the other",
    )?;
    let takes_only = |command: &str, flags: &[&str]| match given.iter().find(|flag| !flags.contains(&flag.as_str())) {
        Some(flag) if flags.is_empty() => {
            Err(Stop::Usage(format!("`{command}` has no option --{flag}: it takes none")))
        }
        Some(flag) => {
            Err(Stop::Usage(format!("`{command}` has no option --{flag}: it takes --{}", flags.join(", --"))))
        }
        None => Ok(()),
    };
    match command.as_ref().map(|word| word.to_string_lossy()).as_deref() {
        None => check_play(&show, &mut play, network).map(|()| Command::Play(show, Box::new(play))),
        Some("games") => takes_only("games", &[]).map(|()| Command::Games),
        Some("bench") => {
            let players = play.players.unwrap_or(MAX_PLAYERS);
            show.rules.cpus =
                if given.iter().any(|flag| flag == "cpus") { show.rules.cpus } else { USUAL_FIELD - players };
            takes_only("bench", &BENCH_FLAGS).and(check_head_count(show.rules.cpus, players))?;
            Ok(Command::Bench(show, Box::new(play)))
        }
        Some("doctor") => takes_only("doctor", &["data-dir"]).map(|()| Command::Doctor(play.data_dir)),
        Some("sim") => {
            takes_only("sim", &SIM_FLAGS).and(check_head_count(show.rules.cpus, 0)).map(|()| Command::Sim(show))
        }
        Some("serve") => {
            takes_only("serve", &SERVE_FLAGS)?;
            Ok(Command::Serve(ServeOptions {
                bind: network.bind,
                port: network.port.unwrap_or(DEFAULT_PORT),
                data_dir: play.data_dir,
            }))
        }
        Some(other) => Err(Stop::Usage(format!(
            "there is no command {other:?}: the commands are sim, serve, games, bench and doctor, or none to play"
        ))),
    }
}

fn refuse(wrong: bool, cause: &str) -> Result<(), Stop> {
    if wrong { Err(Stop::Usage(cause.into())) } else { Ok(()) }
}

/// Says whether the flag was one.
fn network_option(network: &mut NetworkFlags, flag: &mut Flag) -> Result<bool, Stop> {
    match flag.name {
        "host" => network.host = Some(flag.number(1..=u16::MAX)?),
        "port" => network.port = Some(flag.number(0..=u16::MAX)?),
        "bind" => network.bind = Some(flag.value("an IPv4 or IPv6 address", |text| text.parse().ok())?),
        "join" => {
            let sound = |text: &&str| match text.rsplit_once(':') {
                Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
                    !host.is_empty() && port.parse::<u16>().is_ok()
                }
                _ => !text.is_empty(),
            };
            network.join =
                Some(flag.value("ADDRESS or ADDRESS:PORT", |text| Some(text.trim()).filter(sound).map(Into::into))?);
        }
        "room" => {
            let intent = |code: String| if code == "ANY" { Intent::Any } else { Intent::Code { code, make: true } };
            network.room =
                Some(flag.value(format!("any, or a code of up to {LONGEST_CODE} letters and digits"), |text| {
                    tidy_code(text).map(intent)
                })?);
        }
        "password" => {
            let fits = |text: &str| (text.len() <= LONGEST_PASSWORD).then(|| text.into());
            network.password = Some(flag.value(format!("text of up to {LONGEST_PASSWORD} bytes"), fits)?);
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// Says whether the flag was one.
fn show_option(games: &[Game], ShowOptions { rules, seed }: &mut ShowOptions, flag: &mut Flag) -> Result<bool, Stop> {
    match flag.name {
        "game" => {
            let ids: Vec<_> = games.iter().map(|game| game.name.as_str()).collect();
            rules.game = Some(flag.value(ids.join(", "), |text| ids.contains(&text).then(|| GameId::of(text)))?);
        }
        "rounds" => rules.rounds = flag.number(1..=MOST_ROUNDS)?,
        "vote" => rules.vote = true,
        "seed" => *seed = Some(flag.number(0..=u64::MAX)?),
        "cpus" => rules.cpus = flag.number(0..=MAX_BEANS)?,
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
            let side = |text: &str| text.parse().ok().filter(|side| WINDOW_SIDE.contains(side));
            play.size = Some(flag.value(choices, |text| {
                text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]))
            })?);
        }
        "windowed" | "fullscreen" => play.forced.push((Setting::Fullscreen, f32::from(flag.name == "fullscreen"))),
        "quality" => {
            play.forced.push((Setting::Quality, flag.value("low or high", |text| Setting::Quality.parse(text).ok())?))
        }
        "resolution" => {
            let choices = format!("a percentage from {} to {}", RESOLUTION.start(), RESOLUTION.end());
            let percent = |text: &str| text.trim_end_matches('%').parse().ok().filter(|it| RESOLUTION.contains(it));
            play.resolution = Some(f32::from(flag.value(choices, percent)?) / 100.0);
        }
        "voice" => {
            let mode =
                flag.value("off, push or auto", |text| ["off", "push", "auto"].iter().position(|&mode| mode == text))?;
            play.forced.push((Setting::Voice, mode as f32));
        }
        "headless" => play.headless = true,
        "data-dir" => play.data_dir = flag.path()?,
        "script" => play.script = flag.path()?,
        "skip" => play.skip = flag.number(0.0..=MOST_SECONDS)?,
        "quit-after" => play.quit_after = Some(flag.number(0.0..=MOST_SECONDS)?),
        "wait-for" => play.wait_for = Some(flag.number(1..=MAX_BEANS)?),
        "json" => play.json = true,
        "once" => play.once = true,
        "screenshot" => play.screenshot = flag.path()?,
        "report" => play.report = flag.path()?,
        name => return Err(Long(name).unexpected().into()),
    }
    Ok(())
}

fn check_play(show: &ShowOptions, play: &mut PlayOptions, network: NetworkFlags) -> Result<(), Stop> {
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
    refuse(play.skip > 0.0 && online, "--skip only works offline: leave out --host or --join")?;
    let password = password.unwrap_or_default();
    play.online = match host {
        Some(port) => Some(NetCommand::Host { port, password }),
        None => join.map(|address| NetCommand::Call { address, intent: room.unwrap_or(Intent::Any), password }),
    };
    // Nobody would ever leave the menu.
    if play.script.is_none() && (play.autopilot || play.headless) {
        play.players.get_or_insert(1);
    }
    play.players.map_or(Ok(()), |people| check_head_count(show.rules.cpus, people))
}

fn check_head_count(cpus: usize, people: usize) -> Result<(), Stop> {
    let fewest = MIN_BEANS.saturating_sub(people);
    let most = MAX_BEANS - people;
    let cause = format!(
        "--cpus cannot be {cpus}: a show holds {MIN_BEANS} to {MAX_BEANS} beans, so here it takes {fewest} to {most}"
    );
    (fewest..=most).contains(&cpus).then_some(()).ok_or(Stop::Usage(cause))
}
