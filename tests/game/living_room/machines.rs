//! Displays and sound devices.
#![cfg(target_os = "linux")]

use crate::couch::Running;
use crate::rig::*;
use beanfeast::app::pacing::{FramePacer, LONGEST_GAP, LONGEST_GAP_ONLINE, Metronome};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

#[test]
fn any_display_rate_gives_sixty_even_ticks_a_second_and_the_loop_always_rests() {
    for hertz in [30, 50, 60, 144, 240] {
        check_ten_seconds_at(hertz, true);
        check_ten_seconds_at(hertz, false);
    }
}

fn check_ten_seconds_at(hertz: u32, vsync: bool) {
    let frame_time = Duration::from_secs(1) / hertz;
    let work = Duration::from_micros(500);
    let mut metronome = Metronome::default();
    let mut pacer = FramePacer::default();
    let mut now = Duration::ZERO;
    let mut ticks = 0;
    let mut frames = 0;
    while now < Duration::from_secs(10) {
        metronome.advance_to(now, 1.0, LONGEST_GAP);
        ticks += std::iter::from_fn(|| metronome.beat()).count();
        assert_near((ticks as f32 + metronome.blend()) / 60.0, now.as_secs_f32(), 1e-3);
        now += work;
        if vsync {
            now = frame_time * now.div_duration_f64(frame_time).ceil() as u32;
        }
        now = now.max(pacer.next_frame(now, frame_time));
        frames += 1;
    }
    assert_near(frames as f32, hertz as f32 * 10.0, hertz as f32 * if vsync { 0.04 } else { 0.15 });
}

#[test]
fn after_a_stall_it_wakes_paused_with_no_burst_of_catching_up() {
    let folder = scratch("stall");
    let arguments = "--headless --players 1 --data-dir . --report report.json --quit-after 5";
    let mut game = Running(beanfeast(arguments).current_dir(&folder).spawn().unwrap());
    succeed(Command::new("sh").arg("-c").arg(format!("sleep 1; kill -STOP {0}; sleep 3; kill -CONT {0}", game.0.id())));
    assert!(game.0.wait().unwrap().success());
    let report = parse_report(std::fs::read(folder.join("report.json")).unwrap());
    assert!(report.now.paused && report.ticks < 150, "{}", report.ticks);
}

#[test]
fn with_no_sound_device_it_plays_on_says_so_once_and_picks_one_up_later() {
    let folder = scratch("speaker");
    let mut command = beanfeast("--size 64x64 --quality low --data-dir . --quit-after 9");
    command.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", "later/out.raw").current_dir(&folder);
    let mut game = Running(command.stderr(Stdio::piped()).spawn().unwrap());
    let log = BufReader::new(game.0.stderr.take().unwrap());
    let mut complaints = log.lines().map(Result::unwrap).filter(|line| line.contains("no sound"));
    assert!(complaints.next().is_some());
    std::thread::sleep(Duration::from_secs(4));
    std::fs::create_dir(folder.join("later")).unwrap();
    assert!(complaints.next().is_none());
    assert!(game.0.wait().unwrap().success());
    assert!(std::fs::read(folder.join("later/out.raw")).unwrap().iter().any(|&byte| byte != 0));

    // Every write to this fails, which SDL takes for the device having gone.
    let lost = succeed(
        beanfeast("--size 64x64 --quality low --data-dir . --quit-after 4")
            .current_dir(&folder)
            .env("SDL_AUDIODRIVER", "disk")
            .env("SDL_DISKAUDIOFILE", "/dev/full"),
    );
    assert_eq!(String::from_utf8_lossy(&lost.stderr).matches("no sound (it was unplugged)").count(), 1);
}

#[test]
fn with_no_usable_gl_it_exits_1_with_the_remedy_and_doctor_says_so_too() {
    let run = |arguments, driver| {
        beanfeast(arguments).env("SDL_VIDEODRIVER", driver).current_dir(scratch("no-gl")).output().unwrap()
    };
    let game = run("--data-dir . --quit-after 0", "dummy");
    assert_eq!(game.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&game.stderr).contains("install the graphics driver"));

    let doctor = run("doctor --data-dir .", "dummy");
    assert_eq!(doctor.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&doctor.stdout).contains("FAULT Display"));

    let well = run("doctor --data-dir .", "offscreen");
    assert!(well.status.success());
    for topic in ["Display", "OpenGL ES", "Pad", "Sound", "Folder"] {
        assert!(String::from_utf8_lossy(&well.stdout).contains(topic), "{topic}");
    }
}

#[test]
fn online_a_desktop_that_allows_one_frame_a_second_loses_the_party_no_time() {
    let mut metronome = Metronome::default();
    let mut ticks = 0;
    for second in 1..=10 {
        metronome.advance_to(Duration::from_secs(second), 1.0, LONGEST_GAP_ONLINE);
        ticks += std::iter::from_fn(|| metronome.beat()).count();
    }
    assert_eq!(ticks, 600);
}
