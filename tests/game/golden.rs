//! The rules, pinned. Machines with one protocol number must play alike, so these hashes may change only with it.

use crate::rig::{beanfeast, parse_report, succeed};
use beanfeast::minigames::catalogue;

/// Each protocol number has a file of its own, in which a line is never changed. A new game adds one.
fn pinned_file() -> std::path::PathBuf {
    let name = format!("tests/golden/protocol-{}.txt", beanfeast::app::online::PROTOCOL);
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A small field and a large one, with bots of every skill.
fn hashes_of(game: &str) -> String {
    let hash = |options: &str| {
        let command = format!("sim --game {game} --difficulty easy,normal,hard,expert {options}");
        parse_report(succeed(&mut beanfeast(&command)).stdout).hash
    };
    format!("{game} {} {} {}", hash("--seed 1 --cpus 2"), hash("--seed 2 --cpus 12"), hash("--seed 3 --cpus 32"))
}

#[test]
fn every_game_plays_as_it_did_when_this_protocol_began() {
    let path = pinned_file();
    let pinned = std::fs::read_to_string(&path).unwrap_or_default();
    let mut unpinned = Vec::new();
    for game in catalogue().games.iter().map(|entry| entry.info.id) {
        let line = hashes_of(game);
        match pinned.lines().find(|pinned| pinned.split(' ').next() == Some(game)) {
            Some(pinned) => assert_eq!(line, pinned, "The rules have changed, so PROTOCOL must go up."),
            None => unpinned.push(line),
        }
    }
    assert!(unpinned.is_empty(), "Add these lines to {}:\n{}", path.display(), unpinned.join("\n"));
}
