//! `wire!`, which gives a struct or an enum its wire form.

/// Implements [`Wire`](super::wire::Wire) for a struct or an enum, given its fields in the order that they travel.
///
/// - `index < LIMIT` is refused unless it is from zero to below that.
/// - `offset within LIMIT` is how an `f32`, a `Vec2` or a `Vec3` travels: as a share of that limit either way.
#[macro_export]
macro_rules! wire {
    (struct $name:ident { $($field:ident $(within $range:tt)? $(< $limit:expr)?),* $(,)? }) => {
        const _: () = {
            use $crate::game::rules::base::wire::{Parsed, Reader, Wire, Writer};
            impl Wire for $name {
                fn write(&self, wire: &mut Writer) {
                    $($crate::wire!(@write wire, $field, &self.$field $(, $range)?);)*
                }
                fn read(wire: &mut Reader) -> Parsed<Self> {
                    Ok(Self { $($field: $crate::wire!(@read wire $(within $range)? $(< $limit)?)),* })
                }
            }
        };
    };
    (enum $name:ident $(<$generic:ident>)? {
        $($variant:ident $({ $($field:ident $(within $range:tt)? $(< $limit:expr)?),* })?),* $(,)?
    }) => {
        const _: () = {
            use $crate::game::rules::base::wire::{Malformed, Parsed, Reader, Wire, Writer};
            enum Tag { $($variant),* }
            const TAG_BITS: u32 = [$(Tag::$variant),*].len().next_power_of_two().ilog2();
            impl $(<$generic: Wire>)? Wire for $name $(<$generic>)? {
                fn write(&self, wire: &mut Writer) {
                    match self {
                        $(Self::$variant $({ $($field),* })? => {
                            wire.bits(Tag::$variant as u32, TAG_BITS);
                            $($($crate::wire!(@write wire, $field, $field $(, $range)?);)*)?
                        })*
                    }
                }
                fn read(wire: &mut Reader) -> Parsed<Self> {
                    let tag = wire.bits(TAG_BITS)?;
                    $(if tag == Tag::$variant as u32 {
                        return Ok(Self::$variant $({
                            $($field: $crate::wire!(@read wire $(within $range)? $(< $limit)?)),*
                        })?);
                    })*
                    Err(Malformed)
                }
            }
        };
    };
    (@write $wire:ident, $field:ident, $value:expr) => { $wire.put($value) };
    (@write $wire:ident, $field:ident, $value:expr, $range:tt) => { $wire.put_within($value, $range, stringify!($field)) };
    (@read $wire:ident) => { $wire.take()? };
    (@read $wire:ident within $range:tt) => { $wire.take_within($range)? };
    (@read $wire:ident < $limit:expr) => { $crate::game::rules::base::wire::below($wire.take()?, $limit)? };
}
