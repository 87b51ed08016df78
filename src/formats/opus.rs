//! Speech to Opus and back, in mono.

use opus::{Application, Bitrate, Channels};

const BITS_A_SECOND: i32 = 18_000;
/// Error correction does nothing below 2, and a Pi has little to spare.
const COMPLEXITY: i32 = 3;
const EXPECTED_LOSS_PERCENT: i32 = 20;

pub struct SpeechEncoder(opus::Encoder);

impl SpeechEncoder {
    pub fn new(rate: u32) -> Self {
        Self::configured(rate).expect("these settings are valid")
    }

    fn configured(rate: u32) -> opus::Result<Self> {
        let mut encoder = opus::Encoder::new(rate, Channels::Mono, Application::Voip)?;
        encoder.set_bitrate(Bitrate::Bits(BITS_A_SECOND))?;
        // The sizes of packets would otherwise give away some of what is said.
        encoder.set_vbr(false)?;
        encoder.set_complexity(COMPLEXITY)?;
        encoder.set_inband_fec(true)?;
        encoder.set_packet_loss_perc(EXPECTED_LOSS_PERCENT)?;
        Ok(Self(encoder))
    }

    /// Returns the packet's length.
    pub fn encode(&mut self, samples: &[i16], packet: &mut [u8]) -> usize {
        self.0.encode(samples, packet).unwrap_or(0)
    }
}

pub struct SpeechDecoder(opus::Decoder);

impl SpeechDecoder {
    pub fn new(rate: u32) -> Self {
        Self(opus::Decoder::new(rate, Channels::Mono).expect("the rate is one of Opus's"))
    }

    /// With `correction` it decodes the frame before the packet's own, and with no bytes it makes one up. Junk is silent.
    pub fn decode(&mut self, packet: &[u8], correction: bool, samples: &mut [f32]) {
        let decoded = self.0.decode_float(packet, samples, correction).unwrap_or(0);
        samples[decoded..].fill(0.0);
    }
}
