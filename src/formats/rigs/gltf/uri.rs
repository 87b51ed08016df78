//! The two kinds of address that a glTF file may use: its own data, and a file in its folder.

use crate::formats::rigs::folder::{self, Home};
use crate::formats::rigs::limits::damaged;
use crate::formats::rigs::rig::Source;
use std::path::{Component, Path};

pub(super) fn resolve(uri: &str, home: &Home) -> Result<Source, String> {
    if let Some(data) = uri.strip_prefix("data:") {
        let Some((_media_type, digits)) = data.split_once(";base64,") else { return Err(damaged("embedded data")) };
        let bytes = from_base64(digits).ok_or_else(|| damaged("embedded data"))?;
        return Ok(Source::Embedded(bytes));
    }
    // Some exporters on Windows write backslashes.
    let name = unescape(uri).replace('\\', "/");
    let path = Path::new(&name);
    let is_absolute = path.components().any(|step| matches!(step, Component::Prefix(_) | Component::RootDir));
    let is_url = name.contains("://");
    // Refused unseen, since merely looking up a path can reach the network on Windows.
    if is_absolute || is_url {
        return Err(folder::outside(path));
    }
    home.find(path).map(Source::File)
}

/// Turns each `%20` and the like into its byte. Any other `%` stays.
pub(super) fn unescape(uri: &str) -> String {
    let mut pieces = uri.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let escape = piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok());
        if let Some(byte) = escape {
            bytes.push(byte);
            bytes.extend(piece[2..].bytes());
        } else {
            bytes.push(b'%');
            bytes.extend(piece.bytes());
        }
    }
    String::from_utf8_lossy(&bytes).into()
}

fn from_base64(digits: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(digits.len());
    let mut pending = 0u32;
    let mut pending_bits = 0;
    for digit in digits.trim_end_matches('=').bytes() {
        let value = match digit {
            b'A'..=b'Z' => digit - b'A',
            b'a'..=b'z' => digit - b'a' + 26,
            b'0'..=b'9' => digit - b'0' + 52,
            b'+' => 62,
            b'/' => 63,
            _ => return None,
        };
        pending = pending << 6 | u32::from(value);
        pending_bits += 6;
        if pending_bits >= 8 {
            pending_bits -= 8;
            bytes.push((pending >> pending_bits) as u8);
        }
    }
    Some(bytes)
}
