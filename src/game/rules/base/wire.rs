//! Values as bits. Reading never panics, and never allocates more than a stated bound.

use crate::phys::math::{TAU, Vec2, Vec3};

/// The bits were cut short, or held something impossible.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Malformed;

pub type Parsed<T> = Result<T, Malformed>;

/// The longest list and the longest text, in bytes, that a message may carry.
const MAX_LENGTH: usize = 64;
/// Of a number that travels within a declared range: a 2,048th of it either way.
const RANGED_BITS: u32 = 12;

#[diagnostic::on_unimplemented(note = "in `wire!`, an `f32` or a vector needs its range: `offset within 10.0`")]
pub trait Wire: Sized {
    fn write(&self, wire: &mut Writer);
    fn read(wire: &mut Reader) -> Parsed<Self>;
}

/// What is made of `f32`s, and so can travel only within a declared range.
pub trait Measured: Default + Copy {
    fn parts(&mut self) -> &mut [f32];
}

/// A signed fixed-point number. No pattern of its bits is a NaN or out of range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    step: f32,
    bits: u32,
}

impl Scale {
    pub const fn new(limit: f32, bits: u32) -> Self {
        Self { step: limit / (1 << (bits - 1)) as f32, bits }
    }

    /// What zero is written as.
    fn middle(self) -> i32 {
        1 << (self.bits - 1)
    }
}

pub struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    /// Bits still free in the last byte.
    spare: u32,
}

impl<'a> Writer<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes, spare: 0 }
    }

    /// The lowest `count` bits of a value.
    pub fn bits(&mut self, value: u32, count: u32) {
        let mut value = u64::from(value) & lowest_bits(count);
        if let Some(last) = self.bytes.last_mut()
            && self.spare > 0
        {
            *last |= (value << (8 - self.spare)) as u8;
            value >>= self.spare;
        }
        let new_bytes = count.saturating_sub(self.spare).div_ceil(8);
        self.bytes.extend_from_slice(&value.to_le_bytes()[..new_bytes as usize]);
        self.spare = self.spare + new_bytes * 8 - count;
    }

    pub fn put<T: Wire>(&mut self, value: &T) {
        value.write(self);
    }

    /// A value past its limit is a mistake in the rules. Tests and debug builds stop at it; others send the limit.
    pub fn put_within<T: Measured>(&mut self, value: &T, limit: f32, name: &str) {
        for &part in value.clone().parts().iter() {
            debug_assert!(part.abs() <= limit, "`{name}` is {part}, but was declared within {limit}");
            self.fixed(part, Scale::new(limit, RANGED_BITS));
        }
    }

    /// Clamps it to the scale.
    pub fn fixed(&mut self, value: f32, scale: Scale) {
        let steps = (value / scale.step).round() as i32;
        let steps = steps.clamp(-scale.middle(), scale.middle() - 1);
        self.bits((steps + scale.middle()) as u32, scale.bits);
    }

    pub fn angle(&mut self, angle: f32, bits: u32) {
        let steps = (angle / TAU * (1 << bits) as f32).round() as i32;
        self.bits(steps as u32, bits);
    }
}

#[derive(Clone)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    /// In bits.
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn bits(&mut self, count: u32) -> Parsed<u32> {
        let end = self.position + count as usize;
        let bytes = self.bytes.get(self.position / 8..end.div_ceil(8)).ok_or(Malformed)?;
        let mut word = 0;
        for &byte in bytes.iter().rev() {
            word = word << 8 | u64::from(byte);
        }
        word >>= self.position % 8;
        self.position = end;
        Ok((word & lowest_bits(count)) as u32)
    }

    pub fn take<T: Wire>(&mut self) -> Parsed<T> {
        T::read(self)
    }

    pub fn take_within<T: Measured>(&mut self, limit: f32) -> Parsed<T> {
        let mut value = T::default();
        for part in value.parts() {
            *part = self.fixed(Scale::new(limit, RANGED_BITS))?;
        }
        Ok(value)
    }

    pub fn fixed(&mut self, scale: Scale) -> Parsed<f32> {
        let steps = self.bits(scale.bits)? as i32 - scale.middle();
        Ok(steps as f32 * scale.step)
    }

    pub fn angle(&mut self, bits: u32) -> Parsed<f32> {
        Ok(self.bits(bits)? as f32 / (1 << bits) as f32 * TAU)
    }
}

fn lowest_bits(count: u32) -> u64 {
    (1 << count) - 1
}

pub fn below<T: PartialOrd + Default>(value: T, limit: T) -> Parsed<T> {
    if T::default() <= value && value < limit { Ok(value) } else { Err(Malformed) }
}

pub fn encode(value: &impl Wire) -> Vec<u8> {
    let mut bytes = Vec::new();
    Writer::new(&mut bytes).put(value);
    bytes
}

pub fn decode<T: Wire>(bytes: &[u8]) -> Parsed<T> {
    Reader::new(bytes).take()
}

impl Measured for f32 {
    fn parts(&mut self) -> &mut [f32] {
        std::slice::from_mut(self)
    }
}

impl Measured for Vec2 {
    fn parts(&mut self) -> &mut [f32] {
        self.as_mut()
    }
}

impl Measured for Vec3 {
    fn parts(&mut self) -> &mut [f32] {
        self.as_mut()
    }
}

/// For a minigame with no events of its own.
impl Wire for () {
    fn write(&self, _: &mut Writer) {}

    fn read(_: &mut Reader) -> Parsed<Self> {
        Ok(())
    }
}

impl Wire for bool {
    fn write(&self, wire: &mut Writer) {
        wire.bits(u32::from(*self), 1);
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        Ok(wire.bits(1)? == 1)
    }
}

impl Wire for u8 {
    fn write(&self, wire: &mut Writer) {
        wire.bits(u32::from(*self), u8::BITS);
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        Ok(wire.bits(u8::BITS)? as u8)
    }
}

/// In groups of five bits, each with a sixth that says whether more follow, so that small numbers cost little.
impl Wire for u32 {
    fn write(&self, wire: &mut Writer) {
        let mut rest = *self;
        while rest >= MORE_FOLLOWS {
            wire.bits(rest | MORE_FOLLOWS, GROUP_BITS + 1);
            rest >>= GROUP_BITS;
        }
        wire.bits(rest, GROUP_BITS + 1);
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let mut value = 0;
        for shift in (0..u32::BITS).step_by(GROUP_BITS as usize) {
            let group = wire.bits(GROUP_BITS + 1)?;
            value |= (group % MORE_FOLLOWS) << shift;
            if group < MORE_FOLLOWS {
                return Ok(value);
            }
        }
        Err(Malformed)
    }
}

const GROUP_BITS: u32 = 5;
const MORE_FOLLOWS: u32 = 1 << GROUP_BITS;

impl Wire for usize {
    fn write(&self, wire: &mut Writer) {
        wire.put(&(*self as u32));
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        Ok(wire.take::<u32>()? as usize)
    }
}

/// Counted 0, -1, 1, -2, 2 and so on, so that small numbers of either sign cost little.
impl Wire for i32 {
    fn write(&self, wire: &mut Writer) {
        let zigzag = (self << 1) ^ (self >> 31);
        wire.put(&(zigzag as u32));
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let zigzag: u32 = wire.take()?;
        let half = (zigzag / 2) as i32;
        Ok(if zigzag.is_multiple_of(2) { half } else { !half })
    }
}

impl Wire for u64 {
    fn write(&self, wire: &mut Writer) {
        wire.bits(*self as u32, u32::BITS);
        wire.bits((self >> u32::BITS) as u32, u32::BITS);
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let low = u64::from(wire.bits(u32::BITS)?);
        let high = u64::from(wire.bits(u32::BITS)?);
        Ok(high << u32::BITS | low)
    }
}

impl<T: Wire> Wire for Box<T> {
    fn write(&self, wire: &mut Writer) {
        wire.put(&**self);
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        wire.take().map(Box::new)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self, wire: &mut Writer) {
        wire.put(&self.is_some());
        if let Some(value) = self {
            wire.put(value);
        }
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let is_some: bool = wire.take()?;
        if is_some { wire.take().map(Some) } else { Ok(None) }
    }
}

impl<T: Wire + Default + Copy, const N: usize> Wire for [T; N] {
    fn write(&self, wire: &mut Writer) {
        for item in self {
            wire.put(item);
        }
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = wire.take()?;
        }
        Ok(items)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, wire: &mut Writer) {
        wire.put(&self.len());
        for item in self {
            wire.put(item);
        }
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let length: usize = below(wire.take()?, MAX_LENGTH + 1)?;
        (0..length).map(|_| wire.take()).collect()
    }
}

impl Wire for String {
    fn write(&self, wire: &mut Writer) {
        wire.put(&self.as_bytes().to_vec());
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        String::from_utf8(wire.take()?).map_err(|_| Malformed)
    }
}
