//! The mixer.

use crate::rig::*;
use beanfeast::game::present::cues::{Sound, sounds};
use beanfeast::game::present::settings::{Percent, Settings};
use beanfeast::game::present::sound::{Accompaniment, Director, Mixer, RATE, Vantage};
use beanfeast::game::rules::show::{Difficulty, Phase};
use beanfeast::gfx::{Camera, Rect};
use beanfeast::minigames::catalogue;
use beanfeast::phys::math::{Vec3, vec3};

const SILENCE: Accompaniment = Accompaniment { mood: "", lifted: false, hush: false };
const STAGE: Accompaniment = Accompaniment { mood: "stage", ..SILENCE };

/// Looking along +z at a point, so that +x is on its left.
fn listener(at: Vec3) -> Vantage {
    Vantage::of(&Camera::new(Rect::new(0.0, 0.0, 16.0, 9.0), at + vec3(0.0, 1.5, -5.3), at, 1.0))
}

fn mix(mixer: &mut Mixer, seconds: f32, accompaniment: Accompaniment, settings: &Settings) -> Vec<[f32; 2]> {
    let mut frames = vec![[0.0; 2]; (seconds * RATE as f32) as usize];
    mixer.mix(&mut frames, Default::default(), accompaniment, settings);
    frames
}

fn loudness(frames: &[[f32; 2]]) -> [f32; 2] {
    [0, 1].map(|side| (frames.iter().map(|frame| frame[side] * frame[side]).sum::<f32>() / frames.len() as f32).sqrt())
}

fn thud_from(place: Vec3, listeners: &[Vantage], accompaniment: Accompaniment, settings: &Settings) -> Vec<[f32; 2]> {
    let mut mixer = Mixer::new(&beanfeast::minigames::catalogue().gallery);
    mix(&mut mixer, 0.2, accompaniment, settings);
    mixer.cue(sounds::THUD.at(place), listeners);
    mix(&mut mixer, 0.3, accompaniment, settings)
}

#[test]
fn a_sound_on_the_left_is_louder_on_the_left_of_the_nearest_camera_and_fades_with_distance() {
    let cameras = [listener(Vec3::ZERO), listener(vec3(40.0, 0.0, 0.0))];
    let heard = |x: f32| loudness(&thud_from(vec3(x, 0.0, 0.0), &cameras, SILENCE, &Settings::default()));
    let [left, right] = heard(4.0);
    let [far_left, _] = heard(12.0);
    assert!(left > 2.0 * right && far_left < left / 2.0 && far_left > 0.0);
    assert!(heard(-4.0)[1] > 2.0 * heard(-4.0)[0] && heard(36.0)[1] > 2.0 * heard(36.0)[0]);
}

#[test]
fn muting_the_music_leaves_the_effects_and_each_volume_works_alone() {
    let heard = |accompaniment, change: fn(&mut Settings)| {
        let mut settings = Settings::default();
        change(&mut settings);
        loudness(&thud_from(Vec3::ZERO, &[listener(Vec3::ZERO)], accompaniment, &settings))[0]
    };
    let thud = heard(SILENCE, |_| {});
    assert_near(heard(STAGE, |settings| settings.play_music = false), thud, thud * 0.1);
    let neither = heard(STAGE, |settings| {
        settings.play_music = false;
        settings.effects_volume = Percent(0.0);
    });
    assert_eq!(neither, 0.0);
    let music = heard(STAGE, |settings| settings.effects_volume = Percent(0.0));
    assert!(music > 0.01 && music < thud / 2.0, "{music} under {thud}");
    assert_near(heard(SILENCE, |settings| settings.volume = Percent(50.0)), thud / 4.0, thud * 0.01);
}

fn every_sound() -> Vec<Sound> {
    sounds::ALL.iter().copied().chain(catalogue().gallery.sounds()).collect()
}

#[test]
fn every_sound_has_a_name_of_its_own_and_is_heard() {
    let all = every_sound();
    for sound in &all {
        assert_eq!(all.iter().filter(|other| other.name == sound.name).count(), 1, "{}", sound.name);
        let mut mixer = Mixer::new(&catalogue().gallery);
        mix(&mut mixer, 0.1, SILENCE, &Settings::default());
        mixer.cue(sound.everywhere(), &[]);
        let [left, _] = loudness(&mix(&mut mixer, 0.4, SILENCE, &Settings::default()));
        assert!(left > if sound.is_spoken() { 0.04 } else { 0.003 }, "{}: {left}", sound.name);
    }
}

#[test]
fn every_game_with_32_beans_stays_under_the_ceiling_and_never_falls_silent() {
    let declared = every_sound();
    for entry in catalogue().games.iter() {
        let mut party = party_of(&catalogue().games, 1, one_game(entry.info.id, 31), &[0]);
        party.client_mut().autopilot = Some(Difficulty::Hard);
        let gallery = catalogue().gallery;
        let mut director = Director::default();
        let mut mixer = Mixer::new(&beanfeast::minigames::catalogue().gallery);
        let mut second = Vec::new();
        let mut hushed = false;
        while party.now < 60 * 30 && party.client().phase() != Phase::Results {
            party.tick();
            director.tick(party.client(), &gallery);
            let ears = [listener(party.client().round().unwrap().moment().bodies.beans.position[0])];
            for cue in director.ear.cues.drain(..) {
                assert!(declared.contains(&cue.sound), "{} is not in the game's SOUNDS", cue.sound.name);
                mixer.cue(cue, &ears);
            }
            hushed |= director.accompaniment.hush;
            second.extend(mix(&mut mixer, 1.0 / 60.0, director.accompaniment, &Settings::default()));
            if party.now % 60 == 0 {
                assert!(second.as_flattened().iter().all(|value| value.abs() <= 0.851), "{}", entry.info.id);
                assert!(loudness(&std::mem::take(&mut second))[0] > 0.004, "{} at {}", entry.info.id, party.now);
            }
        }
        assert_eq!(hushed, entry.info.id == "red_light");
        assert!(include_str!("../../data/music.ron").contains(&format!("mood: \"{}\"", entry.info.mood)));
    }
}
