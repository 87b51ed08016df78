//! Beanfeast with only the guide's minigame: `cargo run --release --example hilltop`.

mod hilltop;

use beanfeast::game::rules::round::Entry;

const CATALOGUE: &[Entry] = &[Entry::of::<hilltop::Hilltop>()];

fn main() -> std::process::ExitCode {
    beanfeast::app::run(CATALOGUE, std::env::args_os().skip(1))
}
