//! Pads through gilrs.

use super::back_end::RUMBLE_MILLISECONDS;
use super::list::{Guid, MAPPINGS, Product};
use crate::platform::input::{Axis, Button, Event, PadEvent, PadId, PadModel, Raw};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};

/// Keeps these pads clear of SDL's, which count from 0.
const FIRST_PAD: PadId = 1 << 29;

/// A pad that gilrs has found, whether or not it reads it.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub guid: Guid,
    /// The id of its [`PadModel`].
    pub model: u32,
}

struct Served {
    id: PadId,
    unit: GamepadId,
    /// An effect stops when it is dropped, so the last is kept.
    effect: Option<Effect>,
}

pub struct ByGilrs {
    /// Set when a pad comes or goes.
    pub pads_changed: bool,
    served: Vec<Served>,
    gilrs: Gilrs,
    next_id: PadId,
}

fn start() -> Result<Gilrs, String> {
    // In this order, the optimiser can see that gilrs's own copy of the list is never used, and leaves it out.
    let builder = GilrsBuilder::new().add_mappings(MAPPINGS).add_included_mappings(false);
    builder.build().map_err(|cause| cause.to_string())
}

impl ByGilrs {
    pub fn open() -> Result<Self, String> {
        Ok(Self { pads_changed: false, served: Vec::new(), gilrs: start()?, next_id: FIRST_PAD })
    }

    pub fn sightings(&self) -> Vec<Sighting> {
        self.gilrs.gamepads().map(|(_, pad)| Sighting { guid: pad.uuid(), model: model_of(&pad).id }).collect()
    }

    /// From now on it reads the pads of these products, and no others.
    pub fn serve(&mut self, products: &[Product], events: &mut Vec<Event>) {
        for (unit, pad) in self.gilrs.gamepads() {
            let wanted = products.contains(&Product::of(pad.uuid()));
            match self.served.iter().position(|served| served.unit == unit) {
                Some(index) if !wanted => events.push(Event::Pad(self.served.remove(index).id, PadEvent::Unplugged)),
                None if wanted => {
                    events.push(Event::Pad(self.next_id, PadEvent::Plugged(model_of(&pad))));
                    self.served.push(Served { id: self.next_id, unit, effect: None });
                    self.next_id += 1;
                }
                _ => {}
            }
        }
    }

    /// Of several pads that come or go together, gilrs notices only the first. Starting it afresh finds them all.
    #[cfg(target_os = "linux")]
    pub fn search_again(&mut self, events: &mut Vec<Event>) {
        use gilrs::LinuxGamepadExt;
        let Ok(fresh) = start() else { return };
        self.served.retain_mut(|served| {
            let old = self.gilrs.gamepad(served.unit);
            let same = fresh.gamepads().find(|(_, pad)| pad.devpath() == old.devpath() && pad.uuid() == old.uuid());
            match same {
                Some((unit, _)) => served.unit = unit,
                None => events.push(Event::Pad(served.id, PadEvent::Unplugged)),
            }
            same.is_some()
        });
        self.gilrs = fresh;
    }

    pub fn read(&mut self, events: &mut Vec<Event>) {
        while let Some(gilrs::Event { id: unit, event, .. }) = self.gilrs.next_event() {
            self.pads_changed |= matches!(event, EventType::Connected | EventType::Disconnected);
            let Some(index) = self.served.iter().position(|served| served.unit == unit) else { continue };
            let id = self.served[index].id;
            events.extend(meaning(event).map(|event| Event::Pad(id, event)));
            if event == EventType::Disconnected {
                self.served.remove(index);
            }
        }
    }

    pub fn describe(&self, pad: PadId) -> Option<String> {
        let served = self.served.iter().find(|served| served.id == pad)?;
        Some(format!("{}, through gilrs", self.gilrs.gamepad(served.unit).name()))
    }

    pub fn rumble(&mut self, pad: PadId, strength: f32) {
        let Some(served) = self.served.iter_mut().find(|served| served.id == pad) else { return };
        let kind = BaseEffectType::Strong { magnitude: (strength * f32::from(u16::MAX)) as u16 };
        let effect = EffectBuilder::new()
            .add_effect(BaseEffect { kind, ..BaseEffect::default() })
            .repeat(Repeat::For(Ticks::from_ms(RUMBLE_MILLISECONDS)))
            .gamepads(&[served.unit])
            .finish(&mut self.gilrs);
        served.effect = effect.ok().filter(|effect| effect.play().is_ok());
    }
}

fn model_of(pad: &Gamepad) -> PadModel {
    PadModel { two_buttons: pad.button_code(gilrs::Button::West).is_none(), ..PadModel::new(pad.name(), &pad.uuid()) }
}

fn meaning(event: EventType) -> impl Iterator<Item = PadEvent> {
    use gilrs::{Axis::*, Button::*, EventType::*};
    let press = |button, down| {
        let button = match button {
            South => Button::South,
            East => Button::East,
            West => Button::West,
            North => Button::North,
            LeftTrigger => Button::LeftShoulder,
            RightTrigger => Button::RightShoulder,
            LeftTrigger2 => Button::LeftTrigger,
            RightTrigger2 => Button::RightTrigger,
            Select => Button::Select,
            Start => Button::Start,
            DPadUp => Button::Up,
            DPadDown => Button::Down,
            DPadLeft => Button::Left,
            DPadRight => Button::Right,
            _ => return None,
        };
        Some(PadEvent::Button(button, down))
    };
    let (mapped, raw) = match event {
        Disconnected => (Some(PadEvent::Unplugged), None),
        ButtonPressed(button, code) => (press(button, true), Some((Raw::Switch(code.into_u32()), 1.0))),
        ButtonReleased(button, code) => (press(button, false), Some((Raw::Switch(code.into_u32()), 0.0))),
        AxisChanged(axis, value, code) => {
            let index = [LeftStickX, LeftStickY, RightStickX, RightStickY].iter().position(|&stick| stick == axis);
            (index.map(|index| PadEvent::Axis(Axis::ALL[index].0, value)), Some((Raw::Lever(code.into_u32()), value)))
        }
        _ => (None, None),
    };
    mapped.into_iter().chain(raw.map(|(part, value)| PadEvent::Raw(part, value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_event_reaches_the_seam() {
        let code = gilrs::Button::South.to_nec().unwrap();
        let heard = |event| meaning(event).collect::<Vec<_>>();
        let switch = Raw::Switch(code.into_u32());
        let lever = Raw::Lever(code.into_u32());
        assert_eq!(heard(EventType::Disconnected), [PadEvent::Unplugged]);
        assert_eq!(
            heard(EventType::ButtonPressed(gilrs::Button::LeftTrigger, code)),
            [PadEvent::Button(Button::LeftShoulder, true), PadEvent::Raw(switch, 1.0)]
        );
        assert_eq!(heard(EventType::ButtonReleased(gilrs::Button::Unknown, code)), [PadEvent::Raw(switch, 0.0)]);
        assert_eq!(
            heard(EventType::AxisChanged(gilrs::Axis::RightStickY, 0.5, code)),
            [PadEvent::Axis(Axis::RightY, 0.5), PadEvent::Raw(lever, 0.5)]
        );
        assert_eq!(heard(EventType::ButtonRepeated(gilrs::Button::South, code)), []);
    }
}
