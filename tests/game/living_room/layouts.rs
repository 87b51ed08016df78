//! Every screen at every size, with 32 beans and the widest names.

use super::{Lounge, TO_SETTINGS};
use crate::rig::*;
use beanfeast::game::net::ToRoom;
use beanfeast::game::net::lobby::{Advert, Connection, Nearby, NetStatus};
use beanfeast::game::prefs::Setting;
use beanfeast::game::show::profiles::Profile;
use beanfeast::game::show::{Look, Phase, Rules};
use beanfeast::gfx::Rect;
use beanfeast::minigames::CATALOGUE;
use beanfeast::phys::math::Vec2;
use beanfeast::platform::input::Model;

const SIZES: [[f32; 2]; 9] = [
    [480.0, 320.0],
    [640.0, 480.0],
    [720.0, 720.0],
    [1280.0, 720.0],
    [1280.0, 800.0],
    [3840.0, 2160.0],
    [3440.0, 1440.0],
    [720.0, 1280.0],
    [1080.0, 1920.0],
];
const WIDEST: &str = "WWWWWWWWWWWW";

/// Seats 32 people: so many on this couch, with pads of different makes, and the rest on machines of their own.
fn full_house(rules: Rules, pads: u32) -> Lounge {
    let mut lounge = Lounge::new(Rules { cpus: 0, ..rules });
    for id in 0..40 {
        let mut profile = Profile::new(id, WIDEST.into(), Look::default());
        (profile.points, profile.party_wins, profile.bugs) = (1_234_567, 12_345, 1_234_567);
        lounge.couch.profiles.keep(&profile);
    }
    for (pad, name) in (0..pads).zip(["DualSense", "Xbox", "Switch", "DualShock"]) {
        lounge.plug(pad, Model::new(name, name.as_bytes()));
        lounge.tap(pad, "a");
    }
    for key in u64::from(pads)..32 {
        let (peer, mut mail) = (lounge.party.room.admit(0), beanfeast::game::net::Mailbox::default());
        mail.send(&ToRoom::Sit {
            player: 0,
            name: WIDEST.into(),
            look: Look::default(),
            body: String::new(),
            key,
            last_seat: None,
        });
        mail.send(&ToRoom::Ready { player: 0, ready: true });
        lounge.party.room.receive(peer, &mail, 0);
    }
    lounge.couch.prefs.address = "w".repeat(60);
    [Setting::Markers, Setting::Captions].into_iter().for_each(|setting| lounge.couch.prefs.settings.set(setting, 1.0));
    lounge.wait(0.1);
    lounge
}

#[track_caller]
fn inspect(lounge: &mut Lounge, screen: &str) {
    for (size, zoom) in SIZES.map(Vec2::from).into_iter().flat_map(|size| [(size, 100.0), (size, 150.0)]) {
        lounge.couch.prefs.settings.set(Setting::InterfaceSize, zoom);
        lounge.draw(size);
        let scale = lounge.canvas.scale;
        let lines: Vec<_> = lounge.canvas.lines.iter().filter_map(|line| Some((line.rect, line.size?))).collect();
        let (safe, context) =
            (Rect::centred(size / scale / 2.0, size / scale * 0.9), format!("{screen} at {size}, {zoom}%"));
        assert!(!lines.is_empty(), "{context}");
        for (index, &(rect, pixels)) in lines.iter().enumerate() {
            assert!(safe.inset(-0.5).holds(&rect), "{context}: {rect:?} leaves {safe:?}");
            assert!(
                pixels >= if size.min_element() >= 800.0 { 12.0 } else { 8.5 },
                "{context}: {rect:?} is {pixels} px"
            );
            let covered = lines[..index].iter().find(|other| other.0.overlaps(&rect.inset(0.1)));
            assert!(covered.is_none(), "{context}: {rect:?} covers {covered:?}");
        }
    }
}

#[test]
fn the_start_menu_and_its_pages() {
    inspect(&mut Lounge::new(Rules::default()), "the empty menu");
    for pads in [1, 4] {
        let mut lounge = full_house(one_game("duckies", 0), pads);
        inspect(&mut lounge, "the menu");
        for (presses, screen) in [
            ("down a a a a a a a a a a a a a", "a name"),
            ("b up up up", "the show's rows"),
            ("a", "the credits"),
            ("b up up a up", "the leaderboard"),
            ("b up a", "online"),
            ("a", "joining"),
            ("a", "an address"),
            ("b b b up up up up", "the game's row"),
        ] {
            let advert = Advert { room: 1, port: 1, leader: WIDEST.into(), people: 32, locked: true };
            lounge.tap(0, presses);
            lounge.couch.hear_network(&mut NetStatus {
                nearby: vec![
                    Nearby { address: String::new(), advert, age: std::cmp::Ordering::Less };
                    usize::from(screen == "joining")
                ],
                ..NetStatus::default()
            });
            inspect(&mut lounge, screen);
            lounge.couch.hear_network(&mut NetStatus::default());
        }
        let addresses = vec!["192.168.100.100:65535".into(); 3];
        lounge
            .couch
            .hear_network(&mut NetStatus { connection: Connection::Hosting(addresses), ..NetStatus::default() });
        inspect(&mut lounge, "hosting");
        lounge.tap(0, "down down down down a");
        inspect(&mut lounge, "the party");
        lounge.couch.notify(format!("{} cannot be saved: there is no room", "/a long folder".repeat(12)));
        inspect(&mut lounge, "a notice");
    }
    let mut lounge = Lounge::seated(Rules::default(), 1);
    for (presses, screen) in [
        (TO_SETTINGS, "settings"),
        ("up", "the last settings"),
        ("a", "controls"),
        ("down a", "binding"),
        ("start up up a", "the wizard"),
    ] {
        lounge.tap(0, presses);
        inspect(&mut lounge, screen);
    }
}

#[test]
fn the_vote_the_pause_menu_the_results_and_the_podium() {
    for pads in [1, 4] {
        let mut lounge = full_house(Rules { vote: true, rounds: 1, ..Rules::default() }, pads);
        (0..pads).for_each(|pad| lounge.tap(pad, "start"));
        // CPUs mind the others' beans, and so vote.
        (1..=32 - pads as usize).for_each(|peer| lounge.party.room.dismiss(peer));
        lounge.wait(4.0);
        inspect(&mut lounge, "the vote");
        for (presses, screen) in [("start", "pause"), ("down a", "the party"), ("b up up a", "quitting")] {
            lounge.tap(0, presses);
            inspect(&mut lounge, screen);
        }
        lounge.tap(0, "start");
        for (phase, wait) in [(Phase::Over, 1.0), (Phase::Results, 1.0), (Phase::Results, 4.0), (Phase::Podium, 2.0)] {
            lounge.wait_for(phase);
            lounge.wait(wait);
            inspect(&mut lounge, &format!("{phase:?}"));
        }
    }
}

#[test]
fn every_game_s_card_and_hud() {
    for (entry, pads) in CATALOGUE.iter().flat_map(|entry| (1..=4).map(move |pads| (entry, pads))) {
        let mut lounge = full_house(Rules { game: Some(entry.id()), ..Rules::default() }, pads);
        (0..pads).for_each(|pad| lounge.tap(pad, "start"));
        (1..=32 - pads as usize).for_each(|peer| lounge.party.room.dismiss(peer));
        for wait in [2.0, 3.6, 2.8, 3.0, 3.0] {
            lounge.wait(wait);
            inspect(&mut lounge, &format!("{} for {pads}, {wait} on", entry.info.id));
            lounge.tap(0, "y");
        }
    }
}
