//! Seats, pads and keyboards.

use super::{Lounge, TO_SETTINGS};
use crate::rig::*;
use beanfeast::game::rules::bean::Stance;
use beanfeast::game::rules::records::saved::SavedFile;
use beanfeast::game::rules::show::{Phase, Rules};
use beanfeast::game::ui::prefs::Prefs;
use beanfeast::phys::math::vec2;
use beanfeast::platform::input::{Axis, Button, Event, Key, PadEvent, PadModel, Raw, named};

#[test]
fn a_pad_that_dies_stops_at_once_and_another_gets_its_seat_and_points() {
    let mut lounge = Lounge::seated(Rules { game: one_game("tug", 0).game, cpus: Some(1), ..classic() }, 1);
    lounge.start(1);
    lounge.wait_for(Phase::Card);
    let points = lounge.client().show().members[0].points;
    lounge.send(0, PadEvent::Axis(Axis::LeftY, 1.0));
    lounge.send(0, PadEvent::Unplugged);
    lounge.wait(0.0);
    assert!(lounge.couch.ui.is_frozen() && lounge.party.machines[0].inputs[0] == IDLE && lounge.client().bot_driven[0]);
    lounge.plug(9, PadModel::default());
    lounge.tap(9, "y");
    assert!(lounge.couch.ui.is_frozen() && !lounge.client().bot_driven[0]);
    lounge.tap(9, "a");
    assert!(!lounge.couch.ui.is_frozen() && lounge.people() == 1 && points > 0);
    assert_eq!(lounge.client().show().members[0].points, points);
}

#[test]
fn four_of_one_model_pressed_together_are_four_seats_and_one_pad_seen_twice_is_one() {
    let seats = |models: &[&str]| {
        let mut lounge = Lounge::new(Rules::default());
        (0..).zip(models).for_each(|(pad, name)| lounge.plug(pad, PadModel::new(name, name.as_bytes())));
        for order in [true, false] {
            let count = models.len() as u32;
            for pad in (0..count).map(|pad| if order { pad } else { count - 1 - pad }) {
                [true, false].into_iter().for_each(|down| lounge.send(pad, PadEvent::Button(Button::South, down)));
                lounge.wait(0.0);
            }
            lounge.wait(0.3);
        }
        lounge.people()
    };
    assert_eq!([seats(&[]), seats(&["X"]), seats(&["X"; 4]), seats(&["DualSense", "Steam Virtual"])], [0, 1, 4, 1]);
}

#[test]
fn the_unmapped_twin_of_a_pad_does_not_start_the_wizard() {
    let mut lounge = Lounge::seated(Rules::default(), 1);
    lounge.plug(1, PadModel { known: false, ..PadModel::default() });
    lounge.send(1, PadEvent::Raw(Raw::Switch(0), 1.0));
    lounge.tap(0, "a");
    lounge.send(1, PadEvent::Raw(Raw::Switch(0), 0.0));
    lounge.wait(0.2);
    assert!(!lounge.couch.ui.is_covered());
}

#[test]
fn a_sensor_takes_no_seat_and_a_stuck_axis_moves_no_menu() {
    let mut lounge = Lounge::seated(Rules::default(), 1);
    lounge.plug(1, PadModel { known: false, ..PadModel::new("Sony Motion Sensors", b"sensors") });
    lounge.plug(2, PadModel::default());
    lounge.send(2, PadEvent::Axis(Axis::LeftX, 1.0));
    lounge.send(2, PadEvent::Button(Button::Up, true));
    for swing in 0..200 {
        lounge.send(1, PadEvent::Raw(Raw::Lever(swing % 3), [1.0, -1.0][swing as usize % 2]));
        lounge.wait(0.0);
    }
    assert!(lounge.people() == 1 && !lounge.couch.ui.is_covered());
    lounge.tap(2, "a down");
    let name = lounge.client().show().members[1].name.clone();
    lounge.wait(1.0);
    assert_eq!(lounge.client().show().members[1].name, name);
    [0.0, 1.0].into_iter().for_each(|value| lounge.send(2, PadEvent::Axis(Axis::LeftX, value)));
    lounge.wait(0.1);
    assert_ne!(lounge.client().show().members[1].name, name, "once it has come back it works");
}

#[test]
fn a_child_holding_right_changes_nobody_else_s_bean() {
    let mut lounge = Lounge::seated(Rules::default(), 4);
    let before: Vec<_> = lounge.client().show().members.iter().map(|member| member.look).collect();
    lounge.tap(0, "down down");
    lounge.send(0, PadEvent::Button(Button::Right, true));
    (1..4).for_each(|pad| lounge.tap(pad, "down down down down down right"));
    let members = &lounge.client().show().members;
    assert!(
        (1..4).all(|seat| members[seat].look.hat == (before[seat].hat + 1) % 12
            && members[seat].look.color == before[seat].color)
    );
    assert!(members[0].look.hat == before[0].hat && lounge.couch.profiles.list().len() == 4);
}

#[test]
fn someone_who_picks_up_a_pad_mid_round_plays_the_next() {
    let mut lounge = Lounge::seated(Rules { game: one_game("tug", 0).game, cpus: Some(2), ..classic() }, 1);
    lounge.start(1);
    lounge.plug(1, PadModel::default());
    lounge.tap(1, "a");
    lounge.draw(vec2(640.0, 360.0));
    assert_eq!((lounge.people(), lounge.client().round().unwrap().moment().bodies.beans.count()), (2, 3));
    lounge.wait_for(Phase::Card);
    assert_eq!(lounge.client().round().unwrap().moment().bodies.beans.count(), 4);
}

#[test]
fn a_d_pad_a_b_and_start_go_from_boot_through_a_name_a_setting_and_a_party_to_quitting() {
    let folder = scratch("bare-pad");
    // Types "qa", turns the volume down, picks three rounds, and readies.
    let menu = "a down a down a down a start up up up up a left b up up up up up up up left start";
    let mut script = taps(menu).replace("plug", "plug two-button") + "6 0 button up down\n";
    script.extend(
        (24..2400).map(|beat| format!("{} 0 button {}\n", beat as f32 * 0.25, ["a", "b"][usize::from(beat % 5 == 0)])),
    );
    let (report, _) = play_script(&folder, &script, "--seed 2 --skip 600 --once");
    assert_eq!(
        (report.now.phase.as_str(), report.rounds.len(), report.standings[0].name.as_str()),
        ("podium", 3, "qa")
    );
    assert!(std::fs::read_to_string(folder.join("settings.txt")).unwrap().contains("volume = 90%"));

    let podium = report.ticks as f32 / 60.0;
    let mut script: String = script
        .lines()
        .filter(|line| line.split(' ').next().unwrap().parse::<f32>().unwrap() < podium)
        .map(|line| format!("{line}\n"))
        .collect();
    script.extend(
        (1..)
            .zip(["up up", "a", "up", "a"])
            .map(|(step, button)| format!("{} 0 button {button}\n", podium + 2.0 * step as f32)),
    );
    std::fs::remove_file(folder.join("profiles.ron")).unwrap();
    let (report, _) = play_script(&folder, &script, "--seed 2 --skip 900");
    assert!(report.now.phase == "menu" && (report.ticks as f32) < (podium + 9.0) * 60.0, "it quit by itself");
}

#[test]
fn with_two_buttons_b_pushes_a_bean_in_reach_and_otherwise_dives() {
    let mut lounge = Lounge::new(one_game("red_light", 0));
    for pad in 0..2 {
        lounge.plug(pad, PadModel { two_buttons: true, ..PadModel::default() });
        lounge.tap(pad, "a");
    }
    lounge.start(2);
    let toward = if lounge.position(1).x > lounge.position(0).x { Button::Left } else { Button::Right };
    lounge.send(0, PadEvent::Button(toward, true));
    lounge.wait(0.2);
    lounge.tap(0, "b");
    lounge.wait(0.5);
    lounge.tap(1, "b");
    let beans = &lounge.client().round().unwrap().moment().bodies.beans;
    assert!(beans.pushed_at[0] > 0 && beans.stance[0] != Stance::Diving);
    assert!(beans.pushed_at[1] < 0 && beans.stance[1] == Stance::Diving);
}

fn pulse(lounge: &mut Lounge, raw: Raw, value: f32) {
    for value in [value, 0.0] {
        lounge.send(0, PadEvent::Raw(raw, value));
        lounge.wait(0.1);
    }
}

#[test]
fn the_wizard_maps_an_unknown_pad_or_a_muddled_one_with_that_pad_alone_and_it_is_saved() {
    for known in [false, true] {
        let mut lounge = Lounge::new(one_game("red_light", 1));
        lounge.plug(0, PadModel { known, ..PadModel::default() });
        [7, 8].into_iter().for_each(|switch| lounge.send(0, PadEvent::Raw(Raw::Switch(switch), 1.0)));
        lounge.wait(if known { 3.1 } else { 0.1 });
        [7, 8].into_iter().for_each(|switch| pulse(&mut lounge, Raw::Switch(switch), 0.0));
        assert!(lounge.couch.ui.is_covered());
        [5, 2, 9].into_iter().for_each(|switch| pulse(&mut lounge, Raw::Switch(switch), 1.0));
        [(1, -1.0), (1, 1.0), (0, -1.0), (0, 1.0)]
            .into_iter()
            .for_each(|(lever, way)| pulse(&mut lounge, Raw::Lever(lever), way));
        (0..9).for_each(|_| pulse(&mut lounge, Raw::Switch(5), 1.0));
        assert!(!lounge.couch.ui.is_covered() && lounge.people() == 0);
        assert_eq!(Prefs::parse(&lounge.couch.prefs.to_text()).unwrap().contents, lounge.couch.prefs);

        lounge.tap(0, "a");
        assert_eq!(lounge.people(), 0, "what it used to say no longer counts");
        [5, 9].into_iter().for_each(|switch| pulse(&mut lounge, Raw::Switch(switch), 1.0));
        lounge.wait_for(Phase::Play);
        let start = lounge.position(0).z;
        lounge.send(0, PadEvent::Raw(Raw::Lever(1), -1.0));
        lounge.wait(1.0);
        assert!(lounge.position(0).z > start + 3.0);
    }
}

#[test]
fn two_share_a_keyboard_and_until_then_the_arrows_serve_one() {
    let mut lounge = Lounge::new(one_game("red_light", 0));
    lounge.keys("Space Down");
    let name = lounge.client().show().members[0].name.clone();
    lounge.keys("Right Slash");
    assert!(lounge.people() == 2 && lounge.client().show().members[0].name != name);
    lounge.keys("Slash Slash S Space Space");
    lounge.wait_for(Phase::Play);
    let starts = [0, 1].map(|bean| lounge.position(bean).z);
    lounge.hold_key("Up", true);
    lounge.wait(1.0);
    assert!(lounge.position(1).z > starts[1] + 3.0 && (lounge.position(0).z - starts[0]).abs() < 0.1);
}

#[test]
fn rebinding_swaps_is_saved_and_leaves_the_menus_working() {
    let mut lounge = Lounge::seated(one_game("red_light", 1), 1);
    lounge.tap(0, TO_SETTINGS);
    // Controls is last, and Jump is the sixth row there.
    lounge.tap(0, "up a down down down down down a b b b");
    lounge.couch.prefs = Prefs::parse(&lounge.couch.prefs.to_text()).unwrap().contents;
    lounge.start(1);
    lounge.tap(0, "b a");
    let motor = lounge.client().round().unwrap().world().motors[0].unwrap();
    assert!(motor.jumped_at >= 0 && motor.pushed_at > motor.jumped_at);
    assert!(lounge.couch.prefs.to_text().contains(".jump = b\n"));
}

#[test]
fn hints_show_the_layout_s_letters_and_the_bindings_while_keys_go_by_place() {
    let mut lounge = Lounge::new(one_game("red_light", 1));
    lounge.keys("Space Space Space");
    lounge.wait(1.0);
    let widths = |lounge: &mut Lounge| {
        lounge.draw(vec2(1280.0, 720.0));
        lounge.canvas.lines.iter().map(|line| line.rect.size.x).collect::<Vec<_>>()
    };
    let qwerty = widths(&mut lounge);
    [("W", 'z'), ("A", 'q')]
        .into_iter()
        .for_each(|(key, cap)| lounge.couch.hear(Event::KeyCap(named(Key::all(), key).unwrap(), cap)));
    let azerty = widths(&mut lounge);
    let zqsd = lounge.canvas.measure("ZQSD", 1.0) / lounge.canvas.measure("WASD", 1.0);
    let changed: Vec<_> =
        azerty.iter().zip(&qwerty).map(|(new, old)| new / old).filter(|ratio| *ratio != 1.0).collect();
    assert!(changed.len() == 1 && (changed[0] - zqsd).abs() < 1e-3, "{changed:?}");
}

#[test]
fn the_mouse_alone_joins_opens_the_settings_changes_one_and_goes_back() {
    let mut lounge = Lounge::new(Rules::default());
    let mut click = |x: f32, y: f32| {
        lounge.draw(vec2(1280.0, 720.0));
        lounge.couch.hear(Event::MouseMoved { by: [0.0; 2], to: [x, y] });
        lounge.keys("LMouse");
        (lounge.people(), lounge.couch.ui.is_covered(), lounge.couch.prefs.settings.volume.0)
    };
    assert_eq!(click(160.0, 500.0), (1, false, 100.0));
    assert_eq!(click(1080.0, 540.0), (1, true, 100.0));
    assert_eq!(click(670.0, 150.0), (1, true, 90.0));
    assert_eq!(click(740.0, 668.0), (1, false, 90.0));
}

#[test]
fn names_in_any_script_are_cut_between_characters_and_twins_are_told_apart() {
    let mut lounge = Lounge::new(Rules::default());
    lounge.keys("Space Slash");
    for keys in ["S Space", "Down Slash"] {
        lounge.keys(keys);
        "Zoë\u{7}\n豆🫘Жук-12345678".chars().for_each(|letter| lounge.couch.hear(Event::Typed(letter)));
        lounge.keys("Enter");
    }
    lounge.draw(vec2(640.0, 480.0));
    let names: Vec<_> = lounge.client().show().members.iter().map(|member| member.name.as_str()).collect();
    assert_eq!(names, ["Zoë豆🫘Жук-123", "Zoë豆🫘Жук- 2"]);
    assert_eq!(lounge.canvas.measure("🫘", 20.0), lounge.canvas.measure("?", 20.0));
}

#[test]
fn a_press_joins_however_another_model_or_the_keyboard_is_mashing() {
    for (on_keyboard, offset) in [false, true].into_iter().flat_map(|it| (0..6).map(move |offset| (it, offset))) {
        let mut lounge = Lounge::new(one_game("tug", 1));
        lounge.plug(0, PadModel::new("Xbox", b"xbox"));
        lounge.plug(1, PadModel::new("DualSense", b"sony"));
        if on_keyboard {
            lounge.keys("Space Space Space");
        } else {
            lounge.tap(0, "a start");
        }
        lounge.wait_for(Phase::Play);
        for tick in 0..60 {
            let down = tick % 6 == 0;
            if on_keyboard {
                lounge.hold_key("Space", down);
            } else {
                lounge.send(0, PadEvent::Button(Button::South, down));
            }
            lounge.send(1, PadEvent::Button(Button::South, tick == 30 + offset));
            lounge.wait(0.0);
        }
        assert_eq!(lounge.people(), 2, "{offset} ticks after the other's press");
    }
}

#[test]
fn a_pad_seen_twice_stays_one_player_while_it_mashes() {
    let mut lounge = Lounge::new(Rules::default());
    lounge.plug(0, PadModel::new("DualSense", b"sony"));
    lounge.plug(1, PadModel::new("Steam Virtual", b"steam"));
    lounge.wait(1.0);
    for tick in 0..300 {
        lounge.send(0, PadEvent::Button(Button::South, tick % 6 == 0));
        lounge.send(1, PadEvent::Button(Button::South, tick % 6 == 2));
        lounge.wait(0.0);
    }
    assert_eq!(lounge.people(), 1);
}

#[test]
fn an_unknown_pad_gets_the_wizard_while_someone_else_is_pressing_away() {
    let mut lounge = Lounge::seated(Rules::default(), 1);
    lounge.plug(1, PadModel { known: false, ..PadModel::new("Odd", b"odd") });
    lounge.wait(1.0);
    lounge.tap(0, "a");
    lounge.send(1, PadEvent::Raw(Raw::Switch(0), 1.0));
    lounge.tap(0, "up");
    lounge.send(1, PadEvent::Raw(Raw::Switch(0), 0.0));
    lounge.wait(0.2);
    assert!(lounge.couch.ui.is_covered());
}

#[test]
fn bindings_follow_a_pad_from_one_back_end_to_the_other() {
    let mut lounge = Lounge::new(one_game("red_light", 1));
    lounge.couch.prefs = Prefs::parse("pad.00000007.jump = y\npad.00000007.taunt = a\n").unwrap().contents;
    lounge.plug(0, PadModel { id: 8, other_id: Some(7), ..PadModel::default() });
    lounge.tap(0, "a");
    lounge.start(1);
    lounge.tap(0, "y");
    assert!(lounge.client().round().unwrap().world().motors[0].unwrap().jumped_at >= 0);
    assert!(lounge.couch.prefs.to_text().contains("pad.00000008.jump = y\n"));
}

#[test]
fn the_pause_menu_opens_on_resume_until_a_hand_moves_the_mouse() {
    for (moved, resumes) in [(0.0, true), (3.0, true), (40.0, false)] {
        let mut lounge = Lounge::new(one_game("red_light", 1));
        lounge.keys("Space Space Space");
        lounge.wait_for(Phase::Play);
        lounge.couch.hear(Event::MouseMoved { by: [300.0, 0.0], to: [640.0, 360.0] });
        lounge.keys("Esc");
        lounge.draw(vec2(1280.0, 720.0));
        lounge.couch.hear(Event::MouseMoved { by: [moved, 0.0], to: [640.0, 360.0] });
        lounge.wait(0.1);
        lounge.keys("Enter");
        assert_eq!(!lounge.couch.ui.is_covered(), resumes, "after {moved} pixels");
    }
}

#[test]
fn two_quick_changes_to_a_distant_room_s_rules_both_hold() {
    let mut lounge = Lounge::new(Rules::default());
    lounge.party = crate::party::Party::new(&beanfeast::minigames::catalogue().games, 1, classic(), &[20]);
    lounge.plug(0, PadModel::default());
    lounge.tap(0, "a");
    lounge.wait(1.0);
    // Up to CPUs for two more, and on to Next game.
    lounge.tap(0, "up up up up up up up up right right up right");
    lounge.wait(3.0);
    assert_eq!(lounge.client().show().rules, Rules { cpus: Some(7), vote: true, ..classic() });
}
