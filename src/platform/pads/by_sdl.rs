//! Pads through SDL. Each is opened as a joystick for its raw parts, and as a controller too if it has a mapping.

use super::back_end::{Pads, RUMBLE_MILLISECONDS};
use super::list::{MAPPINGS, Product};
use crate::platform::input::{Axis, Button, Event, PadEvent, PadId, PadModel, Raw};
use crate::platform::log::log;
use sdl2::controller::{self, GameController};
use sdl2::joystick::Joystick;
use sdl2::{GameControllerSubsystem, JoystickSubsystem};

/// Each hat counts as two levers, numbered from here.
const FIRST_HAT: u32 = 256;
/// Shares of a trigger's travel. The gap between them keeps one that is held halfway from chattering.
const TRIGGER_PULLED: f32 = 0.55;
const TRIGGER_RELEASED: f32 = 0.35;

const MAPPINGS_FILE: &str = "SDL_GAMECONTROLLERCONFIG_FILE";

pub struct BySdl {
    /// Set when a pad comes or goes.
    pub pads_changed: bool,
    open: Vec<OpenPad>,
    joysticks: JoystickSubsystem,
    controllers: GameControllerSubsystem,
}

struct OpenPad {
    joystick: Joystick,
    name: String,
    _controller: Option<GameController>,
    /// Whether each trigger is pulled.
    pulled: [bool; 2],
}

#[cfg(feature = "gilrs")]
pub fn environment_has_mappings() -> bool {
    ["SDL_GAMECONTROLLERCONFIG", MAPPINGS_FILE].into_iter().filter_map(std::env::var_os).any(|value| !value.is_empty())
}

impl BySdl {
    pub fn open(sdl: &sdl2::Sdl) -> Result<Self, String> {
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        let controllers = sdl.game_controller()?;
        for mapping in MAPPINGS.lines().filter(|line| !line.starts_with('#')) {
            // A pad whose line this SDL cannot read is left to the wizard.
            controllers.add_mapping(mapping).ok();
        }
        // SDL has read this file already, but ranks it no higher than the list, so it must come again after.
        if let Some(path) = std::env::var_os(MAPPINGS_FILE).filter(|path| !path.is_empty())
            && let Err(cause) = controllers.load_mappings(path)
        {
            log(&format!("{MAPPINGS_FILE} cannot be used: {cause}"));
        }
        Ok(Self { pads_changed: true, open: Vec::new(), joysticks: sdl.joystick()?, controllers })
    }

    /// Of every pad that SDL has found, whether or not it reads it.
    #[cfg(feature = "gilrs")]
    pub fn products(&self) -> Vec<Product> {
        let indices = 0..self.joysticks.num_joysticks().unwrap_or(0);
        indices
            .filter_map(|index| self.joysticks.device_guid(index).ok())
            .map(|it| Product::of(it.raw().data))
            .collect()
    }

    /// From now on it reads each pad for which `admit` returns a model, and no others.
    pub fn serve(&mut self, events: &mut Vec<Event>, admit: impl Fn(Product, PadModel) -> Option<PadModel>) {
        for index in 0..self.joysticks.num_joysticks().unwrap_or(0) {
            let Some((pad, model)) = self.open_pad(index) else { continue };
            let id = pad.joystick.instance_id();
            let admitted = admit(Product::of(pad.joystick.guid().raw().data), model);
            let is_open = self.find(id).is_some();
            match admitted {
                Some(model) if !is_open => {
                    self.open.push(pad);
                    events.push(Event::Pad(id, PadEvent::Plugged(model)));
                }
                None if is_open => self.close(id, events),
                _ => {}
            }
        }
    }

    fn open_pad(&self, index: u32) -> Option<(OpenPad, PadModel)> {
        let joystick = self.joysticks.open(index).ok()?;
        let controller = self.controllers.open(index).ok();
        let name = controller.as_ref().map_or_else(|| joystick.name(), GameController::name);
        let model = PadModel {
            known: controller.is_some(),
            two_buttons: controller.as_ref().is_some_and(|controller| !controller.mapping().contains(",x:")),
            ..PadModel::new(&name, joystick.guid().string().as_bytes())
        };
        Some((OpenPad { joystick, name, _controller: controller, pulled: [false; 2] }, model))
    }

    fn close(&mut self, pad: PadId, events: &mut Vec<Event>) {
        if self.find(pad).is_some() {
            self.open.retain(|open| open.joystick.instance_id() != pad);
            events.push(Event::Pad(pad, PadEvent::Unplugged));
        }
    }

    fn find(&mut self, pad: PadId) -> Option<&mut OpenPad> {
        self.open.iter_mut().find(|open| open.joystick.instance_id() == pad)
    }

    /// A trigger is reported as a button, and only when it changes.
    fn trigger(&mut self, pad: PadId, side: usize, button: Button, value: f32) -> Option<PadEvent> {
        let open = self.find(pad)?;
        let was_pulled = open.pulled[side];
        let threshold = if was_pulled { TRIGGER_RELEASED } else { TRIGGER_PULLED };
        let pulled = value > threshold;
        if pulled == was_pulled {
            return None;
        }
        open.pulled[side] = pulled;
        Some(PadEvent::Button(button, pulled))
    }

    fn axis(&mut self, pad: PadId, axis: controller::Axis, value: f32) -> Option<PadEvent> {
        use controller::Axis::*;
        match axis {
            LeftX => Some(PadEvent::Axis(Axis::LeftX, value)),
            LeftY => Some(PadEvent::Axis(Axis::LeftY, -value)),
            RightX => Some(PadEvent::Axis(Axis::RightX, value)),
            RightY => Some(PadEvent::Axis(Axis::RightY, -value)),
            TriggerLeft => self.trigger(pad, 0, Button::LeftTrigger, value),
            TriggerRight => self.trigger(pad, 1, Button::RightTrigger, value),
        }
    }
}

impl Pads for BySdl {
    fn translate(&mut self, event: &sdl2::event::Event, events: &mut Vec<Event>) {
        use sdl2::event::Event::*;
        let share = |value: i16| f32::from(value) / f32::from(i16::MAX);
        let mut report = |pad, event: Option<PadEvent>| events.extend(event.map(|event| Event::Pad(pad, event)));
        let raw = |part, value| Some(PadEvent::Raw(part, value));
        match *event {
            JoyDeviceAdded { .. } => self.pads_changed = true,
            JoyDeviceRemoved { which, .. } => {
                self.close(which, events);
                self.pads_changed = true;
            }
            ControllerButtonDown { which, button, .. } => report(which, press(button, true)),
            ControllerButtonUp { which, button, .. } => report(which, press(button, false)),
            ControllerAxisMotion { which, axis, value, .. } => report(which, self.axis(which, axis, share(value))),
            JoyButtonDown { which, button_idx, .. } => report(which, raw(Raw::Switch(button_idx.into()), 1.0)),
            JoyButtonUp { which, button_idx, .. } => report(which, raw(Raw::Switch(button_idx.into()), 0.0)),
            JoyAxisMotion { which, axis_idx, value, .. } => {
                report(which, raw(Raw::Lever(axis_idx.into()), share(value)))
            }
            JoyHatMotion { which, hat_idx, state, .. } => {
                // Its bits are up, right, down and left.
                let bit = |bit: u32| f32::from(state.to_raw() >> bit & 1);
                for way in 0..2 {
                    report(which, raw(Raw::Lever(FIRST_HAT + 2 * u32::from(hat_idx) + way), bit(way) - bit(way + 2)));
                }
            }
            _ => {}
        }
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        if std::mem::take(&mut self.pads_changed) {
            self.serve(events, |_, model| Some(model));
        }
    }

    fn describe(&self, pad: PadId) -> Option<String> {
        let open = self.open.iter().find(|open| open.joystick.instance_id() == pad)?;
        Some(format!("{}, through SDL", open.name))
    }

    fn rumble(&mut self, pad: PadId, strength: f32) {
        let level = (strength * f32::from(u16::MAX)) as u16;
        if let Some(open) = self.find(pad) {
            open.joystick.set_rumble(level, level / 2, RUMBLE_MILLISECONDS).ok();
        }
    }
}

fn press(button: controller::Button, down: bool) -> Option<PadEvent> {
    use controller::Button::*;
    let button = match button {
        A => Button::South,
        B => Button::East,
        X => Button::West,
        Y => Button::North,
        LeftShoulder => Button::LeftShoulder,
        RightShoulder => Button::RightShoulder,
        Back => Button::Select,
        Start => Button::Start,
        DPadUp => Button::Up,
        DPadDown => Button::Down,
        DPadLeft => Button::Left,
        DPadRight => Button::Right,
        _ => return None,
    };
    Some(PadEvent::Button(button, down))
}
