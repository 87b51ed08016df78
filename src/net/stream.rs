//! The two ends of a link's stream of bytes, which travels in overlapping pieces.

use std::collections::BTreeMap;

/// How many later datagrams repeat each one's fresh bytes, if they have room.
const ECHOES: usize = 3;

pub struct Outgoing {
    /// The stream from `starts[0]` on.
    bytes: Vec<u8>,
    /// Where the last few pieces' fresh bytes began, the oldest first.
    starts: [u64; ECHOES],
    sent: u64,
}

impl Outgoing {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { bytes: Vec::with_capacity(capacity), starts: [0; ECHOES], sent: 0 }
    }

    pub fn backlog(&self) -> usize {
        self.bytes.len()
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Gives `send` the low bits of the next piece's offset, and the piece. Fresh bytes have the first claim on the
    /// `room`, and echoes take what is left.
    pub fn send_piece<T>(&mut self, room: usize, send: impl FnOnce(u32, &[u8]) -> T) -> T {
        let room = room as u64;
        let base = self.starts[0];
        let end = (base + self.bytes.len() as u64).min(self.sent + room);
        let start = base.max(end.saturating_sub(room));
        let result = send(start as u32, &self.bytes[(start - base) as usize..(end - base) as usize]);

        self.starts.rotate_left(1);
        self.starts[ECHOES - 1] = self.sent;
        self.sent = end;
        self.bytes.drain(..(self.starts[0] - base) as usize);
        result
    }
}

#[derive(Default)]
pub struct Incoming {
    received: u64,
    /// Pieces that wait for a gap before them to be filled, by their offsets.
    early: BTreeMap<u64, Vec<u8>>,
}

impl Incoming {
    pub fn early_pieces(&self) -> usize {
        self.early.len()
    }

    /// Adds to `arrived` whatever this piece brings into order. None if it claims to start before the stream does.
    pub fn receive(&mut self, offset: u32, piece: &[u8], arrived: &mut Vec<u8>) -> Option<()> {
        let ahead = offset.wrapping_sub(self.received as u32) as i32;
        let start = self.received.checked_add_signed(ahead.into())?;
        if ahead <= 0 {
            self.append(start, piece, arrived);
        } else if self.early.get(&start).is_none_or(|known| known.len() < piece.len()) {
            self.early.insert(start, piece.to_vec());
        }
        while let Some(next) = self.early.first_entry().filter(|next| *next.key() <= self.received) {
            let (start, piece) = next.remove_entry();
            self.append(start, &piece, arrived);
        }
        Some(())
    }

    fn append(&mut self, start: u64, piece: &[u8], arrived: &mut Vec<u8>) {
        let fresh = piece.get((self.received - start) as usize..).unwrap_or_default();
        arrived.extend_from_slice(fresh);
        self.received += fresh.len() as u64;
    }
}
