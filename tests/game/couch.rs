//! The real binary, driven as people drive it.

use crate::rig::*;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// Ends the process when the test does, however it does.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn real_key_presses_go_from_the_menu_into_a_round_and_move_a_bean() {
    let folder = scratch("keyboard");
    let server = Command::new("Xvfb")
        .args("-displayfd 1 -nolisten tcp -screen 0 640x360x24".split(' '))
        .stdout(Stdio::piped())
        .spawn();
    let mut server = Running(server.expect("Xvfb is installed; `make test` does that"));
    let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let mut command = beanfeast(
        "--preset classic --game red_light --cpus 1 --seed 1 --size 480x270 --quality low --data-dir . --report report.json --quit-after 90",
    );
    let mut game =
        Running(command.current_dir(&folder).env("SDL_VIDEODRIVER", "x11").env("DISPLAY", &display).spawn().unwrap());
    let xdotool = |words: &str| {
        succeed(Command::new("timeout").args(["60", "xdotool"]).args(words.split(' ')).env("DISPLAY", &display))
    };

    xdotool("search --sync --onlyvisible --name Beanfeast windowfocus --sync sleep 3");
    // Join, type a name, then ready up.
    xdotool("key --delay 500 space s space");
    xdotool("type --delay 120 ZedWas");
    xdotool("key --delay 500 Return s space space");
    xdotool("keydown w sleep 12 keyup w key Escape sleep 1");
    succeed(Command::new("kill").arg(game.0.id().to_string()));
    assert!(game.0.wait().unwrap().success(), "SIGTERM is a clean stop");

    let report = parse_report(std::fs::read(folder.join("report.json")).unwrap());
    assert_eq!((report.standings[0].name.as_str(), report.standings[0].difficulty.as_str()), ("ZedWas", "human"));
    assert!(report.now.paused && report.now.beans[0].position[2] > 3.0, "{:?}", report.now);
}

#[test]
fn four_pads_play_from_the_menu_to_the_podium() {
    let mut script = String::new();
    for pad in 0..4 {
        script += &format!(
            "0 {pad} plug\n0.{pad} {pad} button a\n1 {pad} button down\n1.2 {pad} button down\n1.4 {pad} button right\n"
        );
        script += &format!("3 {pad} button start\n5 {pad} axis lefty 1\n");
        script.extend((20..2400).map(|beat| format!("{} {pad} button a\n", beat as f32 * 0.25 + pad as f32 * 0.05)));
    }
    let folder = scratch("four-pads");
    let (report, _) = play_script(&folder, &script, "--seed 3 --rounds 3 --skip 600 --once");
    assert_eq!((report.now.phase.as_str(), report.rounds.len(), report.standings.len()), ("podium", 3, 6));
    assert!(report.standings[..4].iter().all(|standing| standing.difficulty == "human"));
    let saved = crate::saves::read(&folder);
    for standing in &report.standings[..4] {
        let profile = saved.list().iter().find(|profile| profile.name == standing.name).unwrap();
        assert_eq!((profile.points, profile.party_wins), (standing.points.into(), (standing.place == 1).into()));
    }
    assert!(saved.list().iter().any(|profile| profile.points > 0));
}

#[test]
fn a_lone_player_reaches_a_round_in_three_presses() {
    let phase_after =
        |presses, arguments| play_script(&scratch("three-presses"), &taps(presses), arguments).0.now.phase;
    assert_eq!(phase_after("a a", "--skip 1"), "menu");
    assert_eq!(phase_after("a a a", "--skip 1"), "practice");
    assert_eq!(phase_after("a a a", "--skip 1 --preset classic"), "card");
}

#[test]
fn the_leader_s_rows_set_the_show() {
    // Up from the top wraps round to Quit, and on to Difficulty, CPUs, Next game and Rounds.
    let presses = "a up up up up up up up right right right up left left up right up left start";
    let (report, _) = play_script(&scratch("rules"), &taps(presses), "--skip 2");
    assert_eq!(
        (report.now.phase.as_str(), report.standings.len(), report.standings[1].difficulty.as_str()),
        ("vote", 4, "hard")
    );
    assert_eq!(play_script(&scratch("rules"), &taps(presses), "--skip 900 --once").0.rounds.len(), 3);
}

#[test]
fn pause_freezes_the_show_and_can_end_it() {
    let after =
        |presses| play_script(&scratch("pause"), &taps(presses), "--skip 20 --preset classic --game obstacle").0;
    let paused = after("a start start");
    assert!(paused.now.paused && paused.ticks < 60);
    assert_eq!(after("a start start a").now.phase, "play");
    assert_eq!(after("a start start down down down down a a b").now.phase, "play", "it asks first");
    assert_eq!(after("a start start down down down down a down a").now.phase, "menu");
}

#[test]
fn a_pad_that_dies_pauses_the_game_and_any_other_takes_its_seat() {
    let script = taps("a start") + "9 0 axis lefty 1\n9.5 0 unplug\n11 7 plug\n";
    assert!(play_script(&scratch("unplug"), &script, "--skip 12 --game obstacle").0.now.paused);
    let (report, _) = play_script(
        &scratch("unplug"),
        &(script + "12 7 button a\n13 7 button a\n"),
        "--skip 16 --game obstacle --cpus 1",
    );
    assert!(!report.now.paused && report.now.beans[0].position[2] < 9.0, "its stick is let go: {:?}", report.now);
}

#[test]
fn one_game_replays_on_a_new_seed_or_goes_back_to_the_menu() {
    let after = |more: &str, skip| {
        play_script(
            &scratch("replay"),
            &(taps("a start") + more),
            &format!("--preset classic --game sumo --seed 1 --skip {skip}"),
        )
        .0
    };
    assert_eq!(after("", 200).now.phase, "results");
    assert_eq!(after("200 0 button b", 201).now.phase, "menu");
    let first = after("", 1);
    let again = after("200 0 button a", 201);
    assert!(again.now.phase == "card" && again.now.beans != first.now.beans);
}

#[test]
fn once_only_cpus_are_left_the_rest_can_be_skipped() {
    let folder = scratch("skipping");
    let rounds_after = |more: &str| {
        // Standing still is out at the rope's first swing.
        std::fs::write(folder.join("script.txt"), taps("a start") + more).unwrap();
        let arguments = "--headless --data-dir . --script script.txt --report report.json --preset classic --game jump_rope --difficulty expert --seed 1 --skip 12 --quit-after 6";
        succeed(beanfeast(arguments).current_dir(&folder));
        parse_report(std::fs::read(folder.join("report.json")).unwrap()).rounds.len()
    };
    assert_eq!([rounds_after("9 0 button b"), rounds_after("11.5 0 button b")], [0, 1]);
}

#[test]
fn a_wrong_script_is_refused_by_line() {
    let folder = scratch("bad-script");
    std::fs::write(folder.join("script.txt"), "0 0 plug\r1 0 button jump\r\n").unwrap();
    let output = beanfeast("--headless --script script.txt").current_dir(&folder).output().unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("line 2: \"jump\" is not one of a, b")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_rather_than_run_unseen() {
    let mut command = beanfeast("--quit-after 0 --data-dir .");
    ["SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"]
        .iter()
        .for_each(|name| _ = command.env_remove(name));
    let output = command.current_dir(scratch("no-display")).output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("no display"));
}

#[test]
fn a_seat_whose_pad_died_does_not_hold_up_the_next_show() {
    let script = "0 0 plug\n0 1 plug\n0.1 0 button a\n0.2 1 button a\n0.3 0 button start\n0.4 1 button start\n2 1 unplug\n\
                  3 0 button up\n3.2 0 button up\n3.4 0 button a\n3.6 0 button down\n3.8 0 button a\n5 0 button start\n";
    let (report, _) = play_script(&scratch("dead-pad"), script, "--preset classic --skip 6");
    assert_eq!((report.now.phase.as_str(), report.standings.len()), ("card", 6));
}
