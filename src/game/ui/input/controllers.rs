//! Every device at this screen: it routes their events, and sees which are asking for a seat.

use super::controller::{Bit, Controller, Device, Signal};
use super::twins::{ECHO, Twins};
use crate::game::rules::base::{LONG_AGO, Tick, ticks};
use crate::game::ui::prefs::{Control, Layout, Prefs, Trigger};
use crate::gfx::Rect;
use crate::phys::math::{Vec2, vec2};
use crate::platform::input::{Button, Event, Key, PadEvent, PadId, PadModel, Raw};

/// Pixels that the mouse must travel, after a key is pressed, before it takes the cursor. Systems report moves that
/// no hand made, and a hand may jog it.
const MOUSE_SLACK: f32 = 12.0;
const POINTER_LINGERS: Tick = ticks(3.0);
const MOST_RAW_PARTS: usize = 1024;

/// By key, where the keyboard's layout has a character on it.
pub type KeyCaps = [Option<char>; 128];

/// Where one of a pad's switches or levers stands, before any mapping.
pub struct RawPart {
    pad: PadId,
    pub raw: Raw,
    pub value: f32,
}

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

pub struct Controllers {
    /// The keyboard's two seats, then the pads that are plugged in.
    pub all: Vec<Controller>,
    /// Stands in where hints are needed and no pad is there.
    pub any_pad: Controller,
    /// Since the last tick.
    pub typed: String,
    pub key_caps: KeyCaps,
    /// As last drawn.
    pub spots: Vec<Spot>,
    /// Until it has a seat, the second keyboard's arrows serve the first.
    pub second_keyboard_seated: bool,
    /// A pad that nothing can make sense of has just had a button pressed and let go.
    pub stranger: Option<PadId>,
    raw: Vec<RawPart>,
    mouse_moved_at: Tick,
    mouse_at: Vec2,
    /// Since a key was last pressed.
    mouse_travel: f32,
    twins: Twins,
    clicked: bool,
    wheel: i32,
    now: Tick,
}

impl Controllers {
    pub fn new(prefs: &Prefs) -> Self {
        let mut controllers = Self {
            all: (0..2).map(|seat| Controller::new(Device::Keyboard(seat), None)).collect(),
            any_pad: Controller::new(Device::Pad(0), Some(PadModel::default())),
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
        controllers.adopt(prefs);
        controllers
    }

    /// Call after any change to bindings or layouts.
    pub fn adopt(&mut self, prefs: &Prefs) {
        for controller in &mut self.all {
            configure(controller, prefs);
        }
        configure(&mut self.any_pad, prefs);
    }

    pub fn of(&self, device: Device) -> Option<Controller> {
        self.all.iter().find(|pad| pad.device == device).copied()
    }

    fn of_mut(&mut self, device: Device) -> Option<&mut Controller> {
        self.all.iter_mut().find(|pad| pad.device == device)
    }

    /// Its first seat.
    pub fn keyboard(&self) -> &Controller {
        &self.all[0]
    }

    /// The key that went down this tick, whichever of the keyboard's seats has it.
    pub fn key_pressed(&self) -> Option<Trigger> {
        self.all[0].trigger.or(self.all[1].trigger)
    }

    pub fn raw_parts(&self, pad: PadId) -> impl Iterator<Item = &RawPart> {
        self.raw.iter().filter(move |part| part.pad == pad)
    }

    pub fn mouse_moved_lately(&self) -> bool {
        self.now - self.mouse_moved_at < POINTER_LINGERS
    }

    pub fn hear(&mut self, event: Event, prefs: &Prefs) {
        match event {
            Event::Key(key, down) => self.hear_key(key, down),
            Event::KeyCap(key, cap) => {
                if let Some(known) = self.key_caps.get_mut(usize::from(key.0)) {
                    *known = Some(cap);
                }
            }
            Event::MouseMoved { by, to } => self.hear_mouse(by.into(), to.into()),
            Event::Wheel(notches) => self.wheel = notches,
            Event::Typed(letter) => self.typed.push(letter),
            Event::Pad(id, PadEvent::Plugged(model)) => self.plug(id, model, prefs),
            Event::Pad(id, PadEvent::Unplugged) => self.unplug(id),
            Event::Pad(id, event) => self.hear_pad(id, event, prefs),
            Event::Quit => {}
        }
    }

    /// In pixels, which count downward.
    fn hear_mouse(&mut self, by: Vec2, to: Vec2) {
        self.all[0].mouse += vec2(by.x, -by.y);
        self.mouse_at = to;
        self.mouse_travel += by.length();
        if by.length() > 0.0 && self.mouse_travel > MOUSE_SLACK {
            self.mouse_moved_at = self.now;
        }
    }

    fn hear_key(&mut self, key: Key, down: bool) {
        if down && key == Key::LEFT_MOUSE {
            self.clicked = true;
        } else if down {
            self.mouse_travel = 0.0;
        }
        let [first, second] = [0, 1].map(|seat| self.all[seat].scheme.control(Trigger::Key(key)));
        // Its jump is always its own, being how it asks for a seat.
        let is_for_second = second.is_some() && (self.second_keyboard_seated || second == Some(Control::Jump));
        let lent_arrow = second.filter(|&control| control as usize <= Control::Right as usize);
        // Both hear a release, since the second seat may have come or gone while the key was down.
        if !is_for_second || !down {
            self.all[0].press_key(key, first.or(lent_arrow), down, self.now);
        }
        if is_for_second || !down {
            self.all[1].press_key(key, second, down, self.now);
        }
    }

    fn plug(&mut self, id: PadId, model: PadModel, prefs: &Prefs) {
        self.unplug(id);
        let mut pad = Controller::new(Device::Pad(id), Some(model));
        pad.plugged_at = self.now;
        configure(&mut pad, prefs);
        self.all.push(pad);
    }

    fn unplug(&mut self, id: PadId) {
        self.all.retain(|pad| pad.device != Device::Pad(id));
        self.raw.retain(|part| part.pad != id);
        self.twins.forget(Device::Pad(id));
    }

    /// A pad is read by the wizard's layout if it has one, and otherwise by the mapping that it came with.
    fn hear_pad(&mut self, id: PadId, event: PadEvent, prefs: &Prefs) {
        let Some(index) = self.all.iter().position(|pad| pad.device == Device::Pad(id)) else { return };
        let model = self.all[index].model.unwrap_or_default();
        let layout = prefs.layouts.get(&model.id);
        let PadEvent::Raw(raw, value) = event else {
            if model.known && layout.is_none() {
                obey(&mut self.all[index], event, self.now);
            }
            return;
        };
        let was = self.note_raw(RawPart { pad: id, raw, value });
        if let Some(layout) = layout {
            obey_layout(&mut self.all[index], layout, raw, was, value, self.now);
        } else if !model.known && matches!(raw, Raw::Switch(_)) {
            if value > was {
                self.all[index].raw_pressed_at = self.now;
            } else if value < was && !self.is_unmapped_twin(&self.all[index]) {
                self.stranger = Some(id);
            }
        }
    }

    /// Returns where the part stood before.
    fn note_raw(&mut self, part: RawPart) -> f32 {
        let index = self.raw.iter().position(|known| known.pad == part.pad && known.raw == part.raw);
        let was = match index {
            Some(index) => self.raw.swap_remove(index).value,
            None => 0.0,
        };
        if self.raw.len() < MOST_RAW_PARTS {
            self.raw.push(part);
        }
        was
    }

    /// Whether an unknown pad's last press only echoed that of a pad which works.
    fn is_unmapped_twin(&self, pad: &Controller) -> bool {
        let mut pads = self.all.iter().filter(|other| other.model.is_some());
        pads.any(|other| other.triggered_at >= pad.raw_pressed_at - ECHO && self.twins.may_be_one(pad, other))
    }

    /// A device with no seat that has had a button pressed, unless that was the echo of a seated one's.
    pub fn join_request(&self, is_seated: impl Fn(Device) -> bool) -> Option<Controller> {
        let echoes = |pad: &Controller, other: &Controller| {
            self.twins.may_be_one(pad, other)
                && is_seated(other.device)
                && other.last_press.was_confirm == pad.last_press.was_confirm
                && (other.last_press.at - pad.last_press.at).abs() <= ECHO
        };
        for pad in &self.all {
            // A press is looked at once any echo of it has had time to come.
            let is_due = self.now - pad.last_press.at == ECHO;
            if is_due && !is_seated(pad.device) && !self.all.iter().any(|other| echoes(pad, other)) {
                return Some(*pad);
            }
        }
        None
    }

    /// `mouse_device` is the one that the mouse's wheel speaks for.
    pub fn begin_tick(&mut self, mouse_device: Device) {
        self.point_with_mouse();
        self.turn_wheel(mouse_device);
        self.twins.observe(&self.all, self.now);
        for controller in &mut self.all {
            controller.begin_tick();
        }
    }

    fn point_with_mouse(&mut self) {
        let now = self.now;
        let clicked = std::mem::take(&mut self.clicked);
        if !clicked && self.mouse_moved_at != now {
            return;
        }
        let pointer = Rect::centred(self.mouse_at, Vec2::ZERO);
        // The last drawn is on top.
        let Some(&spot) = self.spots.iter().rfind(|spot| spot.rect.holds(&pointer)) else { return };
        let Some(pad) = self.of_mut(spot.device) else { return };
        pad.pointed = spot.row;
        pad.tap(if clicked { spot.click.bit() } else { 0 }, now);
    }

    fn turn_wheel(&mut self, device: Device) {
        let signal = match std::mem::take(&mut self.wheel) {
            0 => return,
            1.. => Signal::Down,
            _ => Signal::Up,
        };
        if let Some(pad) = self.of_mut(device) {
            // Dated so that it never asks for a seat.
            pad.tap(signal.bit(), LONG_AGO);
        }
    }

    /// Uses up a device's presses, so that nothing else acts on them.
    pub fn swallow(&mut self, device: Device) {
        if let Some(pad) = self.of_mut(device) {
            pad.end_tick();
            pad.last_press.at = LONG_AGO;
        }
    }

    pub fn end_tick(&mut self) {
        for controller in &mut self.all {
            controller.end_tick();
        }
        self.typed.clear();
        self.stranger = None;
        self.now += 1;
    }
}

fn obey(pad: &mut Controller, event: PadEvent, now: Tick) {
    match event {
        PadEvent::Button(button, down) => pad.press_button(button, down, now),
        PadEvent::Axis(axis, value) => pad.move_axis(axis, value),
        _ => {}
    }
}

/// A lever reports many times on its way, and only the crossing is a press.
fn obey_layout(pad: &mut Controller, layout: &Layout, raw: Raw, was: f32, value: f32, now: Tick) {
    for (old, new) in layout.translate(raw, was).zip(layout.translate(raw, value)) {
        if new != old {
            obey(pad, new, now);
        }
    }
}

fn configure(controller: &mut Controller, prefs: &Prefs) {
    controller.scheme = prefs.bindings.scheme(controller.wielded());
    controller.let_go();
    controller.model = controller.plugged_as.map(|model| match prefs.layouts.get(&model.id) {
        Some(layout) => PadModel { known: true, two_buttons: !layout.has(Button::West), ..model },
        None => model,
    });
}
