//! Every device at this screen: it routes their events, and sees which are asking for a seat.

use super::controller::{Bit, Controller, Device, Signal};
use super::twins::{ECHO, Twins};
use crate::game::base::{LONG_AGO, Tick};
use crate::game::prefs::{Control, Prefs, Trigger};
use crate::gfx::Rect;
use crate::phys::math::{Vec2, vec2};
use crate::platform::input::{Button, Event, Key, Model, PadEvent, PadId, Raw};

/// Pixels that the mouse must travel, after a key is pressed, before it takes the cursor. Systems report moves that
/// no hand made, and a hand may jog it.
const MOUSE_SLACK: f32 = 12.0;
const MOST_RAW_PARTS: usize = 1024;

/// A place that answers the mouse.
#[derive(Clone, Copy)]
pub struct Spot {
    /// In pixels.
    pub rect: Rect,
    pub row: Option<usize>,
    pub click: Signal,
    /// Whom the mouse speaks for there.
    pub device: Device,
}

pub struct Controls {
    /// The keyboard's two seats, then the pads that are plugged in.
    pub all: Vec<Controller>,
    /// Stands in where hints are needed and no pad is there.
    pub any_pad: Controller,
    /// Since the last tick.
    pub typed: String,
    /// By key, where the layout has a character on it.
    pub key_caps: [Option<char>; 128],
    /// As last drawn.
    pub spots: Vec<Spot>,
    /// Until it has a seat, the second keyboard's arrows serve the first.
    pub second_keyboard_seated: bool,
    pub raw: Vec<(PadId, Raw, f32)>,
    /// A pad that nothing can make sense of has just had a button pressed and let go.
    pub stranger: Option<PadId>,
    pub mouse_moved_at: Tick,
    mouse_at: Vec2,
    /// Since a key was last pressed.
    mouse_travel: f32,
    twins: Twins,
    clicked: bool,
    wheel: i32,
    now: Tick,
}

impl Controls {
    pub fn new(prefs: &Prefs) -> Self {
        let mut controls = Self {
            all: (0..2).map(|seat| Controller::new(Device::Keyboard(seat), None)).collect(),
            any_pad: Controller::new(Device::Pad(0), Some(Model::default())),
            typed: String::new(),
            key_caps: [None; 128],
            spots: Vec::new(),
            second_keyboard_seated: false,
            raw: Vec::new(),
            stranger: None,
            mouse_moved_at: LONG_AGO,
            mouse_at: Vec2::ZERO,
            mouse_travel: 0.0,
            twins: Twins::default(),
            clicked: false,
            wheel: 0,
            now: 0,
        };
        controls.adopt(prefs);
        controls
    }

    /// Call after any change to bindings or layouts.
    pub fn adopt(&mut self, prefs: &Prefs) {
        self.all.iter_mut().chain([&mut self.any_pad]).for_each(|controller| configure(controller, prefs));
    }

    pub fn of(&self, device: Device) -> Option<Controller> {
        self.all.iter().find(|pad| pad.device == device).copied()
    }

    fn of_mut(&mut self, device: Device) -> Option<&mut Controller> {
        self.all.iter_mut().find(|pad| pad.device == device)
    }

    pub fn hear(&mut self, event: Event, prefs: &Prefs) {
        match event {
            Event::Key(key, down) => self.hear_key(key, down),
            Event::KeyCap(key, cap) => {
                self.key_caps.get_mut(usize::from(key.0)).into_iter().for_each(|it| *it = Some(cap))
            }
            Event::MouseMoved { by: [right, down], to } => {
                self.all[0].mouse += vec2(right, -down);
                self.mouse_at = to.into();
                let distance = vec2(right, down).length();
                self.mouse_travel += distance;
                if distance > 0.0 && self.mouse_travel > MOUSE_SLACK {
                    self.mouse_moved_at = self.now;
                }
            }
            Event::Wheel(notches) => self.wheel = notches,
            Event::Typed(letter) => self.typed.push(letter),
            Event::Pad(id, event) => self.hear_pad(id, event, prefs),
            Event::Quit => {}
        }
    }

    fn hear_key(&mut self, key: Key, down: bool) {
        let [first, second] = [0, 1].map(|seat| self.all[seat].scheme.control(Trigger::Key(key)));
        let is_second_s = second.is_some() && (self.second_keyboard_seated || second == Some(Control::Jump));
        let lent = second.filter(|&control| control as usize <= Control::Right as usize);
        if down && key == Key::LEFT_MOUSE {
            self.clicked = true;
        } else if down {
            self.mouse_travel = 0.0;
        }
        // The second seat may have come or gone while the key was down.
        if !is_second_s || !down {
            self.all[0].press_key(key, first.or(lent), down, self.now);
        }
        if is_second_s || !down {
            self.all[1].press_key(key, second, down, self.now);
        }
    }

    fn hear_pad(&mut self, id: PadId, event: PadEvent, prefs: &Prefs) {
        let (device, now) = (Device::Pad(id), self.now);
        if matches!(event, PadEvent::Plugged(_) | PadEvent::Unplugged) {
            self.all.retain(|pad| pad.device != device);
            self.raw.retain(|&(pad, ..)| pad != id);
            self.twins.forget(device);
        }
        if let PadEvent::Plugged(model) = event {
            let mut pad = Controller::new(device, Some(model));
            pad.plugged_at = now;
            configure(&mut pad, prefs);
            self.all.push(pad);
        }
        let Some(pad) = self.all.iter_mut().find(|pad| pad.device == device) else { return };
        let model = pad.model.unwrap_or_default();
        let mut obey = |event| match event {
            PadEvent::Button(button, down) => pad.press_button(button, down, now),
            PadEvent::Axis(axis, value) => pad.move_axis(axis, value),
            _ => {}
        };
        let layout = prefs.layouts.get(&model.id);
        let PadEvent::Raw(raw, value) = event else {
            return if model.known && layout.is_none() {
                obey(event)
            };
        };
        let known = self.raw.iter().position(|entry| (entry.0, entry.1) == (id, raw));
        let was = known.map_or(0.0, |known| self.raw.swap_remove(known).2);
        if self.raw.len() < MOST_RAW_PARTS {
            self.raw.push((id, raw, value));
        }
        match layout {
            // A lever reports many times on its way, and only the crossing is a press.
            Some(layout) => {
                let changes = layout.translate(raw, value).zip(layout.translate(raw, was));
                changes.filter(|(new, old)| new != old).for_each(|(new, _)| obey(new));
            }
            None if !model.known && matches!(raw, Raw::Switch(_)) => {
                let pressed_at = if value > was { now } else { pad.raw_pressed_at };
                pad.raw_pressed_at = pressed_at;
                // It may only be the unmapped twin of a pad that works.
                let pad = *pad;
                let echoes = |other: &Controller| {
                    other.model.is_some()
                        && other.triggered_at >= pressed_at - ECHO
                        && self.twins.may_be_one(&pad, other)
                };
                if value < was && !self.all.iter().any(echoes) {
                    self.stranger = Some(id);
                }
            }
            None => {}
        }
    }

    /// A device with no seat that has had a button pressed, unless that was the echo of a seated one's.
    pub fn join_request(&self, is_seated: impl Fn(Device) -> bool) -> Option<Controller> {
        let echoes = |pad: &Controller, other: &Controller| {
            self.twins.may_be_one(pad, other)
                && is_seated(other.device)
                && other.touched.1 == pad.touched.1
                && (other.touched.0 - pad.touched.0).abs() <= ECHO
        };
        let knocks = |pad: &&Controller| self.now - pad.touched.0 == ECHO && !is_seated(pad.device);
        self.all.iter().filter(knocks).find(|pad| !self.all.iter().any(|other| echoes(pad, other))).copied()
    }

    /// `wheeler` is the device that the mouse's wheel speaks for.
    pub fn begin_tick(&mut self, wheeler: Device) {
        let (now, clicked, wheel) = (self.now, std::mem::take(&mut self.clicked), std::mem::take(&mut self.wheel));
        let under = self.spots.iter().rfind(|spot| spot.rect.holds(&Rect::centred(self.mouse_at, Vec2::ZERO)));
        if let Some(spot) = under.copied().filter(|_| clicked || self.mouse_moved_at == now)
            && let Some(pad) = self.of_mut(spot.device)
        {
            pad.pointed = spot.row;
            pad.tap(if clicked { spot.click.bit() } else { 0 }, now);
        }
        if let Some(pad) = self.of_mut(wheeler).filter(|_| wheel != 0) {
            pad.tap(if wheel > 0 { Signal::Down } else { Signal::Up }.bit(), LONG_AGO);
        }
        self.twins.observe(&self.all, now);
        self.all.iter_mut().for_each(Controller::begin_tick);
    }

    /// Uses up a device's presses, so that nothing else acts on them.
    pub fn swallow(&mut self, device: Device) {
        if let Some(pad) = self.of_mut(device) {
            pad.end_tick();
            pad.touched.0 = LONG_AGO;
        }
    }

    pub fn end_tick(&mut self) {
        self.all.iter_mut().for_each(Controller::end_tick);
        self.typed.clear();
        (self.stranger, self.now) = (None, self.now + 1);
    }
}

fn configure(controller: &mut Controller, prefs: &Prefs) {
    controller.scheme = prefs.bindings.scheme(controller.wielded());
    controller.let_go();
    controller.model = controller.plugged_as.map(|model| match prefs.layouts.get(&model.id) {
        Some(layout) => Model { known: true, two_buttons: !layout.has(Button::West), ..model },
        None => model,
    });
}
