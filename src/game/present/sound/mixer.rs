//! Adds voices up into stereo, under a limiter.

use super::director::{Accompaniment, Vantage};
use super::instruments::{self, AMBIENCE_LENGTH, Ambience, Instrument};
use super::music::{Note, Theme};
use super::spoken;
use crate::game::present::cues::synth::{Sample, Synth};
use crate::game::present::cues::{Cue, Recipe, Sound, sounds};
use crate::game::present::round::Gallery;
use crate::game::present::settings::Settings;
use crate::game::rules::base::Rng;
use crate::phys::math::{FloatExt, Vec2, ramp};

/// What televisions take, so that it is seldom converted again.
pub const RATE: u32 = 48_000;
/// Past this many, effects are left out rather than cut short, since a cut would click.
const MOST_EFFECTS: usize = 20;
/// Music sits well under the effects, and further still under anyone who speaks.
const MUSIC_LEVEL: f32 = 0.3;
const DUCKED: f32 = 0.55;
const VOICE_LEVEL: f32 = 0.65;
/// Seconds that the music stays down after voice chat, and over which it comes back up.
const DUCKED_AFTER_SPEECH: f32 = 0.5;
const DUCK_RELEASE: f32 = 0.2;
const OFFBEAT_GAIN: f32 = 0.8;
/// A level that only ever nears zero ends in numbers so small that they are slow, so under this it is zero.
const INAUDIBLE: f32 = 1e-6;
const CEILING: f32 = 0.85;
/// The share of the way that a volume changes in two frames, and how far the limiter lets go in one.
const GLIDE: f32 = 0.004;
const RELEASE: f32 = 0.00003;
/// No sample has anything above half of this, so voices are added up at half of the device's rate.
const VOICE_RATE: f32 = RATE as f32 / 2.0;
/// Frames between looks at the sequencer.
const BLOCK: usize = 192;

#[derive(Clone, Copy, PartialEq)]
enum Patch {
    Effect(Sound),
    Note(Instrument),
    Background(Ambience),
}

struct Voice {
    sample: usize,
    /// In the sample's own frames.
    position: f32,
    step: f32,
    gains: [f32; 2],
}

#[derive(Clone, Copy, Default)]
struct Levels {
    effects: f32,
    music: f32,
}

/// Sound that is not the mixer's own.
#[derive(Clone, Copy, Default)]
pub struct Guests<'a> {
    /// Whether what is being mixed into already holds the player's own music. If not, it is overwritten.
    pub own_music: bool,
    /// Voice chat, or nothing while nobody is talking.
    pub speech: &'a [[f32; 2]],
}

pub struct Mixer {
    /// One is made in each call of `mix` until all are there, and any that is needed sooner at once.
    samples: Vec<(Patch, Sample)>,
    unmade: Vec<Patch>,
    themes: Vec<Theme>,
    effects: Vec<Voice>,
    notes: Vec<Voice>,
    /// The notes of one step, kept so that mixing need not allocate.
    chord: Vec<Note>,
    rng: Rng,

    theme: Option<usize>,
    step: usize,
    /// Seconds until the next step, the next swell of ambience, and the end of the announcer's line.
    next_step: f32,
    next_swell: f32,
    speaking: f32,
    /// These glide toward what is wanted.
    levels: Levels,
    /// The last frame of the voices.
    last: Vec2,
    limit: f32,
}

impl Mixer {
    pub fn new(gallery: &Gallery) -> Self {
        let effects = sounds::ALL.iter().copied().chain(gallery.sounds()).map(Patch::Effect);
        let notes = Instrument::ALL.map(Patch::Note);
        let backgrounds = Ambience::ALL.map(Patch::Background);
        let unmade: Vec<_> = effects.chain(notes).chain(backgrounds).collect();
        Self {
            samples: Vec::with_capacity(unmade.len()),
            unmade,
            themes: Theme::all(),
            effects: Vec::with_capacity(3 * MOST_EFFECTS),
            notes: Vec::with_capacity(64),
            chord: Vec::with_capacity(8),
            rng: Rng::default(),
            theme: None,
            step: 0,
            next_step: 0.0,
            next_swell: 0.0,
            speaking: 0.0,
            levels: Levels::default(),
            last: Vec2::ZERO,
            limit: 1.0,
        }
    }

    /// A placed cue is heard as the nearest listener would hear it.
    pub fn cue(&mut self, cue: Cue, listeners: &[Vantage]) {
        let heard = cue.place.and_then(|place| {
            listeners.iter().map(|listener| listener.hears(place)).max_by(|a, b| a.0.total_cmp(&b.0))
        });
        let (nearness, pan) = heard.unwrap_or((1.0, 0.0));
        // What is heard from everywhere is news, and is never left out. The more there is going on, the less each is.
        let crowd = self.effects.len() as f32 / MOST_EFFECTS as f32;
        let is_drowned = cue.place.is_some() && nearness < 0.05 + crowd * 0.95;
        if is_drowned || crowd >= 2.0 {
            return;
        }
        let (gain, pitch) = match cue.sound {
            sound if sound.is_spoken() => (VOICE_LEVEL, 1.0),
            _ if cue.place.is_some() => (nearness * (1.0 - 0.5 * crowd), cue.pitch * self.rng.range(0.95..1.05)),
            _ => (1.0, cue.pitch),
        };
        let voice = self.voice(Patch::Effect(cue.sound), pitch, gain * cue.loudness, pan);
        if cue.sound.is_spoken() {
            let (_, line) = &self.samples[voice.sample];
            self.speaking = line.values.len() as f32 / line.rate;
        }
        self.effects.push(voice);
    }

    pub fn mix(
        &mut self,
        out: &mut [[f32; 2]],
        Guests { own_music, speech }: Guests,
        accompaniment: Accompaniment,
        settings: &Settings,
    ) {
        if let Some(patch) = self.unmade.pop() {
            self.sample(patch);
        }
        let with_music = !own_music && settings.music_gain() > 0.0;
        for (index, block) in out.chunks_mut(BLOCK).enumerate() {
            let speech = speech.get(index * BLOCK..).unwrap_or_default();
            let least_speaking = if speech.is_empty() { 0.0 } else { DUCKED_AFTER_SPEECH };
            self.speaking = self.speaking.max(least_speaking);
            self.conduct(block.len() as f32 / RATE as f32, accompaniment, with_music);
            if !own_music {
                block.fill([0.0; 2]);
            }
            self.add_voices(block, self.wanted_levels(accompaniment, settings));
            for (value, speech) in block.as_flattened_mut().iter_mut().zip(speech.as_flattened()) {
                *value += speech;
            }
            self.limit(block);
        }
    }

    fn wanted_levels(&self, accompaniment: Accompaniment, settings: &Settings) -> Levels {
        let ducking = 1.0f32.lerp(DUCKED, ramp(0.0, DUCK_RELEASE, self.speaking));
        let music = if accompaniment.hush { 0.0 } else { MUSIC_LEVEL * ducking };
        Levels { effects: settings.effects_gain(), music: settings.music_gain() * music }
    }

    /// Adds the effects and the notes to a block that holds the player's own music, or silence.
    fn add_voices(&mut self, block: &mut [[f32; 2]], wanted: Levels) {
        let mut notes = [[0.0; 2]; BLOCK / 2];
        let mut effects = [[0.0; 2]; BLOCK / 2];
        let halved = block.len().div_ceil(2);
        play(&mut self.notes, &self.samples, &mut notes[..halved]);
        play(&mut self.effects, &self.samples, &mut effects[..halved]);

        let levels = &mut self.levels;
        for (pair, (&notes, &effects)) in block.chunks_mut(2).zip(notes.iter().zip(&effects)) {
            levels.effects = levels.effects.lerp(wanted.effects, GLIDE);
            levels.music = levels.music.lerp(wanted.music, GLIDE);
            let voices = Vec2::from(effects) * levels.effects + Vec2::from(notes) * levels.music;
            let between = self.last.midpoint(voices);
            self.last = voices;
            for (frame, voices) in pair.iter_mut().zip([between, voices]) {
                *frame = (Vec2::from(*frame) * levels.music + voices).into();
            }
        }
        for level in [&mut levels.effects, &mut levels.music] {
            if *level < INAUDIBLE {
                *level = 0.0;
            }
        }
    }

    fn limit(&mut self, block: &mut [[f32; 2]]) {
        // With no early exit, many values are checked at once.
        let is_under = || block.as_flattened().iter().fold(true, |under, value| under & (value.abs() <= CEILING));
        if self.limit == 1.0 && is_under() {
            return;
        }
        for frame in block {
            let peak = frame[0].abs().max(frame[1].abs());
            self.limit = (self.limit + RELEASE).min(CEILING / peak.max(CEILING));
            *frame = frame.map(|side| side * self.limit);
        }
    }

    fn conduct(&mut self, passed: f32, accompaniment: Accompaniment, with_music: bool) {
        if self.theme.is_none_or(|theme| self.themes[theme].mood != accompaniment.mood) {
            self.theme = self.themes.iter().position(|theme| theme.mood == accompaniment.mood);
            self.step = 0;
            self.next_step = 0.0;
        }
        let Some(theme) = self.theme else { return };
        self.speaking -= passed;
        self.next_swell -= passed;
        if self.next_swell <= 0.0 {
            let pitch = self.rng.range(0.85..1.0);
            let pan = self.rng.spread(0.5);
            let voice = self.voice(Patch::Background(self.themes[theme].ambience), pitch, 1.0, pan);
            self.effects.push(voice);
            self.next_swell = AMBIENCE_LENGTH / 2.0;
        }
        if with_music && !accompaniment.hush {
            self.next_step -= passed;
        }
        if self.next_step < 0.0 {
            let gain = if self.step.is_multiple_of(2) { 1.0 } else { OFFBEAT_GAIN };
            let mut chord = std::mem::take(&mut self.chord);
            self.themes[theme].play(self.step, accompaniment.lifted, &mut chord);
            for note in chord.drain(..) {
                let voice = self.voice(Patch::Note(note.instrument), note.pitch, gain, note.pan);
                self.notes.push(voice);
            }
            self.chord = chord;
            self.step += 1;
            self.next_step += self.themes[theme].step_length(accompaniment.lifted);
        }
    }

    /// Where a patch is among the samples. It is made if it is not there yet.
    fn sample(&mut self, patch: Patch) -> usize {
        if let Some(index) = self.samples.iter().position(|(known, _)| *known == patch) {
            return index;
        }
        let sample = match patch {
            Patch::Effect(sound) => match sound.recipe {
                Recipe::Synthesised { length, peak, wave } => Synth::render(length, peak, wave),
                Recipe::Spoken(ogg) => spoken::decode(ogg).expect("the announcer's files are sound"),
            },
            Patch::Note(instrument) => instruments::instrument(instrument),
            Patch::Background(ambience) => instruments::ambience(ambience),
        };
        self.samples.push((patch, sample));
        self.samples.len() - 1
    }

    fn voice(&mut self, patch: Patch, pitch: f32, gain: f32, pan: f32) -> Voice {
        let sample = self.sample(patch);
        let step = self.samples[sample].1.rate / VOICE_RATE * pitch;
        Voice { sample, position: 0.0, step, gains: stereo(gain, pan) }
    }
}

/// The gain of each side. `pan` is from -1, on the left, to 1.
pub fn stereo(gain: f32, pan: f32) -> [f32; 2] {
    [1.0 - pan, 1.0 + pan].map(|side| gain * side.sqrt())
}

fn play(voices: &mut Vec<Voice>, samples: &[(Patch, Sample)], out: &mut [[f32; 2]]) {
    voices.retain_mut(|Voice { sample, position, step, gains }| {
        let values = &samples[*sample].1.values;
        // Sixteen bits of fraction, so that the loop has no conversion from floats in it.
        let ahead = &values[(*position as usize).min(values.len())..];
        let stride = (*step * 65536.0) as usize;
        let mut at = (position.fract() * 65536.0) as usize;
        for frame in out.iter_mut() {
            let Some(&[before, after]) = ahead.get(at >> 16..(at >> 16) + 2) else { return false };
            let value = before + (after - before) * f32::from(at as u16) * (1.0 / 65536.0);
            *frame = [frame[0] + value * gains[0], frame[1] + value * gains[1]];
            at += stride;
        }
        *position = position.trunc() + at as f32 / 65536.0;
        true
    });
}
