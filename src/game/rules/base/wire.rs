//! Values as bits. Reading never panics, and never allocates more than a stated bound.

use crate::phys::math::{TAU, Vec2};

/// The bits were cut short, or held something impossible.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Malformed;

pub type Parsed<T> = Result<T, Malformed>;

/// The longest list and the longest text, in bytes, that a message may carry.
const MAX_LENGTH: usize = 64;

pub struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    /// Bits still free in the last byte.
    spare: u32,
}

impl<'a> Writer<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes, spare: 0 }
    }

    pub fn bits(&mut self, value: u32, count: u32) {
        let mut value = u64::from(value) & ((1 << count) - 1);
        if let Some(last) = self.bytes.last_mut().filter(|_| self.spare > 0) {
            *last |= (value << (8 - self.spare)) as u8;
            value >>= self.spare;
        }
        let fresh = count.saturating_sub(self.spare).div_ceil(8);
        self.bytes.extend_from_slice(&value.to_le_bytes()[..fresh as usize]);
        self.spare = self.spare + fresh * 8 - count;
    }

    pub fn put<T: Wire>(&mut self, value: &T) {
        value.write(self);
    }

    pub fn fixed(&mut self, value: f32, scale: Scale) {
        let half = 1 << (scale.bits - 1);
        self.bits((((value / scale.step).round() as i32).clamp(-half, half - 1) + half) as u32, scale.bits);
    }

    pub fn angle(&mut self, angle: f32, bits: u32) {
        self.bits((angle / TAU * (1 << bits) as f32).round() as i32 as u32, bits);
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
        let span = self.bytes.get(self.position / 8..end.div_ceil(8)).ok_or(Malformed)?;
        let word = span.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)) >> (self.position % 8);
        self.position = end;
        Ok((word & ((1 << count) - 1)) as u32)
    }

    pub fn take<T: Wire>(&mut self) -> Parsed<T> {
        T::read(self)
    }

    pub fn fixed(&mut self, scale: Scale) -> Parsed<f32> {
        Ok((self.bits(scale.bits)? as i32 - (1 << (scale.bits - 1))) as f32 * scale.step)
    }

    pub fn angle(&mut self, bits: u32) -> Parsed<f32> {
        Ok(self.bits(bits)? as f32 / (1 << bits) as f32 * TAU)
    }
}

/// A signed fixed-point number. No pattern of its bits is a NaN or out of range.
#[derive(Clone, Copy)]
pub struct Scale {
    step: f32,
    bits: u32,
}

impl Scale {
    pub const fn new(limit: f32, bits: u32) -> Self {
        Self { step: limit / (1 << (bits - 1)) as f32, bits }
    }
}

pub trait Wire: Sized {
    fn write(&self, wire: &mut Writer);
    fn read(wire: &mut Reader) -> Parsed<Self>;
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

/// Implements [`Wire`] for a struct or an enum, given its fields in the order that they travel.
/// A field written `index < LIMIT` is refused unless it is below that.
#[macro_export]
macro_rules! wire {
    (struct $name:ident { $($field:ident $(< $limit:expr)?),* $(,)? }) => {
        const _: () = {
            use $crate::game::rules::base::wire::{Parsed, Reader, Wire, Writer};
            impl Wire for $name {
                fn write(&self, wire: &mut Writer) {
                    $(wire.put(&self.$field);)*
                }
                fn read(wire: &mut Reader) -> Parsed<Self> {
                    Ok(Self { $($field: wire.take()$(.and_then(|value| $crate::game::rules::base::wire::below(value, $limit)))??),* })
                }
            }
        };
    };
    (enum $name:ident $(<$generic:ident>)? { $($variant:ident $({ $($field:ident $(< $limit:expr)?),* })?),* $(,)? }) => {
        const _: () = {
            use $crate::game::rules::base::wire::{Malformed, Parsed, Reader, Wire, Writer};
            enum Tag { $($variant),* }
            const BITS: u32 = [$(Tag::$variant),*].len().next_power_of_two().ilog2();
            impl $(<$generic: Wire>)? Wire for $name $(<$generic>)? {
                fn write(&self, wire: &mut Writer) {
                    match self {
                        $(Self::$variant $({ $($field),* })? => {
                            wire.bits(Tag::$variant as u32, BITS);
                            $($(wire.put($field);)*)?
                        })*
                    }
                }
                fn read(wire: &mut Reader) -> Parsed<Self> {
                    let tag = wire.bits(BITS)?;
                    $(if tag == Tag::$variant as u32 {
                        return Ok(Self::$variant $({ $($field: wire.take()$(.and_then(|value| $crate::game::rules::base::wire::below(value, $limit)))??),* })?);
                    })*
                    Err(Malformed)
                }
            }
        };
    };
}

/// Implements [`Wire`] from two closures' worth of code.
macro_rules! primitive {
    ($($type:ty: |$value:pat_param, $writer:pat_param| $write:expr, |$reader:pat_param| $read:expr;)*) => {$(
        impl Wire for $type {
            fn write(&self, $writer: &mut Writer) {
                let $value = *self;
                $write;
            }
            fn read($reader: &mut Reader) -> Parsed<Self> {
                Ok($read)
            }
        }
    )*};
}

/// Enough for any offset or speed that one bean hands another.
const MODEST: Scale = Scale::new(32.0, 12);

primitive! {
    bool: |value, wire| wire.bits(value.into(), 1), |wire| wire.bits(1)? == 1;
    u8: |value, wire| wire.bits(value.into(), 8), |wire| wire.bits(8)? as u8;
    usize: |value, wire| wire.put(&(value as u32)), |wire| wire.take::<u32>()? as usize;
    i32: |value, wire| wire.put(&((value << 1 ^ value >> 31) as u32)), |wire| {
        let zigzag: u32 = wire.take()?;
        (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32)
    };
    u64: |value, wire| [value as u32, (value >> 32) as u32].into_iter().for_each(|half| wire.bits(half, 32)),
        |wire| u64::from(wire.bits(32)?) | u64::from(wire.bits(32)?) << 32;
    f32: |value, wire| wire.fixed(value, MODEST), |wire| wire.fixed(MODEST)?;
    Vec2: |value, wire| wire.put(&value.to_array()), |wire| Vec2::from_array(wire.take()?);
}

/// For a minigame with no events of its own.
impl Wire for () {
    fn write(&self, _: &mut Writer) {}

    fn read(_: &mut Reader) -> Parsed<Self> {
        Ok(())
    }
}

/// Five bits at a time, so that the small numbers that most are cost little.
impl Wire for u32 {
    fn write(&self, wire: &mut Writer) {
        let mut rest = *self;
        while rest >= 32 {
            wire.bits(rest | 32, 6);
            rest >>= 5;
        }
        wire.bits(rest, 6);
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let mut value = 0;
        for shift in (0..32).step_by(5) {
            let group = wire.bits(6)?;
            value |= (group & 31) << shift;
            if group < 32 {
                return Ok(value);
            }
        }
        Err(Malformed)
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
        self.iter().for_each(|value| wire.put(value));
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        wire.take::<bool>()?.then(|| wire.take()).transpose()
    }
}

impl<T: Wire + Default + Copy, const N: usize> Wire for [T; N] {
    fn write(&self, wire: &mut Writer) {
        self.iter().for_each(|item| wire.put(item));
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
        self.iter().for_each(|item| wire.put(item));
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let length = Some(wire.take::<usize>()?).filter(|&length| length <= MAX_LENGTH).ok_or(Malformed)?;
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
