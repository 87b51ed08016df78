//! Beans: what everyone knows of them, what only their owners do, and the rules that move them.

mod beans;
pub mod bot;
pub mod contacts;
mod force;
pub mod grab;
mod handling;
mod input;
pub mod ledge;
mod motor;
mod pose;
mod surface;
pub mod tuning;

pub use beans::Beans;
pub use contacts::{Hit, HitKind};
pub use force::{Force, Knock};
pub use handling::Handling;
pub use input::Input;
pub use motor::{Motor, Motors, Rescue};
pub use pose::{BeanPose, Bounds, Stance};
pub use surface::Surface;
