//! Adds voices up into stereo, under a limiter.

use super::director::{Accompaniment, Vantage};
use super::instruments::{self, AMBIENCE_LENGTH, Ambience, Instrument};
use super::music::Theme;
use super::spoken;
use crate::game::present::cues::synth::{Sample, Synth};
use crate::game::present::cues::{Cue, Recipe, Sound, sounds};
use crate::game::present::round::Gallery;
use crate::game::present::settings::{Setting, Settings};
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
    rng: Rng,

    theme: Option<usize>,
    step: usize,
    /// Seconds until the next step, the next swell of ambience, and the end of the announcer's line.
    next_step: f32,
    next_swell: f32,
    speaking: f32,
    /// Of the effects and the music, as they glide toward what is wanted.
    levels: Vec2,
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
            rng: Rng::default(),
            theme: None,
            step: 0,
            next_step: 0.0,
            next_swell: 0.0,
            speaking: 0.0,
            levels: Vec2::ZERO,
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
        if cue.place.is_some() && nearness < 0.05 + crowd * 0.95 || crowd >= 2.0 {
            return;
        }
        let (gain, pitch) = match cue.sound {
            sound if sound.is_spoken() => (VOICE_LEVEL, 1.0),
            _ if cue.place.is_some() => (nearness * (1.0 - 0.5 * crowd), cue.pitch * self.rng.range(0.95..1.05)),
            _ => (1.0, cue.pitch),
        };
        let voice = self.voice(Patch::Effect(cue.sound), pitch, gain * cue.loudness, pan);
        if cue.sound.is_spoken() {
            self.speaking = self.samples[voice.sample].1.values.len() as f32 / self.samples[voice.sample].1.rate;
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
        self.unmade.pop().into_iter().for_each(|source| _ = self.sample(source));
        for (index, block) in out.chunks_mut(BLOCK).enumerate() {
            let speech = speech.get(index * BLOCK..).unwrap_or_default();
            self.speaking = self.speaking.max(if speech.is_empty() { 0.0 } else { 0.5 });
            self.conduct(
                block.len() as f32 / RATE as f32,
                accompaniment,
                !own_music && settings.level(Setting::Music) > 0.0,
            );
            if !own_music {
                block.fill([0.0; 2]);
            }
            let mut notes = [[0.0; 2]; BLOCK / 2];
            let mut effects = [[0.0; 2]; BLOCK / 2];
            let halved = block.len().div_ceil(2);
            play(&mut self.notes, &self.samples, &mut notes[..halved]);
            play(&mut self.effects, &self.samples, &mut effects[..halved]);
            let music =
                if accompaniment.hush { 0.0 } else { MUSIC_LEVEL * 1.0f32.lerp(DUCKED, ramp(0.0, 0.2, self.speaking)) };
            let wanted = Vec2::new(settings.level(Setting::Effects), settings.level(Setting::Music) * music);
            for (pair, (&notes, &effects)) in block.chunks_mut(2).zip(notes.iter().zip(&effects)) {
                self.levels = self.levels.lerp(wanted, GLIDE);
                let voices = Vec2::from(effects) * self.levels.x + Vec2::from(notes) * self.levels.y;
                let between = std::mem::replace(&mut self.last, voices).midpoint(voices);
                for (frame, voices) in pair.iter_mut().zip([between, voices]) {
                    *frame = (Vec2::from(*frame) * self.levels.y + voices).into();
                }
            }
            block.as_flattened_mut().iter_mut().zip(speech.as_flattened()).for_each(|(value, speech)| *value += speech);
            self.limit(block);
            // A level that only ever nears zero ends in numbers so small that they are slow.
            self.levels = self.levels.map(|level| if level < 1e-6 { 0.0 } else { level });
        }
    }

    fn limit(&mut self, block: &mut [[f32; 2]]) {
        if self.limit == 1.0 && block.as_flattened().iter().fold(true, |under, value| under & (value.abs() <= CEILING))
        {
            return;
        }
        for frame in block {
            self.limit = (self.limit + RELEASE).min(CEILING / frame[0].abs().max(frame[1].abs()).max(CEILING));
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
        self.next_step -= if with_music && !accompaniment.hush { passed } else { 0.0 };
        if self.next_step < 0.0 {
            let mut chord = [(Instrument::Hat, 0.0, 0.0); 8];
            let mut count = 0;
            self.themes[theme].play(self.step, accompaniment.lifted, |instrument, pitch, pan| {
                (chord[count], count) = ((instrument, pitch, pan), count + 1)
            });
            for &(instrument, pitch, pan) in &chord[..count] {
                let voice = self.voice(
                    Patch::Note(instrument),
                    pitch,
                    if self.step.is_multiple_of(2) { 1.0 } else { 0.8 },
                    pan,
                );
                self.notes.push(voice);
            }
            self.step += 1;
            self.next_step += self.themes[theme].step_length(accompaniment.lifted);
        }
    }

    fn sample(&mut self, source: Patch) -> usize {
        self.samples.iter().position(|(known, _)| *known == source).unwrap_or_else(|| {
            let sample = match source {
                Patch::Effect(sound) => match sound.recipe {
                    Recipe::Synthesised { length, peak, wave } => Synth::render(length, peak, wave),
                    Recipe::Spoken(ogg) => spoken::decode(ogg).expect("the announcer's files are sound"),
                },
                Patch::Note(instrument) => instruments::instrument(instrument),
                Patch::Background(ambience) => instruments::ambience(ambience),
            };
            self.samples.push((source, sample));
            self.samples.len() - 1
        })
    }

    fn voice(&mut self, source: Patch, pitch: f32, gain: f32, pan: f32) -> Voice {
        let sample = self.sample(source);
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
