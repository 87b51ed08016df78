//! `settings.txt`, as editors save it and as power cuts leave it.

use crate::rig::*;
use beanfeast::app::storage::saves::Saves;
use beanfeast::game::present::settings::{QualityChoice, Setting, SettingValue};
use beanfeast::game::rules::records::saved::{SavedFile, Unreadable};
use beanfeast::game::ui::prefs::{Control, Layout, Prefs, Trigger, Wielded};
use std::fs;

fn particular() -> Prefs {
    let mut prefs = Prefs { address: "[::1]:7000".into(), microphone: "Mic #2 (USB)".into(), ..Prefs::default() };
    for setting in Setting::ALL {
        prefs.settings.step(setting, -1);
    }
    prefs.bindings.rebind(Wielded::Keyboard(0), Control::Jump, Trigger::named(Wielded::Keyboard(0), "Slash").unwrap());
    prefs.layouts.insert(7, Layout::parse("a:b12 up:-l1 leftx:l0").unwrap());
    prefs
}

#[test]
fn cut_at_any_length_it_is_named_and_no_setting_is_misread() {
    let whole = particular();
    let usual = Prefs::default();
    let text = particular().to_text();
    for cut in 0..text.trim_end().len() {
        let Ok(read) = Prefs::parse(&text[..cut]) else { continue };
        assert!(!read.faults.is_empty(), "at {cut}");
        for setting in Setting::ALL {
            let value = read.contents.settings.get(setting);
            assert!(value == whole.settings.get(setting) || value == usual.settings.get(setting), "{value:?} at {cut}");
        }
        assert!(read.contents.address.is_empty() || read.contents.address == whole.address);
    }
}

#[test]
fn saved_again_by_an_editor_it_reads_the_same() {
    let text = particular().to_text();
    for edited in [
        text.replace('\n', "\r\n"),
        text.replace('\n', " \t\n\n# A note\n"),
        text.replace(" = ", "="),
        text.trim_end().into(),
        text.replace('%', " % "),
    ] {
        let read = Prefs::parse(&edited).unwrap();
        assert_eq!((read.contents, read.faults.is_empty()), (particular(), true));
    }
    let read = Prefs::parse("Full Screen = yes # for the TV\nquality = \"HIGH\"").unwrap();
    assert!(read.faults.is_empty());
    assert!(read.contents.settings.full_screen);
    assert_eq!(read.contents.settings.quality, QualityChoice::High);
    assert_eq!(Prefs::parse("version = 2\n{}"), Err(Unreadable::Newer { version: 2 }));
}

#[test]
fn a_forced_setting_is_not_saved_until_the_player_changes_it() {
    let mut prefs = Prefs::default();
    prefs.settings.force(SettingValue::Quality(QualityChoice::Low));
    prefs.settings.force(SettingValue::Quality(QualityChoice::High));
    assert_eq!(prefs.settings.quality, QualityChoice::High);
    assert_eq!(prefs.to_text(), Prefs::default().to_text());

    prefs.settings.step(Setting::Quality, -1);
    assert!(prefs.to_text().contains("quality = Low"));
}

#[test]
fn a_byte_from_another_code_page_is_named_and_costs_no_setting() {
    let folder = scratch("ansi");
    fs::write(folder.join("settings.txt"), b"# caf\xe9\ncamera_distance = 8\n").unwrap();
    assert!(play_script(&folder, &taps("a up up up a left"), "--skip 1").1.contains("not UTF-8"));
    assert!(fs::read_to_string(folder.join("settings.txt")).unwrap().contains("camera_distance = 8 m"));
}

#[test]
fn a_bad_value_is_named_the_others_stay_and_a_copy_is_kept_in_a_folder_of_any_name() {
    let folder = scratch("réglages 設定 🫘");
    let edited = "\u{feff}version = 1\r\nmusic_volume = loud\r\ncamera_distance = 8\r\nend\r\n";
    fs::write(folder.join("settings.txt"), edited).unwrap();
    let (_, log) = play_script(&folder, &taps("a"), "--skip 1 --quality high");
    assert!(
        log.contains("settings.txt") && log.contains("music_volume cannot be \"loud\": it takes 0 to 100"),
        "{log}"
    );
    assert_eq!(fs::read_to_string(folder.join("settings.txt")).unwrap(), edited);
    play_script(&folder, &taps("a up up up a left"), "--skip 1 --quality high");
    let saved = fs::read_to_string(folder.join("settings.txt")).unwrap();
    assert!(
        ["camera_distance = 8 m", "\nvolume = 90%", "quality = Auto"].iter().all(|line| saved.contains(line)),
        "{saved}"
    );
    assert_eq!(fs::read_to_string(folder.join("settings.damaged-1")).unwrap(), edited);
}

#[test]
fn notepad_s_utf_16_reads_as_the_clean_file_would() {
    let folder = scratch("utf-16");
    let text = format!("\u{feff}{}", particular().to_text());
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        fs::write(folder.join("settings.txt"), text.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()).unwrap();
        let (_, prefs, trouble) = Saves::<Prefs>::open(Some(&folder), "settings.txt");
        assert_eq!((prefs, trouble), (particular(), None));
    }
}

#[test]
fn a_file_of_junk_is_called_damaged_in_few_words_and_little_memory() {
    if !is_alone(&[]) {
        return;
    }
    let junk = "junk\n".repeat(1_000_000);
    let before = beanfeast::platform::heap::tally().ours;
    let causes = [Prefs::parse(&junk).err(), beanfeast::game::rules::records::profiles::Profiles::parse(&junk).err()];
    assert!(beanfeast::platform::heap::tally().ours - before < 100);
    for cause in causes {
        assert!(matches!(&cause, Some(Unreadable::Damaged { cause }) if cause.len() < 300), "{cause:?}");
    }
}
