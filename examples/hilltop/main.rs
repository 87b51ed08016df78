//! Beanfeast with only the guide's minigame: `cargo run --release --example hilltop`.

mod hilltop;

use beanfeast::game::catalogue::{Catalogue, Entry};

fn main() -> std::process::ExitCode {
    let catalogue = Catalogue::new([Entry::of::<hilltop::Hilltop>()]);
    beanfeast::app::run(&catalogue, std::env::args_os().skip(1))
}
