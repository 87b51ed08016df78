//! Speech as it travels, and how far it carries.

use crate::game::rules::base::wire::{Parsed, Reader, Wire, Writer, below};

/// Metres, in a round.
pub const EARSHOT: f32 = 30.0;
/// Heard at once by one machine.
pub const MOST_VOICES: usize = 4;
pub const LONGEST_PACKET: usize = 50;
const LENGTH_BITS: u32 = 6;

/// Twenty milliseconds of Opus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speech {
    /// Counts on through silences.
    pub number: u16,
    length: usize,
    bytes: [u8; LONGEST_PACKET],
}

impl Speech {
    /// `encode` fills the bytes, and says how many.
    pub fn new(number: u16, encode: impl FnOnce(&mut [u8]) -> usize) -> Self {
        let mut bytes = [0; LONGEST_PACKET];
        Self { number, length: encode(&mut bytes), bytes }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

impl Wire for Speech {
    fn write(&self, wire: &mut Writer) {
        wire.bits(self.number.into(), u16::BITS);
        wire.bits(self.length as u32, LENGTH_BITS);
        for byte in self.bytes() {
            wire.put(byte);
        }
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let number = wire.bits(u16::BITS)? as u16;
        let length = below(wire.bits(LENGTH_BITS)? as usize, LONGEST_PACKET + 1)?;
        let mut speech = Self::new(number, |_| length);
        for byte in &mut speech.bytes[..length] {
            *byte = wire.take()?;
        }
        Ok(speech)
    }
}
