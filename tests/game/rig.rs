//! Ways to set a show up and drive it.

use crate::party::Party;
use beanfeast::app::report::Report;
use beanfeast::game::rules::base::{BeanId, Tick};
use beanfeast::game::rules::bean::bot::stick_to_arrive;
use beanfeast::game::rules::bean::{Beans, Input, Motor};
use beanfeast::game::rules::messages::ToRoom;
use beanfeast::game::rules::round::{Games, Level, Minigame, Playing, Setup, build_level};
use beanfeast::game::rules::show::{Difficulty, GameId, Look, Mode, Outcome, Placing, Preset, Rules};
use beanfeast::minigames::catalogue;
use beanfeast::phys::math::Vec2;
use nanoserde::DeJson;
#[cfg(any(feature = "client", feature = "online"))]
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub fn classic() -> Rules {
    Rules::default().with_preset(Preset::Classic)
}

/// By the Classic rules.
pub fn one_game(id: &str, cpus: usize) -> Rules {
    Rules { mode: Mode::OneGame, game: Some(GameId::of(id)), cpus: Some(cpus), ..classic() }
}

/// By the Party rules, with Normal CPUs.
pub fn party_game(id: &str, cpus: usize) -> Rules {
    let rules = one_game(id, cpus).with_preset(Preset::Party);
    Rules { cpus: Some(cpus), difficulties: vec![Difficulty::Normal], ..rules }
}

/// A person at each machine, seated in that order.
pub fn party_of(games: &Games, seed: u64, rules: Rules, delays: &[usize]) -> Party {
    let mut party = Party::new(games, seed, rules, delays);
    party.room.starts_with = Some(delays.len());
    for (peer, &delay) in delays.iter().enumerate() {
        party.machines[peer].client.outbox.send(&ToRoom::Sit {
            player: 0,
            name: format!("P{peer}"),
            look: Look::default(),
            body: String::new(),
            key: peer as u64,
            last_seat: None,
        });
        (0..=2 * delay).for_each(|_| party.tick());
    }
    while party.machines.iter().any(|machine| machine.client.round().is_none()) {
        party.tick();
    }
    party
}

/// One round whose beans are all driven by the test, each from a machine of its own.
pub struct Rig(pub Party);

impl Rig {
    pub fn new(games: &Games, seed: u64, rules: Rules, delays: &[usize]) -> Self {
        let mut rig = Self(party_of(games, seed, rules, delays));
        rig.0.tick();
        rig.wait_until(0);
        rig
    }

    pub fn of<G: Minigame>(seed: u64, delays: &[usize]) -> (Self, G) {
        Self::from_checkpoint(seed, 0, delays)
    }

    /// With the extras of the Party preset.
    pub fn with_extras<G: Minigame>(seed: u64, delays: &[usize]) -> (Self, G) {
        Self::by_rules(seed, party_game(G::INFO.id, 0), delays)
    }

    pub fn from_checkpoint<G: Minigame>(seed: u64, checkpoint: usize, delays: &[usize]) -> (Self, G) {
        Self::by_rules(seed, Rules { checkpoint, ..one_game(G::INFO.id, 0) }, delays)
    }

    pub fn by_rules<G: Minigame>(seed: u64, rules: Rules, delays: &[usize]) -> (Self, G) {
        let rig = Self::new(&catalogue().games, seed, rules, delays);
        let game = build::<G>(&rig.round(0).moment().level.setup).1;
        (rig, game)
    }

    /// The round as a bean's own machine has it.
    pub fn round(&self, bean: BeanId) -> &dyn Playing {
        self.0.machines[bean].client.round().unwrap()
    }

    pub fn beans(&self, bean: BeanId) -> &Beans {
        &self.round(bean).moment().bodies.beans
    }

    pub fn motor(&self, bean: BeanId) -> Motor {
        self.round(bean).world().motors[bean].unwrap()
    }

    pub fn spot(&self, bean: BeanId) -> Vec2 {
        self.beans(bean).spot(bean)
    }

    pub fn height(&self, bean: BeanId) -> f32 {
        self.beans(bean).feet(bean).y
    }

    pub fn is_grounded(&self, bean: BeanId) -> bool {
        self.motor(bean).is_grounded()
    }

    pub fn outcome(&self, bean: BeanId) -> Outcome {
        self.round(bean).moment().standings[bean]
    }

    pub fn banner(&self, bean: BeanId) -> String {
        let round = self.round(bean).moment();
        catalogue().gallery.art(&round).banner(&round, bean).map(|banner| banner.words.to_string()).unwrap_or_default()
    }

    pub fn now(&self) -> Tick {
        self.round(0).moment().bodies.now
    }

    /// Beans past the end of `inputs` do nothing.
    pub fn step(&mut self, inputs: &[Input]) {
        for (bean, machine) in self.0.machines.iter_mut().enumerate() {
            machine.inputs[0] = inputs.get(bean).copied().unwrap_or_default();
        }
        self.0.tick();
    }

    pub fn hold(&mut self, inputs: &[Input], ticks: Tick) {
        (0..ticks).for_each(|_| self.step(inputs));
    }

    pub fn wait_until(&mut self, tick: Tick) {
        self.hold(&[], tick - self.now());
    }

    /// Runs each bean to a spot, and lets it come to rest.
    pub fn walk(&mut self, spots: &[Vec2], ticks: Tick) {
        for _ in 0..ticks {
            let inputs: Vec<_> = spots
                .iter()
                .enumerate()
                .map(|(bean, &to)| Input::run(stick_to_arrive(&self.motor(bean), to)))
                .collect();
            self.step(&inputs);
        }
    }

    pub fn is_over(&self) -> bool {
        !self.0.client().history.rounds.is_empty()
    }

    pub fn play_out(&mut self, mut inputs: impl FnMut(&Self) -> Vec<Input>) -> Vec<Placing> {
        while !self.is_over() {
            let inputs = inputs(self);
            self.step(&inputs);
        }
        self.0.client().history.rounds[0].placings.clone()
    }
}

pub const JUMP: Input = Input { stick: Vec2::ZERO, jump: true, push: false, dive: false, grab: false };
pub const DIVE: Input = Input { stick: Vec2::ZERO, jump: false, push: false, dive: true, grab: false };
pub const PUSH: Input = Input { stick: Vec2::ZERO, jump: false, push: true, dive: false, grab: false };
pub const IDLE: Input = Input { stick: Vec2::ZERO, jump: false, push: false, dive: false, grab: false };

pub fn build<G: Minigame>(setup: &Setup) -> (Level, G, G::State) {
    build_level(&G::INFO, setup, G::build)
}

pub fn setup(seed: u64, beans: usize) -> Setup {
    Setup { extras: false, ..Setup::of_cpus(seed, beans) }
}

#[track_caller]
pub fn assert_near(measured: f32, expected: f32, tolerance: f32) {
    assert!((measured - expected).abs() <= tolerance, "measured {measured}, expected {expected} ± {tolerance}");
}

/// An empty folder for one test.
#[cfg(any(feature = "client", feature = "online"))]
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::remove_dir_all(&folder).ok();
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// The real binary, with words split at spaces.
pub fn beanfeast(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beanfeast"));
    command.args(arguments.split_whitespace()).env("SDL_VIDEODRIVER", "offscreen").env("SDL_AUDIODRIVER", "dummy");
    command
}

#[track_caller]
pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output
}

pub fn parse_report(bytes: Vec<u8>) -> Report {
    Report::deserialize_json(&String::from_utf8(bytes).unwrap()).unwrap()
}

/// Plays a script through the real binary at full speed, and returns its report and its log.
#[cfg(feature = "client")]
pub fn play_script(folder: &Path, script: &str, arguments: &str) -> (Report, String) {
    std::fs::write(folder.join("script.txt"), script).unwrap();
    let arguments =
        format!("--headless --data-dir . --script script.txt --report report.json --quit-after 0 {arguments}");
    let log = succeed(beanfeast(&arguments).current_dir(folder)).stderr;
    (parse_report(std::fs::read(folder.join("report.json")).unwrap()), String::from_utf8(log).unwrap())
}

/// A script in which pad 0 is plugged in and taps these buttons, a tenth of a second apart.
#[cfg(feature = "client")]
pub fn taps(buttons: &str) -> String {
    let tap = |(index, button)| format!("{} 0 button {button}\n", (index + 1) as f32 / 10.0);
    format!("0 0 plug\n{}", buttons.split_whitespace().enumerate().map(tap).collect::<String>())
}

/// SDL and the GL driver read their environment once and live on one thread, and the heap's tally is the process's. So
/// a test that opens a window or counts allocations runs again in a process of its own. Says whether this is that one.
#[cfg(any(feature = "client", feature = "online"))]
pub fn is_alone(environment: &[(&str, &str)]) -> bool {
    if std::env::var_os("TEST_IS_ALONE").is_some() {
        return true;
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    again
        .args(["--test-threads=1", "--exact", std::thread::current().name().unwrap()])
        .envs(environment.iter().copied());
    let output = again.env("TEST_IS_ALONE", "1").env("SDL_VIDEODRIVER", "offscreen").output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("1 passed"), "{said}");
    false
}

#[cfg(all(feature = "client", target_os = "linux"))]
pub fn test_window(size: [u32; 2]) -> beanfeast::platform::window::Window {
    use beanfeast::platform::window::{Wanted, Window, WindowMode};
    Window::open(|_| Wanted { title: "test", size, placing: WindowMode::Windowed, multisampled: false }).unwrap()
}

pub fn is_out(rig: &Rig, bean: BeanId) -> bool {
    matches!(rig.outcome(bean), Outcome::Out { .. })
}
