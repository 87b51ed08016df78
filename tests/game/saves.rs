//! Profiles on disk.

use crate::couch::Running;
use crate::rig::*;
use beanfeast::app::storage::saves::Saves;
use beanfeast::game::present::settings::Setting;
use beanfeast::game::rules::records::profiles::{Profile, Profiles};
use beanfeast::game::rules::records::saved::SavedFile;
use beanfeast::game::rules::show::earnings::Earnings;
use beanfeast::game::rules::show::{Look, Statistics};
use beanfeast::game::ui::prefs::Prefs;
use std::fs;
use std::path::Path;

const VETERAN_ID: &str = "000000000000bea2";

pub fn read(folder: &Path) -> Profiles {
    let text = fs::read_to_string(folder.join("profiles.ron")).unwrap();
    Profiles::parse(&text).unwrap().contents
}

pub fn saved_and_read(profile: &Profile) -> Profile {
    let mut profiles = Profiles::default();
    profiles.keep(profile);
    Profiles::parse(&profiles.to_text()).unwrap().contents.list()[0].clone()
}

fn veteran(name: &str) -> Profiles {
    let mut profile = Profile::new(0xbea2, name.into(), Look { color: 3, pattern: 1, face: 2, hat: 11 });
    profile.points = 120;
    profile.party_wins = 3;
    profile.statistics.set("bugs", 77);
    let mut profiles = Profiles::default();
    profiles.keep(&profile);
    profiles
}

#[test]
fn any_name_comes_back_as_it_was() {
    for name in ["Zoë 豆 🫘", "a\"b\\c", "version: 9,", "), (x // y"] {
        let saved = veteran(name);
        let read_back = Profiles::parse(&saved.to_text()).unwrap().contents;
        assert_eq!(read_back.list(), saved.list());
    }
}

#[test]
fn renaming_keeps_the_id_and_the_record_and_play_adds_to_it() {
    let folder = scratch("rename");
    fs::write(folder.join("profiles.ron"), veteran("Pip").to_text()).unwrap();
    let munching: String = (40..300).map(|beat| format!("{} 0 button a\n", beat as f32 * 0.3)).collect();
    let script = taps("a down right start") + &munching;
    let (report, _) = play_script(&folder, &script, "--preset classic --game duckies --skip 100 --once");
    let [profile] = read(&folder).list().to_vec().try_into().unwrap();
    let result = &report.rounds[0].beans[0];
    assert_eq!(profile.id, VETERAN_ID);
    assert_eq!(profile.name, "Wobbles");
    assert_eq!(profile.points, 120 + u64::from(result.points));
    assert_eq!(profile.party_wins, 3);
    assert_eq!(profile.statistics.get("bugs"), 77 + result.score as u64);
    assert!(result.score > 0);
}

#[test]
fn a_file_cut_at_any_length_is_named_and_no_number_is_misread() {
    let text = veteran("Pip").to_text();
    for cut in 0..text.trim_end().len() {
        let Ok(read) = Profiles::parse(&text[..cut]) else { continue };
        assert!(!read.faults.is_empty(), "at {cut}");
        let points = read.contents.list()[0].points;
        assert!(points == 0 || points == 120, "{points} at {cut}");
    }
}

#[test]
fn a_damaged_file_is_named_and_kept_each_time() {
    let folder = scratch("damaged");
    let cut_short: &[u8] = b"(version: 1, profiles: [(id: ";
    let not_unicode: &[u8] = b"\xff\xfe\0";
    for (number, junk) in [(1, cut_short), (2, not_unicode)] {
        fs::write(folder.join("profiles.ron"), junk).unwrap();
        let (report, log) = play_script(&folder, &taps("a a a"), "--skip 1");
        assert_eq!(report.now.phase, "practice", "{log}");
        assert!(log.contains("profiles.ron is damaged"), "{log}");
        assert_eq!(fs::read(folder.join(format!("profiles.damaged-{number}"))).unwrap(), junk);
        assert_eq!(read(&folder).list().len(), 1);
    }
}

#[test]
fn a_newer_file_is_named_and_left_alone() {
    let folder = scratch("newer");
    let newer = "(\n    version: 4,\n    beans: {\"a\": [1,\n";
    fs::write(folder.join("profiles.ron"), newer).unwrap();
    let (report, log) = play_script(&folder, &taps("a a a"), "--skip 1");
    assert_eq!(report.now.phase, "practice", "{log}");
    assert!(log.contains("profiles.ron is from a newer Beanfeast"), "{log}");
    assert_eq!(fs::read_to_string(folder.join("profiles.ron")).unwrap(), newer);
}

#[test]
fn a_save_that_fails_is_reported_and_the_last_good_one_stays() {
    let folder = scratch("unwritable");
    fs::write(folder.join("profiles.ron"), veteran("Pip").to_text()).unwrap();
    // A folder is in the way of the file that a save writes first.
    fs::create_dir(folder.join("profiles.new")).unwrap();
    let (_, log) = play_script(&folder, &taps("a down right"), "--skip 1");
    assert!(log.contains("cannot be saved"), "{log}");
    assert_eq!(read(&folder).list(), veteran("Pip").list());
}

#[test]
fn killing_the_game_while_it_saves_loses_nothing() {
    /// Enough that a save takes a while.
    const FILLERS: u64 = 2000;
    /// Each kill comes this many microseconds further into a save than the last.
    const DELAY_STEP: u64 = 150;
    const KILLS: u64 = 12;
    let folder = scratch("killed");
    let mut profiles = veteran("Pip");
    for id in 0..FILLERS {
        profiles.keep(&Profile::new(id, "Filler".into(), Look::default()));
    }
    fs::write(folder.join("profiles.ron"), profiles.to_text()).unwrap();
    // Holding right on the hat saves again and again.
    fs::write(folder.join("script.txt"), taps("a down down down down down") + "1 0 button right down\n").unwrap();
    let saved_at = || fs::metadata(folder.join("profiles.ron")).unwrap().modified().unwrap();
    for kill in 0..KILLS {
        let before = saved_at();
        let mut game = Running(
            beanfeast("--headless --data-dir . --script script.txt --skip 3000 --quit-after 0")
                .current_dir(&folder)
                .spawn()
                .unwrap(),
        );
        // Waits until one save is done and another is under way.
        while saved_at() == before || !folder.join("profiles.new").exists() {
            assert!(game.0.try_wait().unwrap().is_none(), "it never saved");
        }
        std::thread::sleep(std::time::Duration::from_micros(kill * DELAY_STEP));
        drop(game);
        let after = read(&folder);
        assert_eq!(after.list().len() as u64, FILLERS + 1);
        assert_eq!(after.leaderboard().next().unwrap(), &veteran("Pip").list()[0]);
    }
}

#[test]
fn a_wrong_or_missing_value_is_named_in_plain_words_and_costs_only_itself() {
    let text = "(version: 1, profiles: [
        (id: \"a\", name: \"Pip\", look: [3, 1, 2, 11], points: -5, party_wins: 3, bugs: 77), // The champion.
        /* Her sister. */ Profile(id: \"b\", name: \"Zoë\", look: [1, 1, 1, 1], points: 9, bugs: 1),
    ])";
    let read = Profiles::parse(text).unwrap();
    let [pip, zoe] = read.contents.list() else { panic!("both profiles should be kept") };
    assert_eq!(pip.id, "a");
    assert_eq!((pip.points, pip.party_wins, pip.statistics.get("bugs")), (0, 3, 77));
    assert_eq!(zoe.id, "b");
    assert_eq!((zoe.points, zoe.party_wins, zoe.statistics.get("bugs")), (9, 0, 1));
    assert_eq!(
        read.faults.to_string(),
        "Pip's points cannot be \"-5\": it takes a whole number, from 0 up; Zoë's party_wins is missing"
    );
}

#[test]
fn two_copies_on_one_folder_keep_each_other_s_points_profiles_and_settings() {
    let folder = scratch("two-copies");
    fs::write(folder.join("profiles.ron"), veteran("Pip").to_text()).unwrap();
    let mut copies = [(); 2].map(|()| Saves::<Profiles>::open(Some(&folder), "profiles.ron"));
    for round in 1..=3 {
        for (copy, (saves, profiles, _)) in (0..).zip(&mut copies) {
            let mut pip = profiles.find(VETERAN_ID).unwrap().clone();
            pip.count(Earnings { key: copy, points: round * 10, party_wins: 0, statistics: Default::default() });
            profiles.keep(&pip);
            profiles.keep(&Profile::new(copy, "Friend".into(), Look::default()));
            saves.save(profiles).unwrap();
        }
    }
    let saved = read(&folder);
    let pip = saved.find(VETERAN_ID).unwrap();
    assert_eq!(saved.list().len(), 3);
    assert_eq!(pip.points, 120 + 2 * 30);
    assert_eq!(pip.counted.len(), 2);

    let copies = [(); 2].map(|()| Saves::<Prefs>::open(Some(&folder), "settings.txt"));
    for ((mut saves, mut prefs, _), setting) in copies.into_iter().zip([Setting::Captions, Setting::ReducedMotion]) {
        prefs.settings.step(setting, 1);
        saves.write(&prefs).unwrap();
    }
    let (_, prefs, _) = Saves::<Prefs>::open(Some(&folder), "settings.txt");
    assert!(prefs.settings.captions);
    assert!(prefs.settings.reduced_motion);
}

#[test]
fn the_same_people_in_the_same_order_get_the_same_profiles_every_evening() {
    let folder = scratch("dealing");
    let mut script = String::new();
    for pad in 0..3 {
        script += &format!("0 {pad} plug\n0.{pad} {pad} button a\n1.{pad} {pad} button start\n");
    }
    let names_after = |skip: u32| {
        let (report, _) = play_script(&folder, &script, &format!("--game tug --cpus 1 --skip {skip}"));
        report.standings.into_iter().take(3).map(|standing| standing.name).collect::<Vec<_>>()
    };
    let first = names_after(3);
    for skip in [3, 90, 3] {
        assert_eq!(names_after(skip), first);
    }
}

#[test]
fn playing_the_same_seed_again_counts_again() {
    let folder = scratch("same-seed");
    let points_after_playing = || {
        play_script(&folder, &taps("a start"), "--preset classic --game tug --seed 1 --cpus 1 --skip 90");
        read(&folder).list()[0].points
    };
    let first = points_after_playing();
    let second = points_after_playing();
    assert!(first > 0);
    assert_eq!(second, 2 * first);
}

#[test]
#[cfg(unix)]
fn a_save_is_private_at_first_and_afterwards_keeps_its_mode_and_its_link() {
    use std::os::unix::fs::PermissionsExt;
    let folder = scratch("modes");
    let mode = |name: &str| fs::metadata(folder.join(name)).unwrap().permissions().mode() & 0o777;
    play_script(&folder, &taps("a down right"), "--skip 1");
    assert_eq!(mode("profiles.ron"), 0o600);

    fs::rename(folder.join("profiles.ron"), folder.join("synced.ron")).unwrap();
    fs::set_permissions(folder.join("synced.ron"), fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("synced.ron", folder.join("profiles.ron")).unwrap();
    let before = read(&folder);
    play_script(&folder, &taps("a down right"), "--skip 1");
    assert!(read(&folder) != before);
    assert!(folder.join("profiles.ron").is_symlink());
    assert_eq!(mode("synced.ron"), 0o640);
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_full_disk_it_plays_on_with_its_log_there_too_and_leaves_no_empty_files() {
    let folder = scratch("full-disk");
    let damaged = veteran("Pip").to_text().replace("120", "lots");
    fs::write(folder.join("profiles.ron"), &damaged).unwrap();
    fs::write(folder.join("script.txt"), taps("a down right start")).unwrap();
    // With no file allowed to grow, every write fails as it does on a full disk.
    let script = r#"trap '' XFSZ; ulimit -f 0; "$0" --headless --data-dir . --script script.txt --skip 99 --quit-after 0 2>/dev/full"#;
    succeed(
        std::process::Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_beanfeast")]).current_dir(&folder),
    );
    let mut names: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["profiles.lock", "profiles.ron", "script.txt"]);
    assert_eq!(fs::read_to_string(folder.join("profiles.ron")).unwrap(), damaged);
}

#[test]
fn it_never_writes_a_file_that_it_would_not_read() {
    let folder = scratch("too-large");
    let (mut saves, ..) = Saves::<Profiles>::open(Some(&folder), "profiles.ron");
    let mut profiles = veteran("Pip");
    saves.save(&mut profiles).unwrap();
    let mut giant = Profile::new(1, "Giant".into(), Look::default());
    giant.id = "1".repeat(64 << 20);
    profiles.keep(&giant);
    assert!(saves.save(&mut profiles).unwrap_err().to_string().contains("over 64 MiB"));
    assert_eq!(read(&folder).list(), veteran("Pip").list());
}

#[test]
fn version_2_s_bugs_become_a_statistic_and_are_not_counted_twice() {
    let text = r#"(version: 2, profiles: [
        (id: "a", name: "Pip", look: [3, 1, 2, 11], body: "", points: 10, party_wins: 0, bugs: 77, counted: "f/10/0/7"),
    ])"#;
    let read = Profiles::parse(text).unwrap();
    assert!(read.faults.is_empty());
    let mut pip = read.contents.list()[0].clone();
    let statistics = Statistics::parse("stars=2, bugs=9").unwrap();
    pip.count(Earnings { key: 0xf, points: 10, party_wins: 0, statistics });
    assert_eq!(pip.statistics.to_string(), "bugs=79,stars=2");

    let mut profiles = Profiles::default();
    profiles.keep(&pip);
    assert_eq!(Profiles::parse(&profiles.to_text()).unwrap().contents.list(), [pip]);
}
