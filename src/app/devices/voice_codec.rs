//! Voice chat between samples and packets, with no device of its own.

use crate::app::couch::Couch;
use crate::formats::opus::{SpeechDecoder, SpeechEncoder};
use crate::game::present::sound::jitter::{FRAME, FrameSource, Jitter, SPEECH_RATE};
use crate::game::present::sound::{Gate, Vantage, place_voice, stereo};
use crate::game::rules::base::BeanId;
use crate::game::rules::client::Client;
use crate::game::rules::messages::ToRoom;
use crate::game::rules::messages::speech::{MOST_VOICES, Speech};
use crate::game::ui::Talk;

/// People speak more softly than the effects sound.
const BOOST: f32 = 1.6;
/// The share of the way that a voice's gains move to their new place in a sample.
const GLIDE: f32 = 0.003;
/// The microphone's meter is full at a quarter of full scale, and keeps this share of its height in a frame.
const METER_GAIN: f32 = 4.0;
const METER_DECAY: f32 = 0.92;

struct Talker {
    seat: BeanId,
    jitter: Jitter,
    decoder: SpeechDecoder,
    gains: [f32; 2],
}

#[derive(Default)]
pub struct VoiceCodec {
    pub gate: Gate,
    /// Made when it is first needed.
    encoder: Option<SpeechEncoder>,
    /// From the microphone, until there is a whole frame.
    heard: Vec<i16>,
    frame_number: u16,
    talkers: Vec<Talker>,
    mono: Vec<f32>,
    mixed: Vec<[f32; 2]>,
}

impl VoiceCodec {
    /// Takes what the microphone has heard, and sends as much of it as may be sent.
    pub fn speak(&mut self, samples: &[i16], couch: &mut Couch, client: &mut Client) {
        self.heard.extend_from_slice(samples);
        for frame in self.heard.chunks_exact(FRAME) {
            let level = root_mean_square(frame);
            let is_voice = self.gate.is_open(level);
            let fading = couch.chat.level.unwrap_or(0.0) * METER_DECAY;
            couch.chat.level = Some((level * METER_GAIN).sqrt().max(fading));
            self.frame_number = self.frame_number.wrapping_add(1);
            let player = match couch.talk() {
                Talk::Held(player) => player,
                Talk::WhenHeard(player) if is_voice => player,
                _ => continue,
            };
            let encoder = self.encoder.get_or_insert_with(|| SpeechEncoder::new(SPEECH_RATE));
            let speech = Speech::new(self.frame_number, |packet| encoder.encode(frame, packet));
            client.outbox.send(&ToRoom::Speak { player, speech });
            couch.chat.note_sent();
        }
        self.heard.drain(..self.heard.len() / FRAME * FRAME);
    }

    /// So many frames of everyone else's voices, or none if nobody is talking.
    pub fn play(
        &mut self,
        frames: usize,
        couch: &mut Couch,
        client: &mut Client,
        listeners: &[Vantage],
    ) -> &[[f32; 2]] {
        for (seat, speech) in client.voices.drain(..) {
            if let Some(talker) = self.talker(seat) {
                talker.jitter.push(speech);
            }
        }
        self.mixed.clear();
        for Talker { seat, jitter, decoder, gains } in &mut self.talkers {
            if !jitter.is_playing() {
                continue;
            }
            self.mono.resize(frames, 0.0);
            jitter.play(&mut self.mono, |source, frame| match source {
                FrameSource::Packet(packet) => decoder.decode(packet, false, frame),
                FrameSource::Successor(packet) => decoder.decode(packet, true, frame),
                FrameSource::Nothing => decoder.decode(&[], false, frame),
            });
            let (loudness, pan) = place_voice(client, *seat, listeners);
            if loudness == 0.0 || *seat >= client.show().members.len() || couch.chat.is_muted(client, *seat) {
                *gains = [0.0; 2];
                continue;
            }
            couch.chat.note_heard(*seat);
            let wanted = stereo(loudness * BOOST * couch.prefs.settings.voice_gain(), pan);
            self.mixed.resize(frames, [0.0; 2]);
            for (frame, value) in self.mixed.iter_mut().zip(&self.mono) {
                *gains = [0, 1].map(|side| gains[side] + (wanted[side] - gains[side]) * GLIDE);
                *frame = [0, 1].map(|side| frame[side] + value.clamp(-1.0, 1.0) * gains[side]);
            }
        }
        &self.mixed
    }

    /// A newcomer takes the place of one who has stopped.
    fn talker(&mut self, seat: BeanId) -> Option<&mut Talker> {
        if self.talkers.iter().all(|talker| talker.seat != seat) {
            if self.talkers.len() == MOST_VOICES {
                let stopped = self.talkers.iter().position(|talker| !talker.jitter.is_playing())?;
                self.talkers.swap_remove(stopped);
            }
            self.talkers.push(Talker {
                seat,
                jitter: Jitter::default(),
                decoder: SpeechDecoder::new(SPEECH_RATE),
                gains: [0.0; 2],
            });
        }
        self.talkers.iter_mut().find(|talker| talker.seat == seat)
    }
}

/// As a share of full scale.
fn root_mean_square(frame: &[i16]) -> f32 {
    let energy: f32 = frame.iter().map(|&sample| f32::from(sample) * f32::from(sample)).sum();
    (energy / FRAME as f32).sqrt() / f32::from(i16::MAX)
}
