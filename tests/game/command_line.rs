//! The real binary's commands and errors.

use crate::rig::*;
use beanfeast::minigames::catalogue;

#[test]
fn sim_repeats_by_seed() {
    let sim = |seed| succeed(&mut beanfeast(&format!("sim --seed {seed} --cpus 12 --rounds 3"))).stdout;
    let first = sim(u64::MAX);
    assert_eq!(first, sim(u64::MAX));
    let report = parse_report(first);
    let other = parse_report(sim(2));
    assert!(report.hash != other.hash && report.rounds != other.rounds);
    assert_eq!((report.seed, report.rounds.len(), report.now.phase.as_str()), (u64::MAX, 3, "podium"));
    for standing in &report.standings {
        assert_eq!(standing.points, report.rounds.iter().map(|round| round.beans[standing.seat].points).sum::<u32>());
    }
}

#[test]
fn sim_finishes_a_voted_party_for_2_12_and_32_beans() {
    for beans in [2, 12, 32] {
        let report = parse_report(
            succeed(&mut beanfeast(&format!("sim --seed 1 --vote --rounds 3 --cpus {beans} --difficulty easy,expert")))
                .stdout,
        );
        assert_eq!((report.standings.len(), report.rounds.len()), (beans, 3));
        assert!(report.standings.iter().all(|standing| standing.difficulty == ["easy", "expert"][standing.seat % 2]));
    }
}

#[test]
fn game_means_one_round_unless_rounds_are_given() {
    for (rounds, expected, phase) in [("", 1, "results"), ("--rounds 2", 2, "podium")] {
        let report = parse_report(succeed(&mut beanfeast(&format!("sim --game tug {rounds}"))).stdout);
        assert_eq!(report.rounds.len(), expected);
        assert_eq!(report.now.phase, phase);
        assert!(report.rounds.iter().all(|round| round.game == "tug"));
    }
}

#[test]
fn games_lists_each_id_first() {
    let text = String::from_utf8(succeed(&mut beanfeast("games")).stdout).unwrap();
    let listed: Vec<_> = text.lines().map(|line| line.split(' ').next().unwrap()).collect();
    let ids: Vec<_> = catalogue().games.iter().map(|game| game.info.id).collect();
    assert_eq!(listed, ids);
}

#[test]
fn a_wrong_flag_exits_2_with_one_line_that_names_it_and_the_choices() {
    let most_checkpoints = catalogue().games.iter().map(|game| game.info.checkpoints).max().unwrap();
    let past_the_last = format!("sim --checkpoint {most_checkpoints}");
    let checkpoints = format!("0 to {}", most_checkpoints - 1);
    for (arguments, words) in [
        ("--frobnicate", ["--frobnicate", "--help"]),
        ("-x", ["-x", "--help"]),
        ("dance", ["dance", "sim"]),
        ("sim sim", ["sim", "--help"]),
        ("sim --game chess", ["chess", "obstacle"]),
        ("sim --game", ["--game", "duckies"]),
        ("sim --cpus 1", ["--cpus", "2 to 32"]),
        ("sim --cpus 33", ["33", "32"]),
        ("--players 4 --cpus 29", ["29", "0 to 28"]),
        ("--players 5", ["--players", "1 to 4"]),
        ("sim --rounds 0", ["--rounds", "from 1"]),
        ("sim --seed -1", ["--seed", "18446744073709551615"]),
        ("sim --difficulty easy,,hard", ["--difficulty", "expert"]),
        (&past_the_last, ["--checkpoint", &checkpoints]),
        ("sim --players 2", ["--players", "--cpus"]),
        ("sim --vote=yes", ["--vote", "yes"]),
        ("--size 0x0", ["--size", "WIDTHxHEIGHT"]),
        ("--quality ultra", ["ultra", "low or high"]),
        ("--skip NaN", ["--skip", "from 0"]),
        ("--quit-after -1", ["--quit-after", "from 0"]),
    ] {
        let output = beanfeast(arguments).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && error.lines().count() == 1 && output.stdout.is_empty(),
            "{arguments}: {error}"
        );
        assert!(words.iter().all(|word| error.contains(word)), "{arguments}: {error}");
    }
}
