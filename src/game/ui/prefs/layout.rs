//! Which raw part of a pad is which button, as the wizard found out.

use crate::platform::input::{Axis, Button, PadEvent, Raw, named};
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadPart {
    Button(Button),
    Axis(Axis),
}

/// A raw part, and whether it is its negative side that presses the button or points right or up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wiring {
    pub raw: Raw,
    pub negative: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout(pub Vec<(PadPart, Wiring)>);

impl Layout {
    pub fn translate(&self, raw: Raw, value: f32) -> impl Iterator<Item = PadEvent> {
        self.0.iter().filter(move |(_, wire)| wire.raw == raw).map(move |&(part, wire)| {
            let value = if wire.negative { -value } else { value };
            match part {
                PadPart::Button(button) => PadEvent::Button(button, value > 0.5),
                PadPart::Axis(axis) => PadEvent::Axis(axis, value),
            }
        })
    }

    pub fn has(&self, button: Button) -> bool {
        self.0.iter().any(|&(part, _)| part == PadPart::Button(button))
    }

    /// From words such as `a:b2 up:-l1`, where `b` is a switch and `l` a lever.
    pub fn parse(text: &str) -> Option<Self> {
        let mut layout = Self::default();
        for word in text.split_whitespace() {
            let (name, wire) = word.split_once(':')?;
            let part = match named(Button::ALL, name) {
                Some(button) => PadPart::Button(button),
                None => PadPart::Axis(named(Axis::ALL, name)?),
            };
            layout.0.push((part, Wiring::parse(wire)?));
        }
        layout.has(Button::South).then_some(layout)
    }
}

impl Wiring {
    pub fn parse(word: &str) -> Option<Self> {
        let raw = match word.trim_start_matches('-').split_at_checked(1)? {
            ("b", number) => Raw::Switch(number.parse().ok()?),
            ("l", number) => Raw::Lever(number.parse().ok()?),
            _ => return None,
        };
        Some(Self { raw, negative: word.starts_with('-') })
    }
}

impl Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, &(part, Wiring { raw, negative })) in self.0.iter().enumerate() {
            let part = match part {
                PadPart::Button(button) => Button::ALL[button as usize].1,
                PadPart::Axis(axis) => Axis::ALL[axis as usize].1,
            };
            let gap = if index > 0 { " " } else { "" };
            let sign = if negative { "-" } else { "" };
            match raw {
                Raw::Switch(number) => write!(out, "{gap}{part}:{sign}b{number}")?,
                Raw::Lever(number) => write!(out, "{gap}{part}:{sign}l{number}")?,
            }
        }
        Ok(())
    }
}
