//! The words and colours in `data/looks.ron`.

use super::member::Look;
use nanoserde::DeRon;

#[derive(Clone, DeRon)]
pub struct Swatch {
    pub name: String,
    body: String,
    accent: String,
}

impl Swatch {
    /// The colour of a bean and that of its pattern, as 0xRRGGBB.
    pub fn rgb(&self) -> [u32; 2] {
        [&self.body, &self.accent].map(|digits| u32::from_str_radix(digits, 16).expect("built-in colours are hex"))
    }
}

#[derive(Clone, DeRon)]
pub struct Content {
    pub colors: Vec<Swatch>,
    pub patterns: Vec<String>,
    pub faces: Vec<String>,
    pub hats: Vec<String>,
    pub people: Vec<String>,
    pub names: Vec<String>,
    pub taunts: Vec<String>,
}

impl Content {
    /// Of a bean's body, as 0xRRGGBB.
    pub fn color(&self, look: Look) -> u32 {
        self.colors[look.color].rgb()[0]
    }

    pub fn load() -> Self {
        Self::deserialize_ron(include_str!("../../../../data/looks.ron")).expect("data/looks.ron is sound")
    }
}
