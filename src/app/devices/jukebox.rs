//! Streams the player's own music folder, a packet at a time, at the mixer's rate.

use crate::formats::decoder::{CONVERT, Decoder, LONGEST_PACKET, SILENT};
use crate::formats::resampler::{CHUNK, Resampler};
use crate::game::present::sound::RATE;
use crate::game::rules::base::Rng;
use crate::platform::listing::{self, ARCHIVES, has_extension};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

const PLAYABLE: [&str; 11] = ["ogg", "oga", "opus", "mp3", "m4a", "m4b", "aac", "flac", "wav", "aif", "aiff"];
/// Music of other kinds, which the player is told about. Anything else, such as cover art, is passed over quietly.
const UNPLAYABLE: [&str; 19] = [
    "wma", "m4p", "ape", "wv", "mpc", "mp2", "ac3", "dsf", "caf", "mka", "mkv", "webm", "mp4", "mid", "midi", "mod",
    "xm", "s3m", "it",
];
/// Files and folders.
const MOST_ENTRIES: usize = 100_000;
const RATES: std::ops::RangeInclusive<u32> = 1_000..=384_000;
/// Records are mastered far louder than the built-in tunes.
const LEVEL: f32 = 0.9;
/// Files opened in one call, so that a folder full of broken or tiny ones cannot stall a frame.
const MOST_OPENINGS: usize = 4;

#[derive(Default)]
pub struct Jukebox {
    /// What the player should be told.
    pub troubles: Vec<String>,
    folder: PathBuf,
    /// The one that is playing is first.
    tracks: VecDeque<PathBuf>,
    decoder: Option<Decoder>,
    /// Whether the present track has given any sound.
    sounded: bool,
    openings_left: usize,
    /// Frames at `rate`, which wait for the resampler.
    decoded: Vec<[f32; 2]>,
    rate: u32,
    /// It is kept from one track to the next of the same rate, so that no gap is heard.
    resampler: Option<Resampler>,
    /// Frames at the mixer's rate.
    ready: VecDeque<[f32; 2]>,
}

impl Jukebox {
    pub fn open(folder: &Path, seed: u64) -> Self {
        let listing::Listing { files: mut tracks, mut troubles } = listing::list(folder, MOST_ENTRIES);
        let unplayable =
            tracks.iter().filter(|path| has_extension(path, &UNPLAYABLE) || has_extension(path, &ARCHIVES));
        troubles.extend(listing::skipping_kinds(folder, unplayable, CONVERT));
        tracks.retain(|path| has_extension(path, &PLAYABLE));
        Rng::new(seed).shuffle(&mut tracks);
        Self {
            troubles,
            folder: folder.into(),
            // A packet, and what was left of those before it.
            decoded: Vec::with_capacity(if tracks.is_empty() { 0 } else { 2 * LONGEST_PACKET }),
            ready: VecDeque::with_capacity(CHUNK),
            tracks: tracks.into(),
            ..Self::default()
        }
    }

    pub fn tracks(&self) -> usize {
        self.tracks.len()
    }

    /// Says whether there is any music, in which case `out` is filled with it.
    pub fn play(&mut self, out: &mut [[f32; 2]]) -> bool {
        self.openings_left = MOST_OPENINGS;
        for frame in out.iter_mut() {
            if self.ready.is_empty() {
                self.make_ready();
            }
            *frame = self.ready.pop_front().unwrap_or_default().map(|side| side.clamp(-1.0, 1.0) * LEVEL);
        }
        !self.tracks.is_empty()
    }

    /// Makes one chunk, unless the tracks or this call's openings run out.
    fn make_ready(&mut self) {
        while !self.tracks.is_empty() {
            if let Some(resampler) = &mut self.resampler
                && resampler.frames_wanted() <= self.decoded.len()
            {
                let taken = resampler.frames_wanted();
                let mut chunk = [[0.0; 2]; CHUNK];
                resampler.step(&self.decoded[..taken], &mut chunk);
                self.decoded.drain(..taken);
                self.ready.extend(chunk);
                return;
            }
            if self.decoder.is_none() && self.openings_left == 0 {
                return;
            }
            if let Err(cause) = self.decode() {
                self.decoder = None;
                let track = self.tracks.pop_front();
                self.troubles.extend(listing::skipping(&self.folder, track.as_slice(), &cause));
            }
        }
    }

    /// Opens the present track, reads a packet of it, or moves on from its end.
    fn decode(&mut self) -> Result<(), String> {
        let Some(decoder) = &mut self.decoder else {
            self.openings_left -= 1;
            self.sounded = false;
            self.decoder = Some(Decoder::open(&self.tracks[0])?);
            return Ok(());
        };
        let had = self.decoded.len();
        let Some(rate) = decoder.read(&mut self.decoded)? else {
            if !self.sounded {
                return Err(SILENT.into());
            }
            self.decoder = None;
            self.tracks.rotate_left(1);
            return Ok(());
        };
        if !RATES.contains(&rate) {
            self.decoded.truncate(had);
            return Err(format!("the game does not play {rate} samples a second. Convert it to 48 kHz"));
        }
        self.sounded |= self.decoded.len() > had;
        if rate != self.rate {
            // Under a chunk is left at the old rate, and it would play at the wrong pitch.
            self.decoded.drain(..had);
            self.rate = rate;
            self.resampler = Some(Resampler::new(rate, RATE));
        }
        Ok(())
    }
}
