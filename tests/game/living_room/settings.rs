//! Each setting does what it says.

use super::{Lounge, TO_SETTINGS};
use crate::rig::*;
use beanfeast::game::present::settings::Setting;
use beanfeast::game::rules::records::saved::SavedFile;
use beanfeast::game::rules::show::{Phase, Rules};
use beanfeast::game::ui::prefs::Prefs;
use beanfeast::phys::math::{Vec2, vec2};
use beanfeast::platform::input::{Axis, Button, PadEvent};

const SCREEN: Vec2 = vec2(1920.0, 1080.0);

fn playing(game: &str, setting: Setting, value: f32) -> Lounge {
    let mut lounge = Lounge::seated(one_game(game, 1), 1);
    lounge.couch.prefs.settings.set(setting, value);
    lounge.start(1);
    lounge
}

#[test]
fn every_row_changes_its_setting_and_the_file_holds_them_all() {
    let mut lounge = Lounge::seated(Rules::default(), 1);
    lounge.tap(0, TO_SETTINGS);
    // Two rows are the microphone's.
    for _ in 0..Setting::all().count() + 2 {
        lounge.tap(0, "left down");
    }
    let read = Prefs::parse(&lounge.couch.prefs.to_text()).unwrap();
    assert_eq!((&read.contents, read.faults), (&lounge.couch.prefs, Default::default()));
    assert!(
        Setting::all().all(|setting| read.contents.settings.get(setting) != Prefs::default().settings.get(setting))
    );
}

#[test]
fn the_camera_keeps_its_distance_and_turns_as_set() {
    let camera = |setting, value| {
        let mut lounge = playing("obstacle", setting, value);
        lounge.send(0, PadEvent::Axis(Axis::RightX, 1.0));
        lounge.wait(0.1);
        lounge.draw(SCREEN);
        lounge.scene.cameras[0]
    };
    assert_near(camera(Setting::CameraDistance, 8.0).focus, 8.0, 0.1);
    let usual = camera(Setting::LookSpeed, 100.0).forward().x;
    assert_near(camera(Setting::LookSpeed, 50.0).forward().x, usual / 2.0, 0.01);
    assert_near(camera(Setting::InvertLook, 2.0).forward().x, -usual, 0.01);
    assert!(usual.abs() > 0.2);
}

#[test]
fn holding_jump_mashes_at_a_normal_bot_s_rate_only_if_set() {
    let presses = |value| {
        let mut lounge = playing("tug", Setting::HoldToMash, value);
        lounge.send(0, PadEvent::Button(Button::South, true));
        (0..180).filter(|_| (lounge.wait(0.0), lounge.party.machines[0].inputs[0].jump).1).count()
    };
    assert_eq!([presses(0.0), presses(1.0)], [1, 20]);
}

#[test]
fn going_out_rumbles_and_is_captioned_only_if_set() {
    let rumbles = |value| {
        let mut lounge = playing("jump_rope", Setting::Rumble, value);
        lounge.wait_for(Phase::Over);
        lounge.couch.ui.gameplay.rumbles
    };
    assert!(rumbles(1.0).contains(&(0, 1.0)) && rumbles(0.0).is_empty());
    let lines = |setting, value| {
        let mut lounge = playing("red_light", setting, value);
        while lounge.couch.director.caption() != Some(beanfeast::text!("Red light!")) {
            lounge.wait(0.0);
        }
        lounge.draw(SCREEN);
        lounge.canvas.lines.len()
    };
    assert_eq!(lines(Setting::Captions, 1.0), lines(Setting::Captions, 0.0) + 1);
    assert!(lines(Setting::Markers, 1.0) > lines(Setting::Markers, 0.0));
}

#[test]
fn reduced_motion_holds_the_fly_over_still() {
    let flown = |value| {
        let mut lounge = Lounge::seated(one_game("sumo", 1), 1);
        lounge.couch.prefs.settings.set(Setting::Calm, value);
        lounge.tap(0, "start");
        let [from, to] = [(); 2].map(|()| (lounge.wait(1.0), lounge.draw(SCREEN), lounge.scene.cameras[0].eye).2);
        from.distance(to)
    };
    assert!(flown(0.0) > 1.0 && flown(1.0) == 0.0);
}

#[test]
fn the_interface_grows_and_keeps_its_margin_as_set() {
    let panel = |setting, value| {
        let mut lounge = playing("sumo", setting, value);
        lounge.draw(SCREEN);
        (lounge.canvas.lines[0].size.unwrap(), lounge.canvas.lines[0].rect.min.x * lounge.canvas.scale)
    };
    assert_near(panel(Setting::InterfaceSize, 130.0).0 / panel(Setting::InterfaceSize, 100.0).0, 1.3, 0.01);
    assert!(panel(Setting::SafeArea, 0.0).1 < 96.0 && panel(Setting::SafeArea, 10.0).1 > 192.0);
}
