//! Which keys and buttons do what in a round. Menus have fixed ones as well, so no binding can lock anyone out.

use crate::game::present::text::Text;
use crate::platform::input::{Button, Key, named};
use crate::text;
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
    Grab,
    Taunt,
    Talk,
    Pause,
    Party,
    Menu,
    Overlay,
}

/// A row of [`Control::ALL`].
pub struct ControlSpec {
    pub control: Control,
    /// Its name in the file.
    pub key: &'static str,
    pub label: Text<'static>,
    /// On the two keyboard seats, and then on a pad.
    defaults: [&'static str; 3],
}

const PAD_DEFAULTS: usize = 2;

impl ControlSpec {
    const fn new(control: Control, key: &'static str, label: Text<'static>, defaults: [&'static str; 3]) -> Self {
        Self { control, key, label, defaults }
    }
}

impl Control {
    /// In the order of the variants.
    pub const ALL: [ControlSpec; 14] = [
        ControlSpec::new(Self::Up, "up", text!("Run forward"), ["W", "Up", "up"]),
        ControlSpec::new(Self::Down, "down", text!("Run back"), ["S", "Down", "down"]),
        ControlSpec::new(Self::Left, "left", text!("Run left"), ["A", "Left", "left"]),
        ControlSpec::new(Self::Right, "right", text!("Run right"), ["D", "Right", "right"]),
        ControlSpec::new(Self::Jump, "jump", text!("Jump, mash, munch"), ["Space", "Slash", "a"]),
        ControlSpec::new(Self::Dive, "dive", text!("Dive"), ["E RMouse", "Period", "x rb"]),
        ControlSpec::new(Self::Push, "push", text!("Push"), ["F", "Comma", "b"]),
        ControlSpec::new(Self::Grab, "grab", text!("Grab"), ["LShift", "RShift", "rt lt"]),
        ControlSpec::new(Self::Taunt, "taunt", text!("Taunt"), ["Q", "Semicolon", "y"]),
        ControlSpec::new(Self::Talk, "talk", text!("Talk"), ["V", "Quote", "lb"]),
        ControlSpec::new(Self::Pause, "pause", text!("Pause"), ["Esc", "Backslash", "start select"]),
        ControlSpec::new(Self::Party, "party", text!("Party and voice"), ["F3", "", ""]),
        ControlSpec::new(Self::Menu, "menu", text!("Start menu"), ["M", "", ""]),
        ControlSpec::new(Self::Overlay, "overlay", text!("Developer overlay"), ["F1", "", ""]),
    ];
}

/// What has a scheme of its own: each keyboard seat, and each model of pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wielded {
    Keyboard(usize),
    Pad(u32),
}

impl Wielded {
    /// Whose keys it must keep clear of: the keyboard's other seat. A pad has only itself.
    fn neighbour(self) -> Self {
        match self {
            Self::Keyboard(seat) => Self::Keyboard(1 - seat),
            pad => pad,
        }
    }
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
        let column = if let Wielded::Keyboard(seat) = wielded { seat } else { PAD_DEFAULTS };
        Self(Control::ALL.map(|spec| {
            let mut triggers = spec.defaults[column].split(' ').map(|word| Trigger::named(wielded, word));
            [triggers.next().flatten(), triggers.next().flatten()]
        }))
    }

    pub fn control(&self, trigger: Trigger) -> Option<Control> {
        let index = self.0.iter().position(|triggers| triggers.contains(&Some(trigger)))?;
        Some(Control::ALL[index].control)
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
        for sharer in [wielded, wielded.neighbour()] {
            if self.scheme(sharer).control(trigger).is_none() {
                continue;
            }
            for slot in self.scheme_mut(sharer).0.as_flattened_mut() {
                if *slot == Some(trigger) {
                    *slot = old;
                }
            }
        }
        self.scheme_mut(wielded).0[control as usize] = [Some(trigger), None];
    }

    /// Takes from Grab whatever is bound to something else. Files from before there was a Grab may use its buttons.
    pub(super) fn make_grab_give_way(&mut self) {
        for (wielded, mut scheme) in self.0.clone() {
            scheme.0[Control::Grab as usize] = [None; 2];
            for trigger in scheme.0.into_iter().flatten().flatten() {
                self.unbind_from_grab(wielded, trigger);
                self.unbind_from_grab(wielded.neighbour(), trigger);
            }
        }
    }

    fn unbind_from_grab(&mut self, wielded: Wielded, trigger: Trigger) {
        let grab = Control::Grab as usize;
        let kept = match self.scheme(wielded).0[grab] {
            [first, second] if first == Some(trigger) => second,
            [first, second] if second == Some(trigger) => first,
            _ => return,
        };
        self.scheme_mut(wielded).0[grab] = [kept, None];
    }

    /// The keyboard's seats go back together, or they might be left sharing a key.
    pub fn reset(&mut self, wielded: Wielded) {
        match wielded {
            Wielded::Keyboard(_) => self.0.retain(|owner, _| matches!(owner, Wielded::Pad(_))),
            Wielded::Pad(_) => self.0.retain(|&owner, _| owner != wielded),
        }
    }
}
