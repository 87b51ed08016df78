//! What a GPU is good for, going by its name. The governor corrects the guess by measuring.

use crate::gfx::Quality;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    pub quality: Quality,
    /// The largest screen that it can fill 60 times a second. An estimate.
    pub most_pixels: u32,
}

/// A little over 720p, to take in 1280×800 and 1366×768.
const SMALL_SCREEN: u32 = 1366 * 768;
const FULL_HD: u32 = 1920 * 1200;

const WEAK: Strength = Strength { quality: Quality::Low, most_pixels: SMALL_SCREEN };
const MODEST: Strength = Strength { quality: Quality::Low, most_pixels: FULL_HD };
const FAIR: Strength = Strength { quality: Quality::High, most_pixels: FULL_HD };
const STRONG: Strength = Strength { quality: Quality::High, most_pixels: u32::MAX };

/// The first that is found in a GPU's name counts.
const KNOWN: [(&str, Strength); 13] = [
    ("llvmpipe", WEAK),
    ("softpipe", WEAK),
    ("swiftshader", WEAK),
    // The Pi up to the 3, the 4, and the 5.
    ("vc4", WEAK),
    ("videocore", WEAK),
    ("v3d 4", MODEST),
    ("v3d", FAIR),
    ("mali4", WEAK),
    ("mali-4", WEAK),
    ("mali-g31", WEAK),
    ("mali", MODEST),
    ("powervr", WEAK),
    ("vivante", WEAK),
];

impl Strength {
    /// Only a window can ask what the GPU is, so the first is opened on this guess.
    pub const LIKELY: Self = if cfg!(all(target_os = "linux", not(target_arch = "x86_64"))) { MODEST } else { STRONG };

    pub fn of(gpu: &str) -> Self {
        let gpu = gpu.to_lowercase();
        KNOWN.iter().find(|(name, _)| gpu.contains(name)).map_or(STRONG, |&(_, strength)| strength)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_board_gets_a_preset_and_a_screen_that_it_can_bear() {
        for (gpu, strength) in [
            ("VC4 V3D 2.1", WEAK),
            ("V3D 4.2.14", MODEST),
            ("V3D 7.1.7", FAIR),
            ("Mali450", WEAK),
            ("Mali-G31 (Panfrost)", WEAK),
            ("Mali-G610", MODEST),
            ("llvmpipe (LLVM 15.0.6)", WEAK),
            ("AMD Custom GPU 0405 (vangogh)", STRONG),
        ] {
            assert_eq!(Strength::of(gpu), strength, "{gpu}");
        }
    }
}
