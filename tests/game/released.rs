//! Files that released versions wrote, kept as they were in `tests/released`. Each must open whole for good.

use crate::rig::{play_script, scratch, taps};
use beanfeast::app::storage::saves::Saves;
use beanfeast::game::present::settings::Percent;
use beanfeast::game::rules::records::profiles::{Profile, Profiles};
use beanfeast::game::rules::records::saved::SavedFile;
use beanfeast::game::ui::prefs::Prefs;
use std::fs;
use std::path::PathBuf;

fn first_release() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.1.0")
}

fn open<T: SavedFile>(name: &str) -> T {
    let (_, contents, trouble) = Saves::open(Some(&first_release()), name);
    assert_eq!(trouble, None);
    contents
}

fn lines(profiles: &Profiles) -> Vec<String> {
    let line = |profile: &Profile| {
        format!(
            "{} {} {:?} {} {} {} {}",
            profile.id,
            profile.name,
            profile.look.parts(),
            profile.body,
            profile.points,
            profile.party_wins,
            profile.statistics.get("bugs")
        )
    };
    profiles.list().iter().map(line).collect()
}

const PROFILES: [&str; 3] = [
    "8170bc75babb7b51 Zoë \"豆\" \\ (x [1, 0, 5, 9]  8 0 0",
    "fc4bdc9ee1e3ae3a Bonbon [4, 4, 3, 3] firefighter 10 1 69",
    "39b44901dceb853d Bloop [5, 4, 2, 7]  8 0 0",
];

#[test]
fn the_first_release_s_profiles_and_leaderboard_open_whole() {
    assert_eq!(lines(&open("profiles.ron")), PROFILES);
    assert_eq!(lines(&open("leaderboard.ron")), ["53b325b13ec6c1b1 Ann [4, 1, 4, 2]  10 1 0"]);
}

#[test]
fn its_settings_open_whole() {
    let prefs: Prefs = open("settings.txt");
    assert_eq!(prefs.settings.volume, Percent(80.0));
    let saved_again = prefs.to_text();
    for line in fs::read_to_string(first_release().join("settings.txt")).unwrap().lines() {
        assert!(saved_again.lines().any(|again| again == line), "{line}");
    }
}

#[test]
fn grab_takes_only_the_buttons_that_its_files_leave_free() {
    let released = fs::read_to_string(first_release().join("settings.txt")).unwrap();
    let saved_again = |from: &str, to: &str| Prefs::parse(&released.replace(from, to)).unwrap().contents.to_text();
    assert!(saved_again("", "").contains("pad.7fd6e458.grab = rt lt\n"));
    assert!(saved_again("dive = x rb", "dive = x rt").contains("pad.7fd6e458.grab = lt\n"));
    assert!(saved_again("dive = x rb", "dive = lt rt").contains("pad.7fd6e458.grab =\n"));

    // The keyboard's two seats share its keys.
    let keys = saved_again("address =", "keyboard2.dive = LShift");
    for line in ["keyboard1.grab =", "keyboard2.dive = LShift", "keyboard2.grab = RShift"] {
        assert!(keys.lines().any(|saved| saved == line), "{line}");
    }
}

#[test]
fn its_profiles_come_through_a_save_by_this_version() {
    let folder = scratch("upgrade");
    fs::copy(first_release().join("profiles.ron"), folder.join("profiles.ron")).unwrap();
    let (_, log) = play_script(&folder, &taps("a start"), "--skip 1");
    assert!(fs::read_to_string(folder.join("profiles.ron")).unwrap().contains("version: 3"));
    assert_eq!(lines(&crate::saves::read(&folder)), PROFILES);
    assert_eq!(log, "");
}
