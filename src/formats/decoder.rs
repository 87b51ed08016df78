//! Sound files, a packet at a time. An error is the cause and its remedy, for the player to read.

use super::downmix;
use crate::platform::heap::by_library;
use std::io::ErrorKind;
use std::path::Path;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_AAC, CODEC_ID_OPUS, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::codecs::registry::CodecRegistry;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};

/// In frames. It is FLAC's limit, and the other formats' are lower.
pub const LONGEST_PACKET: usize = 1 << 16;
/// A file with this many bad packets running is given up on.
const MOST_BAD_PACKETS: usize = 64;
/// A tag on the end of a file can hide its last packet, so a file this many frames short is still whole.
const FORGIVEN_FRAMES: u64 = 1 << 14;

pub const CONVERT: &str = "Convert it to MP3 or FLAC";
pub const SILENT: &str = "it has no sound in it. Replace it or remove it";
const UNKNOWN_KIND: &str = "the kind of sound in it";
const NOT_MUSIC: &str = "it is damaged, or is not music. Replace it or remove it";
const DAMAGED: &str = "it is damaged. Replace it or remove it";
const CUT_SHORT: &str = "its end is missing. Copy it again";
const UNREADABLE: &str = "it cannot be read. Check that it is still there, and its permissions";

pub struct Decoder {
    format: Box<dyn FormatReader>,
    stream: Stream,
    samples: Vec<f32>,
}

/// A chained Ogg file has several of these, one after another.
struct Stream {
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// How many more frames the file has promised.
    frames_left: u64,
}

impl Stream {
    fn of(format: &dyn FormatReader) -> Result<Self, String> {
        let track = format.default_track(TrackType::Audio).ok_or(SILENT)?;
        let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio()).ok_or(SILENT)?;
        // symphonia 0.6 uncouples the channels of 5.1 Vorbis in the wrong order, and so jumbles them.
        if parameters.codec == CODEC_ID_VORBIS && parameters.channels.as_ref().is_some_and(|all| all.count() == 6) {
            return Err(unplayable("5.1 surround Vorbis"));
        }
        let mut codecs = CodecRegistry::new();
        symphonia::default::register_enabled_codecs(&mut codecs);
        #[cfg(feature = "voice")]
        codecs.register_audio_decoder::<symphonia_adapter_libopus::OpusDecoder>();
        let codec = codecs.make_audio_decoder(parameters, &Default::default()).map_err(|error| match error {
            Error::Unsupported(_) => unplayable(unplayable_kind(parameters)),
            _ => DAMAGED.into(),
        })?;
        Ok(Self { codec, track: track.id, frames_left: track.num_frames.unwrap_or(0) })
    }
}

fn unplayable(kind: &str) -> String {
    format!("the game does not play {kind}. {CONVERT}")
}

fn unplayable_kind(parameters: &AudioCodecParameters) -> &'static str {
    match parameters.codec {
        CODEC_ID_AAC => "HE-AAC or surround AAC",
        CODEC_ID_OPUS if cfg!(feature = "voice") => "surround Opus",
        CODEC_ID_OPUS => "Opus when it is built without voice chat",
        _ => UNKNOWN_KIND,
    }
}

impl Decoder {
    pub fn open(path: &Path) -> Result<Self, String> {
        by_library(|| Self::new(Box::new(std::fs::File::open(path).map_err(|_| UNREADABLE)?)))
    }

    pub fn of(bytes: &'static [u8]) -> Result<Self, String> {
        Self::new(Box::new(std::io::Cursor::new(bytes)))
    }

    fn new(source: Box<dyn MediaSource>) -> Result<Self, String> {
        let bytes = MediaSourceStream::new(source, Default::default());
        let probe = symphonia::default::get_probe();
        let format = probe.probe(&Default::default(), bytes, Default::default(), Default::default());
        let format = format.map_err(|error| match error {
            // Each format's reader starts its errors with its own name, and the probe's start with "core".
            Error::Unsupported(cause) if !cause.starts_with("core") => unplayable(UNKNOWN_KIND),
            _ => NOT_MUSIC.into(),
        })?;
        Ok(Self { stream: Stream::of(&*format)?, format, samples: Vec::new() })
    }

    /// Appends a packet's frames as stereo and returns their rate, or none at the end.
    pub fn read(&mut self, frames: &mut Vec<[f32; 2]>) -> Result<Option<u32>, String> {
        for _ in 0..MOST_BAD_PACKETS {
            let packet = match by_library(|| self.format.next_packet()) {
                Ok(Some(packet)) if packet.track_id == self.stream.track => packet,
                Ok(Some(_)) | Err(Error::DecodeError(_)) => continue,
                Ok(None) => return Ok(None),
                Err(Error::ResetRequired) => {
                    self.stream = by_library(|| Stream::of(&*self.format))?;
                    continue;
                }
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return if self.stream.frames_left <= FORGIVEN_FRAMES { Ok(None) } else { Err(CUT_SHORT.into()) };
                }
                Err(Error::IoError(_)) => return Err(UNREADABLE.into()),
                Err(_) => break,
            };
            let Ok(audio) = by_library(|| self.stream.codec.decode(&packet)) else { continue };
            by_library(|| audio.copy_to_vec_interleaved(&mut self.samples));
            downmix::append(&self.samples, audio.spec().channels(), frames);
            self.stream.frames_left = self.stream.frames_left.saturating_sub(audio.frames() as u64);
            return Ok(Some(audio.spec().rate()));
        }
        Err(DAMAGED.into())
    }
}
