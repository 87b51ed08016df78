//! The player's own music, in files that other programs made.

use crate::rig::*;
use beanfeast::app::devices::jukebox::Jukebox;
use beanfeast::game::present::sound::RATE;
use std::fs::{create_dir_all, read, write};
use std::path::Path;
use std::process::Command;

fn play(jukebox: &mut Jukebox, seconds: usize) -> Option<Vec<[f32; 2]>> {
    let mut frames = vec![[0.0; 2]; seconds * RATE as usize];
    for chunk in frames.chunks_mut(735) {
        if !jukebox.play(chunk) {
            return None;
        }
    }
    Some(frames)
}

fn hertz(frames: &[[f32; 2]], side: usize) -> f32 {
    let rising_crossings = frames.windows(2).filter(|pair| pair[0][side] < 0.0 && pair[1][side] >= 0.0).count();
    rising_crossings as f32 * RATE as f32 / frames.len() as f32
}

#[test]
#[cfg(target_os = "linux")]
fn files_made_by_another_program_play_at_the_right_pitch_and_go_round() {
    let formats = [
        ("OGG", 8_000, 1),
        ("ogg", 96_000, 2),
        ("MP3", 8_000, 1),
        ("mp3", 48_000, 1),
        ("FLAC", 96_000, 2),
        ("flac", 22_050, 1),
        ("WAV", 96_000, 1),
        ("wav", 11_025, 2),
    ];
    for (extension, rate, channels) in formats {
        let folder = scratch("music");
        let tones = ["sine 440", "sine 440 sine 660"][channels - 1];
        let arguments =
            format!("-n -r {rate} -c {channels} -b 16 --comment Title=Tone tone.{extension} synth 1.5 {tones} gain -6");
        succeed(Command::new("sox").args(arguments.split(' ')).current_dir(&folder));
        let mut jukebox = Jukebox::open(&folder, 1);
        let frames = play(&mut jukebox, 3).unwrap();
        for steady in [&frames[13_230..57_330], &frames[88_200..]] {
            assert_near(hertz(steady, 0), 440.0, 2.0);
            assert_near(hertz(steady, 1), [440.0, 660.0][channels - 1], 2.0);
        }
        assert_eq!(jukebox.troubles, [""; 0]);
    }
}

/// A 16-bit mono WAV that claims to be two gigabytes long, of which only a second is there.
fn endless_wav() -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let square = (0..8000).flat_map(|index| [8000i16, -8000][index / 10 % 2].to_le_bytes()).collect();
    let format = words(&[16, 1 << 16 | 1, 8000, 16_000, 16 << 16 | 2]);
    [b"RIFF".into(), words(&[(1 << 31) + 36]), b"WAVEfmt ".into(), format, b"data".into(), words(&[1 << 31]), square]
        .concat()
}

#[test]
fn a_file_is_streamed_and_a_broken_one_is_named_and_skipped() {
    let folder = scratch("broken-music");
    for (name, bytes) in [
        ("empty.ogg", vec![]),
        ("words.mp3", b"not music".repeat(99)),
        ("notes.txt", vec![]),
        ("long.wav", endless_wav()),
    ] {
        write(folder.join(name), bytes).unwrap();
    }
    let mut jukebox = Jukebox::open(&folder, 1);
    let mut opening = vec![[0.0; 2]; RATE as usize / 2];
    // Anything that read it whole would have found its missing end first.
    assert!(jukebox.play(&mut opening) && jukebox.troubles.iter().all(|trouble| !trouble.contains("long.wav")));
    assert_near(hertz(&opening[2400..], 0), 400.0, 4.0);
    assert_eq!(play(&mut jukebox, 2), None, "with nothing left, the built-in music comes back");
    let named = |name: &str| jukebox.troubles.iter().filter(|trouble| trouble.contains(name)).count();
    assert_eq!(["empty.ogg", "words.mp3", "long.wav", "notes.txt"].map(named), [1, 1, 1, 0]);
}

/// Runs sox or ffmpeg, with words split at spaces.
fn make(folder: &Path, command: &str) {
    let mut words = command.split(' ');
    succeed(Command::new(words.next().unwrap()).args(words).current_dir(folder));
}

/// The amplitude of one tone on each side.
fn tone(frames: &[[f32; 2]], hertz: u32) -> [f32; 2] {
    let step = std::f64::consts::TAU * f64::from(hertz) / f64::from(RATE);
    [0, 1].map(|side| {
        let against = |wave: fn(f64) -> f64| {
            frames.iter().zip(0..).map(|(frame, at)| f64::from(frame[side]) * wave(step * f64::from(at))).sum::<f64>()
        };
        (2.0 * against(f64::sin).hypot(against(f64::cos)) / frames.len() as f64) as f32
    })
}

/// The middle half of each second that a folder plays, which must give no trouble.
fn seconds_of(folder: &Path, seconds: usize) -> Vec<Vec<[f32; 2]>> {
    let mut jukebox = Jukebox::open(folder, 1);
    let frames = play(&mut jukebox, seconds);
    assert_eq!(jukebox.troubles, [""; 0]);
    frames.unwrap().chunks(RATE as usize).map(|second| second[12_000..36_000].to_vec()).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn aac_alac_opus_and_aiff_play_and_go_round() {
    let source = scratch("codecs-source");
    make(&source, "sox -n -r 44100 -c 2 -b 16 tone.wav synth 1 sine 1000 sine 1500 gain -6");
    for encoding in ["aac a.m4a", "aac a.aac", "alac a.m4a", "libopus a.opus", "libopus a.ogg", "pcm_s16be a.aiff"] {
        let folder = scratch("codecs");
        make(&folder, &format!("ffmpeg -i ../codecs-source/tone.wav -c:a {encoding}"));
        for second in seconds_of(&folder, 2) {
            assert!(tone(&second, 1000)[0] > 0.4 && tone(&second, 1500)[1] > 0.4, "{encoding}");
            assert!(tone(&second, 1000)[1] < 0.05, "{encoding}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn each_surround_channel_is_heard_on_its_own_side() {
    let source = scratch("surround-source");
    let tones = "sine 1000 sine 1500 sine 2000 sine 60 sine 2500 sine 3000";
    make(&source, &format!("sox -n -r 48000 -c 6 -b 16 six.wav synth 1 {tones} gain -6"));
    for encoding in ["flac a.flac", "pcm_s24le a.wav", "alac a.m4a"] {
        let folder = scratch("surround");
        make(&folder, &format!("ffmpeg -i ../surround-source/six.wav -c:a {encoding}"));
        let second = &seconds_of(&folder, 1)[0];
        let sides = [1000, 1500, 2000, 2500, 3000].map(|hertz| tone(second, hertz).map(|level| level > 0.05));
        assert_eq!(sides, [[true, false], [false, true], [true, true], [true, false], [false, true]], "{encoding}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_tag_on_the_end_of_a_song_leaves_it_in_the_playlist() {
    for name in ["a.flac", "a.ogg", "a.mp3", "a.wav"] {
        let folder = scratch("trailers");
        make(&folder, &format!("sox -n -r 44100 -b 16 {name} synth 1 sine 1000 gain -6"));
        let tag = format!("{:\0<128}", "TAGTitle");
        write(folder.join(name), [read(folder.join(name)).unwrap(), tag.into()].concat()).unwrap();
        assert!(tone(&seconds_of(&folder, 3)[2], 1000)[0] > 0.4, "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_chained_ogg_plays_each_stream_at_its_own_rate() {
    let source = scratch("chain-source");
    make(&source, "sox -n -r 44100 -c 2 first.ogg synth 1 sine 1000 gain -6");
    make(&source, "sox -n -r 22050 -c 1 second.ogg synth 1 sine 2000 gain -6");
    let folder = scratch("chain");
    let streams = ["first.ogg", "second.ogg"].map(|name| read(source.join(name)).unwrap());
    write(folder.join("a.ogg"), streams.concat()).unwrap();
    for (second, hertz) in seconds_of(&folder, 3).iter().zip([1000, 2000, 1000]) {
        assert!(tone(second, hertz)[0] > 0.4, "{hertz}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_change_of_rate_keeps_what_can_be_heard_and_adds_no_false_tone() {
    struct Case {
        rate: u32,
        tones: [u32; 2],
        /// Where the second tone would fold to.
        alias: u32,
    }
    for Case { rate, tones: [kept, other], alias } in [
        Case { rate: 96_000, tones: [1000, 43_000], alias: 5000 },
        Case { rate: 192_000, tones: [16_000, 30_000], alias: 18_000 },
        Case { rate: 44_100, tones: [16_000, 10_000], alias: 13_900 },
        Case { rate: 8000, tones: [1000, 3000], alias: 5000 },
    ] {
        let folder = scratch("rates");
        make(&folder, &format!("sox -r {rate} -c 2 -n -b 16 a.flac synth 1 sine {kept} sine {other} gain -6"));
        let second = &seconds_of(&folder, 1)[0];
        assert_near(tone(second, kept)[0], 0.45, 0.01);
        assert!(tone(second, alias)[1] < 0.0005, "{rate}: {:?}", tone(second, alias));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn songs_are_found_in_albums_once_each_and_clutter_is_passed_over_quietly() {
    let folder = scratch("albums");
    let album = folder.join("Artist/Album");
    create_dir_all(&album).unwrap();
    create_dir_all(folder.join(".Trash")).unwrap();
    make(&album, "sox -n 01.mp3 synth 1 sine 1000 gain -6");
    for clutter in ["._01.mp3", "cover.jpg", "album.m3u", "../../.Trash/old.mp3"] {
        write(album.join(clutter), "clutter").unwrap();
    }
    for link in 0..16 {
        std::os::unix::fs::symlink(&folder, album.join(format!("loop{link}"))).unwrap();
        std::os::unix::fs::symlink(&album, folder.join(format!("again{link}"))).unwrap();
    }
    assert_eq!(Jukebox::open(&folder, 1).tracks(), 1);
    assert!(tone(&seconds_of(&folder, 2)[1], 1000)[0] > 0.4);
}

#[test]
#[cfg(target_os = "linux")]
fn what_cannot_be_played_is_named_once_with_its_remedy() {
    let folder = scratch("unplayable");
    make(&folder, "ffmpeg -f lavfi -i sine=d=1 -ac 6 six.m4a -ac 6 six.opus -ac 6 six.ogg");
    for name in ["a.wma", "b.WMA", "album.zip"] {
        write(folder.join(name), "").unwrap();
    }
    create_dir_all(folder.join("1/2/3/4/5/6/7/8/9")).unwrap();
    std::os::unix::fs::symlink("unplugged", folder.join("stick")).unwrap();
    let mut jukebox = Jukebox::open(&folder, 1);
    assert_eq!(play(&mut jukebox, 1), None);
    let expected = [
        "unplayable/a.wma and 1 more like it: the game does not read .wma files. Convert it",
        "album.zip: the game does not read .zip files. Unpack it",
        "six.m4a: the game does not play HE-AAC or surround AAC. Convert it",
        "six.opus: the game does not play surround Opus. Convert it",
        "six.ogg: the game does not play 5.1 surround Vorbis. Convert it",
        "8/9: it is over 8 folders deep. Move it up",
        "stick: it cannot be opened. Check",
    ];
    assert_eq!(jukebox.troubles.len(), expected.len(), "{:#?}", jukebox.troubles);
    for words in expected {
        assert!(jukebox.troubles.iter().any(|trouble| trouble.contains(words)), "{words}: {:#?}", jukebox.troubles);
    }
}

#[test]
fn a_listing_stops_at_its_limit_and_says_so() {
    let folder = scratch("crowded");
    for number in 0..5 {
        write(folder.join(format!("{number}.mp3")), "").unwrap();
    }
    let list = |most| beanfeast::platform::listing::list(&folder, most);
    assert_eq!(list(5).troubles, [""; 0]);
    assert_eq!(list(4).files.len(), 4);
    assert_eq!(list(4).troubles, ["Skipping some of crowded: it holds over 4 files and folders. Move some out"]);
}

#[test]
#[cfg(target_os = "linux")]
fn neither_playing_nor_changing_track_allocates() {
    if !is_alone(&[]) {
        return;
    }
    let folder = scratch("frugal-music");
    make(&folder, "ffmpeg -f lavfi -i sine=d=0.3 a.mp3 b.opus c.m4a -ar 96000 -ac 6 d.flac");
    let mut jukebox = Jukebox::open(&folder, 1);
    let mut frames = [[0.0; 2]; 800];
    let before = beanfeast::platform::heap::tally().ours;
    for _ in 0..180 {
        assert!(jukebox.play(&mut frames));
    }
    assert_eq!(beanfeast::platform::heap::tally().ours, before);
}
