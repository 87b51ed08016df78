//! Shares the pads out between gilrs and SDL, a product at a time, since neither can point to one pad of several alike.

use super::back_end::Pads;
use super::by_gilrs::{ByGilrs, Sighting};
use super::by_sdl::BySdl;
use super::list::{Product, has_plain_mapping};
use crate::platform::clock::Clock;
use crate::platform::input::{Event, PadId, PadModel};
use std::time::Duration;

/// How long one back end may take to notice a pad that the other has.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct SharedPads {
    gilrs: ByGilrs,
    sdl: BySdl,
    /// The models that have a saved layout.
    laid_out: Vec<u32>,
    /// Running since a pad came or went, until the pads have been shared out again.
    unsettled: Option<Clock>,
    /// How many more devices SDL counted than gilrs at the last sharing. They differ over sensors and the like.
    surplus: Option<isize>,
}

impl SharedPads {
    pub fn open(sdl: &sdl2::Sdl, gilrs: ByGilrs) -> Result<Self, String> {
        if cfg!(target_os = "linux") {
            // SDL's own USB drivers would talk to pads behind the back of the kernel's, which gilrs is reading.
            sdl2::hint::set("SDL_JOYSTICK_HIDAPI", "0");
        }
        Ok(Self { gilrs, sdl: BySdl::open(sdl)?, laid_out: Vec::new(), unsettled: Some(Clock::start()), surplus: None })
    }

    fn count_surplus(&self) -> isize {
        self.sdl.products().len() as isize - self.gilrs.sightings().len() as isize
    }

    fn share_out(&mut self, events: &mut Vec<Event>) {
        let sightings = self.gilrs.sightings();
        let for_gilrs = products_for_gilrs(&sightings, &self.sdl.products(), &self.laid_out);
        self.gilrs.serve(&for_gilrs, events);
        self.sdl.serve(events, |product, model| {
            let in_gilrs = sightings.iter().find(|sighting| Product::of(sighting.guid) == product);
            let model = PadModel { other_id: in_gilrs.map(|sighting| sighting.model), ..model };
            (!for_gilrs.contains(&product)).then_some(model)
        });
        self.surplus = Some(self.count_surplus());
        self.unsettled = None;
    }
}

/// gilrs gets a product only if it has found all of them, and can make sense of each.
fn products_for_gilrs(sightings: &[Sighting], seen_by_sdl: &[Product], laid_out: &[u32]) -> Vec<Product> {
    let makes_sense = |sighting: &Sighting| has_plain_mapping(sighting.guid) || laid_out.contains(&sighting.model);
    let suits_gilrs = |&product: &Product| {
        let mut alike = sightings.iter().filter(|sighting| Product::of(sighting.guid) == product);
        let plugged_in = seen_by_sdl.iter().filter(|&&other| other == product).count();
        alike.clone().count() >= plugged_in && alike.all(makes_sense)
    };
    seen_by_sdl.iter().copied().filter(suits_gilrs).collect()
}

impl Pads for SharedPads {
    fn translate(&mut self, event: &sdl2::event::Event, events: &mut Vec<Event>) {
        self.sdl.translate(event, events);
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        self.gilrs.read(events);
        let gilrs_changed = std::mem::take(&mut self.gilrs.pads_changed);
        let sdl_changed = std::mem::take(&mut self.sdl.pads_changed);
        if gilrs_changed || sdl_changed {
            self.unsettled.get_or_insert_with(Clock::start);
        }
        let Some(waited) = self.unsettled.as_ref().map(Clock::elapsed) else { return };
        if self.surplus.is_none_or(|surplus| surplus == self.count_surplus()) {
            self.share_out(events);
        } else if waited > PATIENCE {
            #[cfg(target_os = "linux")]
            self.gilrs.search_again(events);
            self.share_out(events);
        }
    }

    fn describe(&self, pad: PadId) -> Option<String> {
        self.gilrs.describe(pad).or_else(|| self.sdl.describe(pad))
    }

    fn rumble(&mut self, pad: PadId, strength: f32) {
        self.gilrs.rumble(pad, strength);
        self.sdl.rumble(pad, strength);
    }

    fn keep_numbering(&mut self, models: Vec<u32>) {
        self.laid_out = models;
    }
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use super::*;

    const XBOX: Sighting = Sighting { guid: 0x030000005e0400008e02000014010000_u128.to_be_bytes(), model: 1 };
    const ODD_XBOX: Sighting = Sighting { guid: 0x030000005e0400008e02000099990000_u128.to_be_bytes(), model: 2 };
    const SNES: Sighting = Sighting { guid: 0x030000001f08000001e4000010010000_u128.to_be_bytes(), model: 3 };

    fn gilrs_serves(sightings: &[Sighting], plugged_in: &[Sighting], laid_out: &[u32]) -> usize {
        let products: Vec<_> = plugged_in.iter().map(|pad| Product::of(pad.guid)).collect();
        products_for_gilrs(sightings, &products, laid_out).len()
    }

    #[test]
    fn sdl_gets_every_pad_of_a_product_that_gilrs_would_miss_or_misread() {
        assert_eq!(gilrs_serves(&[XBOX, XBOX, SNES], &[XBOX, XBOX, SNES], &[]), 2);
        assert_eq!(gilrs_serves(&[XBOX], &[XBOX; 4], &[]), 0);
        assert_eq!(gilrs_serves(&[XBOX, ODD_XBOX], &[XBOX, ODD_XBOX], &[]), 0);
        assert_eq!(gilrs_serves(&[], &[XBOX], &[]), 0);
    }

    #[test]
    fn a_pad_that_was_set_up_through_gilrs_stays_with_it() {
        assert_eq!(gilrs_serves(&[SNES], &[SNES], &[SNES.model]), 1);
    }
}
