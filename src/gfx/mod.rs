//! Drawing. Meshes, the scene and the canvas are plain data; only `renderer` talks to OpenGL.

pub mod batch;
mod camera;
#[cfg(feature = "client")]
pub mod canvas;
mod color;
#[cfg(feature = "client")]
mod font;
mod mesh;
mod models;
mod pen;
mod photo;
#[cfg(feature = "client")]
pub mod renderer;
mod scene;
mod skin;
mod style;
mod vertex;

pub use camera::{Camera, Rect};
pub use color::Color;
pub use mesh::Mesh;
pub use models::{MAX_JOINTS, Model, ModelId, Models};
pub use pen::Pen;
pub use photo::Photo;
pub use scene::{Joint, Light, Quality, Scene};
pub use skin::{Skin, SkinPoint, Texture};
pub use style::{Pattern, Style};
pub use vertex::Vertex;
