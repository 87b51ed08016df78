//! `beanfeast bench`: times every minigame on this device, and says whether it holds 60 frames a second.

mod sheet;
mod workload;

pub use workload::{Cost, Workload};

use super::cli::{PlayOptions, ShowOptions};
use super::devices::screen::{Screen, USUAL_SIZE};
use super::storage::saves::Saves;
use crate::game::catalogue::Catalogue;
use crate::game::rules::base::{MAX_PLAYERS, Tick, ticks};
use crate::game::rules::records::profiles::{Profile, Profiles};
use crate::game::rules::show::{Look, Mode, Phase, Rules};
use crate::game::ui::prefs::Prefs;
use crate::platform::clock::Clock;
use sheet::{Conditions, Row, Sheet};

/// Every tick of a round is run, and one in so many is drawn, so that a Pi is done in a few minutes.
const DRAWN_EVERY: Tick = 8;
/// How long the menu and the podium are timed for.
const LINGER: Tick = ticks(8.0);
const PROFILES_SAVED: u64 = 10_000;

pub fn run(catalogue: &Catalogue, show: &ShowOptions, options: &PlayOptions) -> Result<String, String> {
    let clock = Clock::start();
    let players = options.players.unwrap_or(MAX_PLAYERS);
    let seed = show.seed.unwrap_or(1);
    let mut prefs = Prefs::default();
    for &value in &options.forced {
        prefs.settings.force(value);
    }
    let screen = if options.headless { None } else { Some(Screen::open(options, &prefs)?) };
    let size = screen.as_ref().map_or(options.size.unwrap_or(USUAL_SIZE), |screen| screen.window.pixels());
    let mut workload = Workload::new(catalogue, size, prefs.settings, screen);
    workload.begin(seed, show.rules.clone(), players);
    workload.local.room.starts_with = None;
    let first = workload.step(true)?;
    let launch_ms = clock.elapsed().as_secs_f32() * 1e3;
    let mut rows = vec![measure(&mut workload, "start menu", Phase::Menu, first, LINGER)?];

    let entries: Vec<_> =
        catalogue.games.iter().filter(|entry| show.rules.game.is_none_or(|game| game == entry.id())).collect();
    for entry in &entries {
        let rules = Rules { mode: Mode::Party, rounds: 1, game: Some(entry.id()), ..show.rules.clone() };
        workload.begin(seed, rules, players);
        let built = workload.step(true)?;
        rows.push(measure(&mut workload, &entry.name, Phase::Play, built, Tick::MAX)?);
    }
    while workload.local.client().phase() != Phase::Podium {
        workload.step(false)?;
    }
    let built = workload.step(true)?;
    rows.push(measure(&mut workload, "podium", Phase::Podium, built, LINGER)?);

    let beans = workload.local.client().show().members.len();
    let conditions = Conditions { gpu: workload.describe(), size, players, beans };
    let sheet = Sheet::new(conditions, launch_ms, time_saving()?, rows);
    Ok(if options.json { sheet.to_json() } else { sheet.to_string() })
}

/// Runs up to a phase, and then through it for at most so long.
fn measure(workload: &mut Workload, name: &str, phase: Phase, built: Cost, longest: Tick) -> Result<Row, String> {
    let mut costs = Vec::new();
    loop {
        let cost = workload.step(workload.local.now() % DRAWN_EVERY == 0)?;
        if workload.local.client().phase() == phase {
            costs.push(cost);
        } else if !costs.is_empty() {
            break;
        }
        if costs.len() >= longest as usize {
            break;
        }
    }
    Ok(Row::of(name, built, &costs))
}

/// Times a save over an earlier one, as the game makes them: reading the file first is part of it.
fn time_saving() -> Result<f32, String> {
    let folder = std::env::temp_dir().join(format!("beanfeast-bench-{}", std::process::id()));
    let (mut saves, mut profiles, _) = Saves::<Profiles>::open(Some(&folder), "profiles.ron");
    profiles.extend((0..PROFILES_SAVED).map(|id| Profile::new(id, "Wobbles".into(), Look::default())));
    saves.write(&profiles).map_err(|trouble| trouble.to_string())?;
    let clock = Clock::start();
    saves.write(&profiles).map_err(|trouble| trouble.to_string())?;
    let taken = clock.elapsed().as_secs_f32() * 1e3;
    std::fs::remove_dir_all(&folder).map_err(|error| format!("cannot remove {}: {error}", folder.display()))?;
    Ok(taken)
}
