//! What lets someone who has never played join in: presets, help, practices, demonstrations and pictures.

use super::{Lounge, TO_SETTINGS};
use crate::rig::*;
use beanfeast::game::rules::base::ticks;
use beanfeast::game::rules::bean::Input;
use beanfeast::game::rules::records::saved::SavedFile;
use beanfeast::game::rules::show::{Difficulty, HELPED_ROUNDS, Phase, Practice, Preset, Rules, Vote};
use beanfeast::game::ui::prefs::Prefs;
use beanfeast::minigames::catalogue;
use beanfeast::phys::math::{Vec2, vec2};
use beanfeast::platform::input::{Button, PadEvent, PadModel};
use std::collections::BTreeSet;

const SCREEN: Vec2 = vec2(1280.0, 720.0);
/// From the top of the leader's card.
const TO_HELPING_HAND: &str = "down down down down down down down";

/// What the first player asks of their bean in the tick that a button goes down. It stays down.
fn input_on(lounge: &mut Lounge, button: Button) -> Input {
    lounge.send(0, PadEvent::Button(button, true));
    lounge.wait(0.0);
    lounge.party.machines[0].inputs[0]
}

fn readiness(lounge: &Lounge) -> Vec<bool> {
    lounge.client().show().people().map(|person| person.ready).collect()
}

fn triangles_drawn(lounge: &mut Lounge) -> usize {
    lounge.draw(SCREEN);
    lounge.canvas.triangles()
}

#[test]
fn the_preset_row_goes_round_the_three_and_keeps_the_rest_of_the_show() {
    let chosen = Rules { rounds: 3, vote: true, ..Rules::default() };
    let mut lounge = Lounge::seated(chosen.clone(), 1);
    lounge.tap(0, TO_HELPING_HAND);
    lounge.tap(0, "down down");
    for preset in [Preset::Family, Preset::Classic, Preset::Party] {
        lounge.tap(0, "right");
        assert_eq!(lounge.client().show().rules, chosen.clone().with_preset(preset));
    }
}

#[test]
fn cpus_step_to_and_from_auto_and_difficulty_to_and_from_like_us() {
    let mut lounge = Lounge::seated(Rules::default(), 2);
    lounge.tap(0, TO_HELPING_HAND);
    lounge.tap(0, "down down down down down down");
    for (press, cpus) in [("left", Some(3)), ("right", None), ("right", Some(4)), ("left", None)] {
        lounge.tap(0, press);
        assert_eq!(lounge.client().show().rules.cpus, cpus);
    }
    for (presses, difficulties) in
        [("down right", &[Difficulty::Easy][..]), ("left left", &Difficulty::ALL), ("a", &[])]
    {
        lounge.tap(0, presses);
        assert_eq!(lounge.client().show().rules.difficulties, difficulties);
    }
    lounge.start(2);
    assert_eq!(lounge.client().show().members.len(), 6);
}

#[test]
fn a_helping_hand_is_one_player_s_own_mashes_for_them_and_marks_their_results() {
    let mut lounge = Lounge::seated(Rules { practice: Practice::Never, ..party_game("tug", 2) }, 2);
    lounge.tap(0, TO_HELPING_HAND);
    lounge.tap(0, "right");
    lounge.start(2);
    let mut presses = [0; 2];
    for pad in 0..2 {
        lounge.send(pad, PadEvent::Button(Button::South, true));
    }
    for _ in 0..ticks(2.0) {
        lounge.wait(0.0);
        for (count, input) in presses.iter_mut().zip(lounge.party.machines[0].inputs) {
            *count += usize::from(input.jump);
        }
    }
    assert!(presses[0] > 8 && presses[1] == 1, "{presses:?}");

    lounge.wait_for(Phase::Results);
    let profiles = lounge.couch.profiles.list().iter();
    let marks: Vec<_> = profiles.map(|profile| (profile.helping_hand, profile.statistics.get(HELPED_ROUNDS))).collect();
    assert_eq!(marks, [(true, 1), (false, 0)]);
}

#[test]
fn results_tag_each_cpu_and_the_leaderboard_explains_its_armbands() {
    let lines_of_results = |people: u32| {
        let mut lounge = Lounge::seated(one_game("tug", 4 - people as usize), people);
        lounge.start(people);
        lounge.wait_for(Phase::Results);
        lounge.wait(1.5);
        lounge.draw(SCREEN);
        lounge.canvas.lines.len()
    };
    assert_eq!(lines_of_results(1), lines_of_results(4) + 3);

    let lines_of_leaderboard = |all_helped: bool| {
        let mut lounge = Lounge::seated(Rules { all_helped, ..one_game("tug", 1) }, 1);
        lounge.start(1);
        lounge.wait_for(Phase::Results);
        lounge.wait(1.5);
        lounge.tap(0, "b up up up up a");
        lounge.draw(SCREEN);
        lounge.canvas.lines.len()
    };
    assert_eq!(lines_of_leaderboard(true), lines_of_leaderboard(false) + 1);
}

#[test]
fn a_trigger_or_shift_grabs_until_grab_is_bound_elsewhere() {
    let mut lounge = Lounge::seated(one_game("red_light", 1), 1);
    lounge.keys("Space Space Space");
    lounge.start(1);
    lounge.hold_key("LShift", true);
    assert!(input_on(&mut lounge, Button::RightTrigger).grab && lounge.party.machines[0].inputs[1].grab);

    let mut lounge = Lounge::seated(one_game("red_light", 1), 1);
    lounge.tap(0, TO_SETTINGS);
    // Controls is last, and Grab is the ninth row there.
    lounge.tap(0, "up a down down down down down down down down a y b b");
    lounge.couch.prefs = Prefs::parse(&lounge.couch.prefs.to_text()).unwrap().contents;
    assert!(lounge.couch.prefs.to_text().contains(".grab = y\n"));
    lounge.start(1);
    assert!(!input_on(&mut lounge, Button::LeftTrigger).grab);
    assert!(input_on(&mut lounge, Button::North).grab);
}

#[test]
fn a_heckler_s_buttons_are_the_cloud_s_and_the_pause_menu_skips() {
    let rules = Rules { difficulties: vec![Difficulty::Expert], hecklers: true, ..one_game("jump_rope", 5) };
    let mut lounge = Lounge::seated(rules, 1);
    lounge.start(1);
    while !lounge.client().round().unwrap().moment().hecklers.contains(0) {
        assert_eq!(lounge.client().phase(), Phase::Play);
        lounge.wait(0.0);
    }
    assert!(input_on(&mut lounge, Button::South).jump);
    lounge.wait(0.1);
    assert!(lounge.client().round().unwrap().moment().ledger.bombs[0].is_some());
    assert!(input_on(&mut lounge, Button::West).dive && input_on(&mut lounge, Button::East).push);
    assert!(!lounge.couch.ui.is_skipping(lounge.client()));
    lounge.tap(0, "start down a");
    assert!(lounge.couch.ui.is_skipping(lounge.client()));
}

#[test]
fn a_practice_is_played_until_all_are_ready_and_start_then_pauses() {
    let mut lounge = Lounge::seated(party_game("obstacle", 1), 1);
    lounge.keys("Space Space Space");
    lounge.tap(0, "start");
    lounge.wait(1.5);
    assert!(lounge.client().phase() == Phase::Practice && lounge.couch.ui.mouse_mode(lounge.client()).turns_camera);
    let start = lounge.position(0);
    input_on(&mut lounge, Button::Up);
    lounge.wait(1.0);
    assert!(lounge.position(0).distance(start) > 3.0);

    lounge.tap(0, "start");
    assert!(readiness(&lounge) == [true, false] && !lounge.couch.ui.is_covered());
    lounge.tap(0, "start");
    assert!(lounge.couch.ui.is_frozen());
    lounge.tap(0, "start");
    lounge.keys("Enter");
    assert_eq!(lounge.client().phase(), Phase::Countdown);
}

#[test]
fn the_second_keyboard_seat_is_ready_with_its_key_for_pausing() {
    let mut lounge = Lounge::new(party_game("obstacle", 1));
    lounge.keys("Space Slash Space Slash Space Slash");
    lounge.wait_for(Phase::Practice);
    lounge.keys("Backslash");
    assert!(readiness(&lounge) == [false, true] && !lounge.couch.ui.is_covered());
}

#[test]
fn no_card_flashes_after_a_practice_however_distant_the_room() {
    for delay in [0, 20] {
        let mut lounge = Lounge::new(Rules::default());
        lounge.party = crate::party::Party::new(&catalogue().games, 1, party_game("sumo", 1), &[delay]);
        lounge.plug(0, PadModel::default());
        lounge.tap(0, "a");
        lounge.wait(1.0);
        lounge.tap(0, "start");
        lounge.wait_for(Phase::Practice);
        input_on(&mut lounge, Button::Start);
        for _ in 0..ticks(2.0) {
            assert!(lounge.client().phase() != Phase::Card && lounge.couch.scene_view.demonstration.is_none());
            lounge.wait(0.0);
        }
        assert_eq!(lounge.client().phase(), Phase::Countdown);
    }
}

#[test]
fn cpus_play_each_game_behind_its_card_on_another_level_and_light_its_buttons() {
    for game in catalogue().games.iter() {
        let mut lounge = Lounge::seated(Rules { practice: Practice::Never, ..party_game(&game.name, 5) }, 1);
        lounge.tap(0, "start");
        lounge.wait(0.3);
        let seed = lounge.client().show().round.unwrap().seed;
        let mut has_lit = false;
        while let Some(demonstration) = &lounge.couch.scene_view.demonstration {
            let shown = demonstration.round().moment();
            assert!(shown.now > 0 && shown.level.setup.seed != seed, "{}", game.name);
            has_lit |= (0..game.info.controls.len()).any(|control| demonstration.glow(control) == 1.0);
            lounge.draw(SCREEN);
            lounge.wait(0.0);
        }
        assert!(has_lit && lounge.client().phase() == Phase::Countdown, "{}", game.name);
    }
}

#[test]
fn the_pause_menu_has_rules_only_once_there_is_a_game() {
    let mut lounge = Lounge::seated(Rules { vote: true, ..classic() }, 1);
    lounge.tap(0, "start start");
    let in_the_vote = triangles_drawn(&mut lounge);
    lounge.tap(0, "start");
    lounge.wait_for(Phase::Play);
    lounge.tap(0, "start");
    assert!(triangles_drawn(&mut lounge) > in_the_vote);
}

#[test]
fn every_game_has_a_picture_of_its_own_in_the_start_menu() {
    let games = catalogue().games;
    let mut lounge = Lounge::seated(one_game(&games[0].name, 1), 1);
    lounge.tap(0, TO_HELPING_HAND);
    lounge.tap(0, "down down down down");
    let mut pictures = BTreeSet::new();
    for game in games.iter() {
        lounge.draw(SCREEN);
        let texels = lounge.canvas.photos[0].photo.texels.clone();
        assert!(texels.iter().collect::<BTreeSet<_>>().len() > 500, "{} is blank", game.name);
        pictures.insert(texels);
        lounge.tap(0, "right");
    }
    assert_eq!(pictures.len(), games.len());
}

#[test]
fn a_vote_s_pictures_are_taken_one_a_frame() {
    let mut lounge = Lounge::seated(Rules { vote: true, ..Rules::default() }, 1);
    lounge.tap(0, "start");
    for frame in 1..=Vote::OFFERS + 1 {
        lounge.draw(SCREEN);
        assert_eq!(lounge.canvas.photos.len(), frame.min(Vote::OFFERS));
    }
}
