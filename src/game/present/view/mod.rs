//! Fills the scene from a show and its round.

mod actor;
mod album;
mod cameras;
mod cast;
mod demonstration;
mod framing;
mod heckling;
mod hit_stop;
mod motion;
mod puppet;
mod scene_view;
pub mod split;
mod stage;
mod tumble;
mod wardrobe;

pub use cameras::Chase;
pub use demonstration::Demonstration;
pub use framing::Viewer;
pub use hit_stop::HitStop;
pub use scene_view::{SceneView, Showing};
pub use stage::{PODIUM_FRONTS, Staging};
pub use wardrobe::Wardrobe;
