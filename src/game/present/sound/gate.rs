//! Voice activation: a noise gate that the game's own sound, coming back from the speakers, does not open.
//!
//! Whatever the echo's delay, the microphone hears at least the quietest that the speakers have lately been, times how
//! well sound carries between them. So the least such ratio is a safe guess at that, and any gap between words shows it.

use super::mixer::RATE;

/// Blocks of what was played that may still be in the air, or in a television.
const BLOCK: usize = RATE as usize / 50;
const ECHO_BLOCKS: usize = 16;
/// A voice is this much louder than the room, and than the loudest echo that there could be.
const OVER_NOISE: f32 = 3.0;
const OVER_ECHO: f32 = 2.0;
const QUIETEST_VOICE: f32 = 0.008;
const DEAD: f32 = 1e-4;
/// Speakers quieter than this say nothing about how well sound carries.
const QUIETEST_PLAYED: f32 = 1e-3;
const LEAST_CARRY: f32 = 1e-3;
/// Each guess creeps up by this much a frame, in case the room or the volume has changed.
const CREEP: f32 = 1.002;
/// Frames that it stays open through a pause.
const HANG: u32 = 20;

pub struct Gate {
    played: [f32; ECHO_BLOCKS],
    /// Of the block being played, so far.
    block_energy: f32,
    block_frames: usize,
    /// How well sound carries from the speakers to the microphone.
    carry: f32,
    noise: f32,
    open_for: u32,
}

impl Default for Gate {
    fn default() -> Self {
        Self { played: [0.0; ECHO_BLOCKS], block_energy: 0.0, block_frames: 0, carry: 4.0, noise: 1.0, open_for: 0 }
    }
}

impl Gate {
    pub fn note_played(&mut self, frames: &[[f32; 2]]) {
        for [left, right] in frames {
            self.block_energy += (left * left + right * right) / 2.0;
            self.block_frames += 1;
            if self.block_frames == BLOCK {
                self.played.rotate_right(1);
                self.played[0] = (self.block_energy / BLOCK as f32).sqrt();
                self.block_energy = 0.0;
                self.block_frames = 0;
            }
        }
    }

    /// Takes the root mean square of each 20 ms from the microphone.
    pub fn is_open(&mut self, level: f32) -> bool {
        // A microphone that is muted or starting up says nothing about the room.
        if level < DEAD {
            self.open_for = 0;
            return false;
        }
        let quietest_played = self.played.into_iter().fold(f32::MAX, f32::min);
        let loudest_played = self.played.into_iter().fold(0.0, f32::max);
        self.noise = (self.noise * CREEP).min(level);
        if quietest_played > QUIETEST_PLAYED {
            self.carry = (self.carry * CREEP).min(level / quietest_played).max(LEAST_CARRY);
        }
        let loudest_echo = self.carry * loudest_played;
        let threshold = (self.noise * OVER_NOISE).max(loudest_echo * OVER_ECHO).max(QUIETEST_VOICE);
        self.open_for = if level > threshold { HANG } else { self.open_for.saturating_sub(1) };
        self.open_for > 0
    }
}
