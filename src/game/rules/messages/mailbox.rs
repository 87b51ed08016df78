//! Messages waiting to travel, already as bytes. Offline play sends the same bytes as a network would.

use super::envelopes::ToClient;
use crate::game::rules::base::wire::{Reader, Wire, Writer};
use crate::game::rules::show::PeerId;
use std::collections::VecDeque;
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

fn split_frame(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    match *bytes {
        [length, ref rest @ ..] if usize::from(length) < LONG_FRAME => rest.split_at_checked(length.into()),
        [low, high, ref rest @ ..] => {
            rest.split_at_checked(usize::from(low) % LONG_FRAME + usize::from(high) * LONG_FRAME)
        }
        _ => None,
    }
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
        let [sure, fleeting, once] = [(); 3].map(|()| Vec::with_capacity(USUAL_MAIL));
        Self { sure, fleeting, once, pressing: false, kind: PhantomData }
    }
}

impl<M: Message> Mailbox<M> {
    pub fn send(&mut self, message: &M) {
        self.send_with(message, |_| {});
    }

    pub fn send_with(&mut self, message: &M, rest: impl FnOnce(&mut Writer)) {
        self.pressing |= message.delivery() == Delivery::Fleeting;
        let bytes = match message.delivery() {
            Delivery::Sure => &mut self.sure,
            Delivery::Fleeting | Delivery::Idle => &mut self.fleeting,
            Delivery::Once => &mut self.once,
        };
        let start = bytes.len() + 1;
        bytes.resize(start, 0);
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
        let frames = [&self.sure, &self.fleeting, &self.once].into_iter().flat_map(|bytes| {
            let mut rest = bytes.as_slice();
            std::iter::from_fn(move || {
                let frame;
                (frame, rest) = split_frame(rest)?;
                Some(Reader::new(frame))
            })
        });
        frames.filter_map(|mut wire| Some((wire.take().ok()?, wire)))
    }

    /// Replaces its contents with what a link has received, leaving there any message that is not yet whole.
    pub fn collect(&mut self, sure: &mut Vec<u8>, fleeting: &mut Vec<u8>) {
        self.clear();
        let unfinished = std::iter::successors(Some(sure.as_slice()), |rest| Some(split_frame(rest)?.1))
            .last()
            .map_or(0, <[u8]>::len);
        self.sure.extend(sure.drain(..sure.len() - unfinished));
        self.fleeting.append(fleeting);
    }

    /// Takes all of another's messages.
    pub fn append(&mut self, other: &mut Self) {
        self.sure.append(&mut other.sure);
        self.fleeting.append(&mut other.fleeting);
        self.once.append(&mut other.once);
        self.pressing |= std::mem::take(&mut other.pressing);
    }

    pub fn clear(&mut self) {
        self.pressing = false;
        self.sure.clear();
        self.fleeting.clear();
        self.once.clear();
    }
}

/// A room's mail, by peer.
#[derive(Default)]
pub struct Outboxes(pub Vec<Mailbox<ToClient>>);

impl Outboxes {
    pub fn to(&mut self, peer: PeerId) -> &mut Mailbox<ToClient> {
        &mut self.0[peer]
    }

    pub fn broadcast(&mut self, message: &ToClient, rest: impl Fn(&mut Writer)) {
        self.0.iter_mut().for_each(|mailbox| mailbox.send_with(message, &rest));
    }
}

/// A link in memory that takes a fixed number of ticks.
pub struct DelayLine<M>(VecDeque<Mailbox<M>>);

impl<M: Message> DelayLine<M> {
    pub fn new(ticks: usize) -> Self {
        Self((0..=ticks).map(|_| Mailbox::default()).collect())
    }

    /// Takes this tick's mail, and returns the mail that arrives.
    pub fn carry(&mut self, posted: &mut Mailbox<M>) -> &Mailbox<M> {
        self.0[0].clear();
        std::mem::swap(&mut self.0[0], posted);
        self.0.rotate_left(1);
        &self.0[0]
    }
}
