//! Which keys and buttons do what in a round. Menus have fixed ones as well, so no binding can lock anyone out.

use crate::platform::input::{Button, Key, named};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Up,
    Down,
    Left,
    Right,
    Jump,
    Dive,
    Push,
    Taunt,
    Talk,
    Pause,
    Party,
    Menu,
    Overlay,
}

impl Control {
    /// In order: each with its name in the file, its label, and its defaults on the two keyboard seats and on a pad.
    pub const ALL: [(Self, &str, &str, [&str; 3]); 13] = [
        (Self::Up, "up", "Run forward", ["W", "Up", "up"]),
        (Self::Down, "down", "Run back", ["S", "Down", "down"]),
        (Self::Left, "left", "Run left", ["A", "Left", "left"]),
        (Self::Right, "right", "Run right", ["D", "Right", "right"]),
        (Self::Jump, "jump", "Jump, mash, munch", ["Space", "Slash", "a"]),
        (Self::Dive, "dive", "Dive", ["E RMouse", "Period", "x rb"]),
        (Self::Push, "push", "Push", ["F", "Comma", "b"]),
        (Self::Taunt, "taunt", "Taunt", ["Q", "Semicolon", "y"]),
        (Self::Talk, "talk", "Talk", ["V", "Quote", "lb"]),
        (Self::Pause, "pause", "Pause", ["Esc", "Backslash", "start select"]),
        (Self::Party, "party", "Party and voice", ["F3", "", ""]),
        (Self::Menu, "menu", "Start menu", ["M", "", ""]),
        (Self::Overlay, "overlay", "Developer overlay", ["F1", "", ""]),
    ];
}

/// What has a scheme of its own: each keyboard seat, and each model of pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wielded {
    Keyboard(usize),
    Pad(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    Key(Key),
    Button(Button),
}

impl Trigger {
    pub fn named(wielded: Wielded, word: &str) -> Option<Self> {
        match wielded {
            Wielded::Keyboard(_) => named(Key::all(), word).map(Self::Key),
            Wielded::Pad(_) => named(Button::ALL, word).map(Self::Button),
        }
    }

    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Key(key) => key.name(),
            Self::Button(button) => Some(Button::ALL[button as usize].1),
        }
    }

    /// These always pause, and so can do nothing else.
    pub fn is_reserved(self) -> bool {
        self == Self::Key(Key::ESCAPE) || self == Self::Button(Button::Start)
    }
}

/// Up to two triggers for each control.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scheme(pub [[Option<Trigger>; 2]; Control::ALL.len()]);

impl Scheme {
    fn standard(wielded: Wielded) -> Self {
        let column = if let Wielded::Keyboard(seat) = wielded { seat } else { 2 };
        Self(Control::ALL.map(|(.., defaults)| {
            let mut triggers = defaults[column].split(' ').map(|word| Trigger::named(wielded, word));
            [(); 2].map(|()| triggers.next().flatten())
        }))
    }

    pub fn control(&self, trigger: Trigger) -> Option<Control> {
        self.0.iter().position(|triggers| triggers.contains(&Some(trigger))).map(|index| Control::ALL[index].0)
    }

    pub fn trigger(&self, control: Control) -> Option<Trigger> {
        self.0[control as usize].into_iter().flatten().next()
    }
}

/// Only the schemes that have been changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings(pub(super) BTreeMap<Wielded, Scheme>);

impl Bindings {
    pub fn scheme(&self, wielded: Wielded) -> Scheme {
        self.0.get(&wielded).copied().unwrap_or_else(|| Scheme::standard(wielded))
    }

    pub(super) fn scheme_mut(&mut self, wielded: Wielded) -> &mut Scheme {
        self.0.entry(wielded).or_insert_with(|| Scheme::standard(wielded))
    }

    /// Gives a scheme to a new owner, unless that has one of its own.
    pub fn hand_over(&mut self, from: Wielded, to: Wielded) {
        if !self.0.contains_key(&to)
            && let Some(scheme) = self.0.remove(&from)
        {
            self.0.insert(to, scheme);
        }
    }

    /// Whatever had the trigger, on either keyboard seat, gets this control's old one in exchange.
    pub fn rebind(&mut self, wielded: Wielded, control: Control, trigger: Trigger) {
        let old = self.scheme(wielded).trigger(control).filter(|old| !old.is_reserved());
        let neighbour = if let Wielded::Keyboard(seat) = wielded { Wielded::Keyboard(1 - seat) } else { wielded };
        for sharer in [wielded, neighbour] {
            if self.scheme(sharer).control(trigger).is_some() {
                let slots = self.scheme_mut(sharer).0.iter_mut().flatten();
                slots.filter(|slot| **slot == Some(trigger)).for_each(|slot| *slot = old);
            }
        }
        self.scheme_mut(wielded).0[control as usize] = [Some(trigger), None];
    }

    /// The keyboard's seats go back together, or they might be left sharing a key.
    pub fn reset(&mut self, wielded: Wielded) {
        self.0.retain(|&other, _| {
            other != wielded && !matches!((other, wielded), (Wielded::Keyboard(_), Wielded::Keyboard(_)))
        });
    }
}
