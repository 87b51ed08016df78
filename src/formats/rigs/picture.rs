//! Decoding a character's PNG and JPEG textures.

use super::limits::at_most;
use super::rig::Source;
use std::error::Error;
use std::io::Cursor;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

const WIDEST: usize = 4096;
/// A few milliseconds' worth.
const PIXELS_A_STEP: usize = 1 << 18;

/// Rows from the top.
pub struct Picture {
    pub size: [usize; 2],
    channels: usize,
    samples: Vec<u8>,
    /// A large PNG takes many frames' time, so it is read a few rows at once.
    unread: Option<Box<png::Reader<Cursor<Vec<u8>>>>>,
}

fn unusable(cause: Box<dyn Error>) -> String {
    format!(
        "a texture is not a usable PNG or JPEG. Save it again as one, up to {WIDEST} pixels a side ({})",
        cause.to_string().trim()
    )
}

/// Names the formats that models use and the game does not read, by how their bytes begin.
pub(super) fn refuse_other_formats(bytes: &[u8]) -> Result<(), String> {
    let is_at = |start: usize, mark: &[u8]| bytes.get(start..).is_some_and(|rest| rest.starts_with(mark));
    let format = match bytes.first() {
        Some(b'R') if is_at(8, b"WEBP") => "WebP",
        Some(0xab) if is_at(1, b"KTX") => "KTX2 (Basis Universal)",
        Some(b'D') if is_at(0, b"DDS ") => "DDS",
        Some(0) if is_at(4, b"ftypavi") => "AVIF",
        _ => return Ok(()),
    };
    Err(format!("its textures are {format}. Export it with PNG or JPEG textures"))
}

impl Picture {
    pub fn open(source: &Source) -> Result<Self, String> {
        let bytes = source.bytes()?;
        refuse_other_formats(&bytes)?;
        let opened = if bytes.starts_with(b"\x89PNG") { Self::open_png(bytes.into()) } else { Self::open_jpeg(&bytes) };
        opened.map_err(unusable)
    }

    fn open_png(bytes: Vec<u8>) -> Result<Self, Box<dyn Error>> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let size = [reader.info().width as usize, reader.info().height as usize];
        at_most(size[0].max(size[1]), WIDEST, "pixels on a side")?;
        let channels = reader.output_color_type().0.samples();
        let length = size[0] * size[1] * channels;
        if reader.info().interlaced {
            // Its rows do not come in order.
            let mut samples = vec![0; length];
            reader.next_frame(&mut samples)?;
            return Ok(Self { size, channels, samples, unread: None });
        }
        Ok(Self { size, channels, samples: Vec::with_capacity(length), unread: Some(reader.into()) })
    }

    fn open_jpeg(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        let options = DecoderOptions::default().set_max_width(WIDEST).set_max_height(WIDEST);
        let mut decoder =
            JpegDecoder::new_with_options(Cursor::new(bytes), options.jpeg_set_out_colorspace(ColorSpace::RGB));
        let samples = decoder.decode()?;
        Ok(Self { size: decoder.dimensions().unwrap_or_default().into(), channels: 3, samples, unread: None })
    }

    /// Decodes some more, and says whether it is now whole, with at least one pixel.
    pub fn read_on(&mut self) -> Result<bool, String> {
        let pause_at = self.samples.len() + PIXELS_A_STEP * self.channels;
        while let Some(reader) = &mut self.unread {
            match reader.next_row().map_err(|cause| unusable(cause.into()))? {
                Some(row) => self.samples.extend_from_slice(row.data()),
                None => self.unread = None,
            }
            if self.samples.len() >= pause_at {
                return Ok(false);
            }
        }
        let is_whole = !self.samples.is_empty() && self.samples.len() == self.size[0] * self.size[1] * self.channels;
        if !is_whole {
            return Err(unusable("it is incomplete".into()));
        }
        Ok(true)
    }

    pub fn opacity(&self, x: usize, y: usize) -> u8 {
        let has_alpha = self.channels.is_multiple_of(2);
        if has_alpha { self.samples[(y * self.size[0] + x + 1) * self.channels - 1] } else { u8::MAX }
    }

    pub fn rgb(&self, x: usize, y: usize) -> [u8; 3] {
        let pixel = &self.samples[(y * self.size[0] + x) * self.channels..];
        if self.channels < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] }
    }
}
