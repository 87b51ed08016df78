//! Gamepads. gilrs reads those that it gets right, and SDL the rest; no pad is read through both.

mod back_end;
#[cfg(feature = "gilrs")]
mod by_gilrs;
mod by_sdl;
mod list;
#[cfg(feature = "gilrs")]
mod sharing;

pub use back_end::Pads;

use by_sdl::BySdl;

pub(super) fn open(sdl: &sdl2::Sdl) -> Result<Box<dyn Pads>, String> {
    // Mappings from the environment are in SDL's numbering, and win over the list.
    #[cfg(feature = "gilrs")]
    if !by_sdl::environment_has_mappings() {
        match by_gilrs::ByGilrs::open() {
            Ok(gilrs) => return Ok(Box::new(sharing::SharedPads::open(sdl, gilrs)?)),
            Err(cause) => super::log::log(&format!("gilrs did not start ({cause}), so SDL reads every pad")),
        }
    }
    Ok(Box::new(BySdl::open(sdl)?))
}
