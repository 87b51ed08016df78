//! `make balance`: plays many seeds of every minigame, prints a table, and fails if a game misses a target.
//!
//! It takes the number of seeds, and then any of: the ids of games, `beans=2,12`, `first=1000` for other seeds, and
//! `only=idle,novice` for the columns whose titles begin so.

mod measures;
mod trial;

use beanfeast::game::rules::base::{MAX_BEANS, MIN_BEANS};
use beanfeast::game::rules::round::{Kind, Setup};
use beanfeast::game::rules::show::GameId;
use beanfeast::minigames::catalogue;
use measures::MEASURES;
use std::ops::Range;
use std::process::ExitCode;
use trial::{Field, Trial};

const USUAL_SEEDS: u64 = 100;
const USUAL_SIZES: [usize; 4] = [2, 4, 12, 32];

struct Plan {
    seeds: Range<u64>,
    games: Vec<String>,
    sizes: Vec<usize>,
    /// The beginnings of titles.
    columns: Vec<String>,
}

impl Plan {
    fn parse(arguments: impl Iterator<Item = String>) -> Result<Self, String> {
        let all_games: Vec<_> = catalogue().games.iter().map(|game| game.name.clone()).collect();
        let mut count = USUAL_SEEDS;
        let mut first = 0;
        let mut games = Vec::new();
        let mut sizes = USUAL_SIZES.to_vec();
        let mut columns = vec![String::new()];
        for argument in arguments {
            let refusal =
                || format!("{argument} is not a number of seeds from 2 up, a game's id, beans=, first= or only=");
            if let Some(list) = argument.strip_prefix("beans=") {
                let size = |text: &str| text.parse().ok().filter(|size| (MIN_BEANS..=MAX_BEANS).contains(size));
                sizes = list.split(',').map(size).collect::<Option<_>>().ok_or_else(refusal)?;
            } else if let Some(seed) = argument.strip_prefix("first=") {
                first = seed.parse::<u32>().map_err(|_| refusal())?.into();
            } else if let Some(list) = argument.strip_prefix("only=") {
                columns = list.split(',').map(str::to_lowercase).collect();
            } else if all_games.contains(&argument) {
                games.push(argument);
            } else {
                count = argument.parse::<u32>().ok().filter(|&count| count >= 2).ok_or_else(refusal)?.into();
            }
        }
        Ok(Self {
            seeds: first..first + count,
            games: if games.is_empty() { all_games } else { games },
            sizes,
            columns,
        })
    }
}

/// On every core.
fn play_trials(id: GameId, beans: usize, field: Field, seeds: &Range<u64>) -> Vec<Trial> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let play_share = |core: usize| -> Vec<Trial> {
        let games = catalogue().games;
        let game = games.find(id).expect("the plan names only games that exist");
        seeds.clone().skip(core).step_by(cores).map(|seed| field.play(game, Setup::of_cpus(seed, beans))).collect()
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|core| scope.spawn(move || play_share(core))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a round panicked")).collect()
    })
}

/// Prints a row, with each miss in bold, and says whether there was none.
fn judge(name: &str, beans: usize, plan: &Plan) -> bool {
    let games = catalogue().games;
    let game = games.find(GameId::of(name)).expect("the plan names only games that exist");
    let mut row = format!("| `{name}` | {beans} |");
    let mut all_hold = true;
    let mut trials = Vec::new();
    let mut field_played = None;
    for measure in &MEASURES {
        let is_wanted = plan.columns.iter().any(|start| measure.title.to_lowercase().starts_with(start));
        let Some(target) = (measure.target)(&game.info).filter(|_| is_wanted) else {
            row += " |";
            continue;
        };
        let lacks_sides = measure.field == Field::Sides && game.info.kind != Kind::Teams;
        let field = if lacks_sides { Field::Mixed } else { measure.field };
        if field_played != Some(field) {
            field_played = Some(field);
            trials = play_trials(game.id(), beans, field, &plan.seeds);
        }
        let figure = (measure.take)(&trials);
        let decimals = usize::from(measure.unit.is_empty());
        let bold = if target.contains(&figure) { "" } else { "**" };
        row += &format!(" {bold}{figure:.decimals$}{}{bold} |", measure.unit);
        all_hold &= target.contains(&figure);
    }
    println!("{row}");
    all_hold
}

fn main() -> ExitCode {
    let plan = match Plan::parse(std::env::args().skip(1)) {
        Ok(plan) => plan,
        Err(refusal) => {
            eprintln!("{refusal}");
            return ExitCode::FAILURE;
        }
    };
    println!("| Game | Beans | {} |", MEASURES.map(|measure| measure.title).join(" | "));
    println!("|---|{}", "--:|".repeat(MEASURES.len() + 1));
    let mut all_hold = true;
    for name in &plan.games {
        for &beans in &plan.sizes {
            all_hold &= judge(name, beans, &plan);
        }
    }
    if all_hold { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
