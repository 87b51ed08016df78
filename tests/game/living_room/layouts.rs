//! Every screen at every size, with 32 beans and the widest names.

use super::{Lounge, TO_SETTINGS};
use crate::rig::*;
use beanfeast::game::present::connection::{Connection, Nearby, NetStatus};
use beanfeast::game::present::settings::{Percent, Setting};
use beanfeast::game::rules::messages::lobby::Advert;
use beanfeast::game::rules::messages::{Mailbox, ToRoom};
use beanfeast::game::rules::records::profiles::Profile;
use beanfeast::game::rules::show::{HELPED_ROUNDS, Look, Phase, Practice, Rules};
use beanfeast::game::ui::TopScreen::{self, Dialog, Page, Show, StartMenu};
use beanfeast::gfx::Rect;
use beanfeast::minigames::catalogue;
use beanfeast::notice;
use beanfeast::phys::math::Vec2;
use beanfeast::platform::input::PadModel;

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
    let mut lounge = Lounge::new(Rules { cpus: Some(0), ..rules });
    for id in 0..40 {
        let mut profile = Profile::new(id, WIDEST.into(), Look::default());
        profile.points = 1_234_567;
        profile.party_wins = 12_345;
        profile.statistics.set("bugs", 1_234_567);
        profile.statistics.set(HELPED_ROUNDS, 1);
        lounge.couch.profiles.keep(&profile);
    }
    for (pad, name) in (0..pads).zip(["DualSense", "Xbox", "Switch", "DualShock"]) {
        lounge.plug(pad, PadModel::new(name, name.as_bytes()));
        lounge.tap(pad, "a");
    }
    for key in u64::from(pads)..32 {
        let peer = lounge.party.room.admit(0);
        let mut mail = Mailbox::default();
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
    lounge.couch.prefs.settings.colour_blind_markers = true;
    lounge.couch.prefs.settings.captions = true;
    lounge.wait(0.1);
    lounge
}

/// Checks that the screen is the one that was meant, and that its words fit at every size.
#[track_caller]
fn inspect(lounge: &mut Lounge, meant: TopScreen, case: &str) {
    let screen = lounge.couch.top_screen(lounge.party.client_mut());
    assert_eq!(screen, meant, "{case}");
    for (size, zoom) in SIZES.map(Vec2::from).into_iter().flat_map(|size| [(size, 100.0), (size, 150.0)]) {
        lounge.couch.prefs.settings.interface_size = Percent(zoom);
        lounge.draw(size);
        let scale = lounge.canvas.scale;
        let lines: Vec<_> = lounge.canvas.lines.iter().filter_map(|line| Some((line.rect, line.size?))).collect();
        let safe = Rect::centred(size / scale / 2.0, size / scale * 0.9);
        let context = format!("{screen:?}, {case}, at {size}, {zoom}%");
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

/// Has the first pad press some buttons, and inspects where they lead.
#[track_caller]
fn visit(lounge: &mut Lounge, presses: &str, meant: TopScreen) {
    lounge.tap(0, presses);
    let case = format!("after {presses:?} with {} here", lounge.people());
    inspect(lounge, meant, &case);
}

/// Readies the couch. CPUs take over the others' beans, and so vote.
fn start_show(lounge: &mut Lounge, pads: u32) {
    for pad in 0..pads {
        lounge.tap(pad, "start");
    }
    for peer in 1..=32 - pads as usize {
        lounge.party.room.dismiss(peer);
    }
}

#[test]
fn the_start_menu_and_its_pages() {
    // Of the leader's rows, with one game chosen. A build without voice lacks that row.
    const GAME_ROW: usize = 11;
    let online_row = 14 + usize::from(Setting::VoiceChat.applies());
    let credits_row = online_row + 3;

    inspect(&mut Lounge::new(Rules::default()), StartMenu(None), "with nobody");
    for pads in [1, 4] {
        let lounge = &mut full_house(one_game("duckies", 0), pads);
        visit(lounge, "", StartMenu(Some(0)));
        visit(lounge, "down a a a a a a a a a a a a a", Dialog("Your name"));
        visit(lounge, "b up up up", StartMenu(Some(credits_row)));
        visit(lounge, "a", Page("Credits"));
        visit(lounge, "b up up a up", Page("Leaderboard"));
        visit(lounge, "b up a", Page("Play online"));
        visit(lounge, "a", Page("Looking for games nearby…"));

        let advert = Advert { room: 1, port: 1, leader: WIDEST.into(), people: 32, locked: true };
        let nearby = vec![Nearby { address: String::new(), advert, age: std::cmp::Ordering::Less }];
        lounge.couch.ui.hear_network(&mut NetStatus { nearby, ..NetStatus::default() }, &catalogue().games);
        visit(lounge, "", Page("Join a game"));
        lounge.couch.ui.hear_network(&mut NetStatus::default(), &catalogue().games);
        visit(lounge, "a", Dialog("A host's or a server's address"));
        visit(lounge, "b b b", StartMenu(Some(online_row)));
        visit(lounge, &"up ".repeat(online_row - GAME_ROW), StartMenu(Some(GAME_ROW)));

        let connection = Connection::Hosting(vec!["192.168.100.100:65535".into(); 3]);
        lounge.couch.ui.hear_network(&mut NetStatus { connection, ..NetStatus::default() }, &catalogue().games);
        visit(lounge, &"down ".repeat(online_row - GAME_ROW), StartMenu(Some(online_row)));
        visit(lounge, "a", Page("Party and voice"));
        visit(lounge, "up up a", Page("Remove a player"));
        visit(lounge, "a", Page("Remove them and their couch?"));
        lounge.tap(0, "b");
        lounge
            .couch
            .ui
            .notices
            .post(notice!("{file} cannot be saved: there is no room", file = "/a long folder".repeat(12)));
        inspect(lounge, Page("Party and voice"), "under a notice");
    }
    for pads in [1, 4] {
        const HELPING_HAND_ROW: usize = 7;
        let lounge = &mut Lounge::seated(Rules::default(), pads);
        visit(lounge, &("down ".repeat(HELPING_HAND_ROW) + "right"), StartMenu(Some(HELPING_HAND_ROW)));
        // On to each preset, and down to where Auto and Like us show.
        for presses in ["down down right", "right", "right"] {
            visit(lounge, presses, StartMenu(Some(HELPING_HAND_ROW + 2)));
        }
        visit(lounge, "down down down down down", StartMenu(Some(HELPING_HAND_ROW + 7)));
    }
    let lounge = &mut Lounge::seated(Rules::default(), 1);
    visit(lounge, TO_SETTINGS, Page("Settings"));
    visit(lounge, "up", Page("Settings"));
    visit(lounge, "a", Page("Controls"));
    visit(lounge, "down a", Dialog("Run forward"));
    visit(lounge, "start up up a", Dialog("Set up this pad"));
}

#[test]
fn the_vote_the_pause_menu_the_results_and_the_podium() {
    for pads in [1, 4] {
        let lounge = &mut full_house(Rules { vote: true, rounds: 1, ..Rules::default() }, pads);
        start_show(lounge, pads);
        lounge.wait(4.0);
        visit(lounge, "", Show(Phase::Vote));
        visit(lounge, "start", Page("Paused"));
        visit(lounge, "down a", Page("Party and voice"));
        visit(lounge, "b up up a", Page("Quit the game?"));
        visit(lounge, "b up a", Page("End this show?"));
        lounge.tap(0, "start");
        for (phase, wait) in [(Phase::Over, 1.0), (Phase::Results, 1.0), (Phase::Results, 4.0), (Phase::Podium, 2.0)] {
            lounge.wait_for(phase);
            lounge.wait(wait);
            inspect(lounge, Show(phase), &format!("for {pads}, {wait} on"));
        }
    }
}

#[test]
fn every_game_s_practice_and_its_rules_in_the_pause_menu() {
    for entry in catalogue().games.iter() {
        for pads in [1, 2, 4] {
            let lounge = &mut full_house(Rules { game: Some(entry.id()), ..Rules::default() }, pads);
            for pad in 0..pads {
                lounge.tap(pad, "start");
            }
            lounge.wait(2.5);
            visit(lounge, "", Show(Phase::Practice));
            visit(lounge, "start", Show(Phase::Practice));
            lounge.wait(3.0);
            visit(lounge, "", Show(Phase::Practice));
            visit(lounge, "start", Page("Paused"));
        }
    }
}

#[test]
fn results_with_cpus_and_armbands() {
    for cpus in [5, 31] {
        let rules = Rules { game: one_game("tug", 0).game, cpus: Some(cpus), all_helped: true, ..classic() };
        let lounge = &mut Lounge::seated(rules, 1);
        lounge.start(1);
        lounge.wait_for(Phase::Results);
        for wait in [1.0, 4.0] {
            lounge.wait(wait);
            inspect(lounge, Show(Phase::Results), &format!("with {cpus} CPUs"));
        }
    }
}

#[test]
fn every_game_s_card_and_hud() {
    let stops = [(2.0, Phase::Card), (3.6, Phase::Countdown), (2.8, Phase::Play), (3.0, Phase::Play)];
    for entry in catalogue().games.iter() {
        for pads in 1..=4 {
            let lounge =
                &mut full_house(Rules { game: Some(entry.id()), practice: Practice::Never, ..Rules::default() }, pads);
            start_show(lounge, pads);
            for (wait, phase) in stops {
                lounge.wait(wait);
                inspect(lounge, Show(phase), &format!("{} for {pads}, {wait} on", entry.info.id));
                lounge.tap(0, "y");
            }
            lounge.wait(3.0);
            // The shortest rounds have just ended.
            let phase = if lounge.client().phase() == Phase::Over { Phase::Over } else { Phase::Play };
            inspect(lounge, Show(phase), &format!("{} for {pads}, later", entry.info.id));
        }
    }
}
