//! Wiring: the command line, and one file for each command.

#[cfg(feature = "client")]
pub mod bench;
pub mod cli;
#[cfg(feature = "client")]
pub mod couch;
#[cfg(feature = "client")]
pub mod devices;
#[cfg(feature = "client")]
mod doctor;
pub mod local;
#[cfg(all(feature = "client", not(feature = "online")))]
mod offline;
#[cfg(feature = "online")]
pub mod online;
pub mod pacing;
#[cfg(feature = "client")]
mod play;
pub mod report;
#[cfg(feature = "client")]
pub mod script;
#[cfg(feature = "client")]
pub mod session;
pub mod sim;
mod stop;
pub mod storage;

pub use stop::Stop;

use crate::game::catalogue::Catalogue;
use crate::platform::log;
use cli::Command;
use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

const USAGE_EXIT_CODE: u8 = 2;
const FAILURE_EXIT_CODE: u8 = 1;

pub fn run(catalogue: &Catalogue, arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let outcome = cli::parse(&catalogue.games, arguments).and_then(|command| execute(catalogue, command));
    let (code, cause) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Stop::Usage(cause)) => (USAGE_EXIT_CODE, cause),
        Err(Stop::Failure(cause)) => (FAILURE_EXIT_CODE, cause),
    };
    log(&cause);
    ExitCode::from(code)
}

fn execute(catalogue: &Catalogue, command: Command) -> Result<(), Stop> {
    let text = match command {
        Command::Help => include_str!("help.txt").to_owned(),
        Command::Version => format!("beanfeast {}\n", env!("CARGO_PKG_VERSION")),
        Command::Games => {
            catalogue.games.iter().map(|game| format!("{:<13} {}: {}\n", game.name, game.title, game.goal)).collect()
        }
        Command::Sim(show) => report::write(sim::run(&catalogue.games, &show).client(), false, 0),
        #[cfg(feature = "online")]
        Command::Serve(options) => return online::serve(&catalogue.games, &options).map_err(Stop::Failure),
        #[cfg(not(feature = "online"))]
        Command::Serve(_) => {
            return Err(Stop::Failure("this build has no server: build with the `online` feature".into()));
        }
        #[cfg(feature = "client")]
        Command::Play(show, options) => return play::run(catalogue, &show, &options),
        #[cfg(feature = "client")]
        Command::Bench(show, options) => bench::run(catalogue, &show, &options).map_err(Stop::Failure)?,
        #[cfg(feature = "client")]
        Command::Doctor(folder) => {
            let checkup = doctor::examine(folder.as_deref());
            print(&checkup.text)?;
            if checkup.playable {
                return Ok(());
            }
            return Err(Stop::Failure("the game cannot start here: see the fault above".into()));
        }
        #[cfg(not(feature = "client"))]
        Command::Play(..) | Command::Bench(..) | Command::Doctor(_) => {
            return Err(Stop::Failure(
                "this build has no window: use `sim`, or build with the `client` feature".into(),
            ));
        }
    };
    print(&text)
}

fn print(text: &str) -> Result<(), Stop> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Stop::Failure(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
