//! Each setting does what it says.

use super::{Lounge, TO_SETTINGS};
use crate::rig::*;
use beanfeast::game::present::settings::{InvertLook, Metres, Percent, Setting, SettingValue};
use beanfeast::game::rules::records::saved::SavedFile;
use beanfeast::game::rules::show::{Phase, Rules};
use beanfeast::game::ui::Rumble;
use beanfeast::game::ui::prefs::Prefs;
use beanfeast::phys::math::{Vec2, vec2};
use beanfeast::platform::input::{Axis, Button, PadEvent};

const SCREEN: Vec2 = vec2(1920.0, 1080.0);

fn playing(game: &str, value: SettingValue) -> Lounge {
    let mut lounge = Lounge::seated(one_game(game, 1), 1);
    lounge.couch.prefs.settings.set(value);
    lounge.start(1);
    lounge
}

#[test]
fn every_row_changes_its_setting_and_the_file_holds_them_all() {
    let mut lounge = Lounge::seated(Rules::default(), 1);
    lounge.tap(0, TO_SETTINGS);
    // Two rows are the microphone's.
    for _ in 0..Setting::ALL.len() + 2 {
        lounge.tap(0, "left down");
    }
    let read = Prefs::parse(&lounge.couch.prefs.to_text()).unwrap();
    assert_eq!((&read.contents, read.faults), (&lounge.couch.prefs, Default::default()));
    for setting in Setting::ALL {
        assert_ne!(read.contents.settings.get(setting), Prefs::default().settings.get(setting));
    }
}

#[test]
fn the_camera_keeps_its_distance_and_turns_as_set() {
    let camera = |value| {
        let mut lounge = playing("obstacle", value);
        lounge.send(0, PadEvent::Axis(Axis::RightX, 1.0));
        lounge.wait(0.1);
        lounge.draw(SCREEN);
        lounge.scene.cameras[0]
    };
    assert_near(camera(SettingValue::CameraDistance(Metres(8.0))).focus, 8.0, 0.1);
    let usual = camera(SettingValue::LookSpeed(Percent(100.0))).forward().x;
    assert_near(camera(SettingValue::LookSpeed(Percent(50.0))).forward().x, usual / 2.0, 0.01);
    assert_near(camera(SettingValue::InvertLook(InvertLook::Sideways)).forward().x, -usual, 0.01);
    assert!(usual.abs() > 0.2);
}

#[test]
fn holding_jump_mashes_at_a_normal_bot_s_rate_only_if_set_and_where_mashing_pays() {
    let presses = |game, value| {
        let mut lounge = playing(game, SettingValue::HoldToMash(value));
        lounge.send(0, PadEvent::Button(Button::South, true));
        let mut presses = 0;
        for _ in 0..180 {
            lounge.wait(0.0);
            if lounge.party.machines[0].inputs[0].jump {
                presses += 1;
            }
        }
        presses
    };
    assert_eq!([presses("tug", false), presses("tug", true), presses("duckies", true)], [1, 20, 1]);
}

#[test]
fn going_out_rumbles_and_is_captioned_only_if_set() {
    let rumbles = |value| {
        let mut lounge = playing("jump_rope", SettingValue::Rumble(value));
        lounge.wait_for(Phase::Over);
        lounge.couch.ui.gameplay.rumbles
    };
    assert!(rumbles(true).contains(&Rumble { pad: 0, strength: 1.0 }) && rumbles(false).is_empty());
    let lines = |value| {
        let mut lounge = playing("red_light", value);
        while lounge.couch.director.caption() != Some(beanfeast::text!("Red light!")) {
            lounge.wait(0.0);
        }
        lounge.draw(SCREEN);
        lounge.canvas.lines.len()
    };
    assert_eq!(lines(SettingValue::Captions(true)), lines(SettingValue::Captions(false)) + 1);
    assert!(lines(SettingValue::ColourBlindMarkers(true)) > lines(SettingValue::ColourBlindMarkers(false)));
}

#[test]
fn reduced_motion_holds_the_fly_over_still() {
    let flown = |value| {
        let mut lounge = Lounge::seated(one_game("sumo", 1), 1);
        lounge.couch.prefs.settings.reduced_motion = value;
        lounge.tap(0, "start");
        let mut eye_after = |seconds| {
            lounge.wait(seconds);
            lounge.draw(SCREEN);
            lounge.scene.cameras[0].eye
        };
        let from = eye_after(1.0);
        let to = eye_after(3.0);
        from.distance(to)
    };
    assert!(flown(false) > 1.0 && flown(true) == 0.0);
}

#[test]
fn the_interface_grows_and_keeps_its_margin_as_set() {
    let first_line = |value| {
        let mut lounge = playing("sumo", value);
        lounge.draw(SCREEN);
        (lounge.canvas.lines[0], lounge.canvas.scale)
    };
    let type_size = |percent| {
        let (line, _) = first_line(SettingValue::InterfaceSize(Percent(percent)));
        line.size.unwrap()
    };
    let pixels_from_left = |percent| {
        let (line, scale) = first_line(SettingValue::SafeArea(Percent(percent)));
        line.rect.min.x * scale
    };
    assert_near(type_size(130.0) / type_size(100.0), 1.3, 0.01);
    assert!(pixels_from_left(0.0) < 96.0);
    assert!(pixels_from_left(10.0) > 192.0);
}
