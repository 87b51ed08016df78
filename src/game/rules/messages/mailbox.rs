//! Messages waiting to travel, already as bytes. Offline play sends the same bytes as a network would.

use crate::game::rules::base::wire::{Reader, Wire, Writer};
use std::marker::PhantomData;

#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    /// Must arrive, in order.
    Sure,
    /// The next one replaces it, so it goes at once and is dropped if late.
    Fleeting,
    /// Fleeting, but not worth a datagram of its own.
    Idle,
    /// In a datagram of its own, which is never sent again.
    Once,
}

pub trait Message: Wire {
    fn delivery(&self) -> Delivery;
}

/// A frame this long or longer takes a second byte to say how long.
const LONG_FRAME: usize = 128;

/// Bytes. A tick's mail seldom needs more.
const USUAL_MAIL: usize = 1024;

/// Takes the first message off the front of some bytes, if all of it is there.
fn take_frame<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, after_length) = match **bytes {
        [length, ref rest @ ..] if usize::from(length) < LONG_FRAME => (usize::from(length), rest),
        [low, high, ref rest @ ..] => (usize::from(low) % LONG_FRAME + usize::from(high) * LONG_FRAME, rest),
        _ => return None,
    };
    let (frame, rest) = after_length.split_at_checked(length)?;
    *bytes = rest;
    Some(frame)
}

/// Each message is framed by its length.
pub struct Mailbox<M> {
    pub sure: Vec<u8>,
    pub fleeting: Vec<u8>,
    pub once: Vec<u8>,
    /// Whether it holds something that should go at once.
    pub pressing: bool,
    kind: PhantomData<M>,
}

impl<M> Default for Mailbox<M> {
    fn default() -> Self {
        let buffer = || Vec::with_capacity(USUAL_MAIL);
        Self { sure: buffer(), fleeting: buffer(), once: buffer(), pressing: false, kind: PhantomData }
    }
}

impl<M: Message> Mailbox<M> {
    pub fn send(&mut self, message: &M) {
        self.send_with(message, |_| {});
    }

    /// `rest` writes what follows the message.
    pub fn send_with(&mut self, message: &M, rest: impl FnOnce(&mut Writer)) {
        self.pressing |= message.delivery() == Delivery::Fleeting;
        let bytes = match message.delivery() {
            Delivery::Sure => &mut self.sure,
            Delivery::Fleeting | Delivery::Idle => &mut self.fleeting,
            Delivery::Once => &mut self.once,
        };
        // The length goes first, but is known only afterwards.
        bytes.push(0);
        let start = bytes.len();
        let mut wire = Writer::new(bytes);
        wire.put(message);
        rest(&mut wire);
        let length = bytes.len() - start;
        bytes[start - 1] = length as u8;
        if length >= LONG_FRAME {
            bytes[start - 1] |= LONG_FRAME as u8;
            bytes.insert(start, (length / LONG_FRAME) as u8);
        }
    }

    /// Each message that can be read, with what follows it.
    pub fn read(&self) -> impl Iterator<Item = (M, Reader<'_>)> {
        let streams = [&self.sure[..], &self.fleeting[..], &self.once[..]];
        let frames = streams.into_iter().flat_map(|mut bytes| std::iter::from_fn(move || take_frame(&mut bytes)));
        frames.filter_map(|frame| {
            let mut wire = Reader::new(frame);
            let message = wire.take().ok()?;
            Some((message, wire))
        })
    }

    /// Replaces its contents with what a link has received, leaving there any message that is not yet whole.
    pub fn collect(&mut self, sure: &mut Vec<u8>, fleeting: &mut Vec<u8>) {
        self.clear();
        let mut unfinished = sure.as_slice();
        while take_frame(&mut unfinished).is_some() {}
        let whole = sure.len() - unfinished.len();
        self.sure.extend(sure.drain(..whole));
        self.fleeting.append(fleeting);
    }

    /// Takes all of another's messages.
    pub fn append(&mut self, other: &mut Self) {
        self.sure.append(&mut other.sure);
        self.fleeting.append(&mut other.fleeting);
        self.once.append(&mut other.once);
        self.pressing |= other.pressing;
        other.pressing = false;
    }

    pub fn clear(&mut self) {
        self.pressing = false;
        self.sure.clear();
        self.fleeting.clear();
        self.once.clear();
    }
}
