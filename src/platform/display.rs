//! A screen's modes, and which of them to play in.

/// Anything slower halves the frame rate, or makes it uneven.
const SMOOTH_HERTZ: u32 = 60;
/// How far apart two shapes of screen may be and still count as one: 1366×768 is 16:9.
const SHAPE_TOLERANCE: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenMode {
    pub width: u32,
    pub height: u32,
    pub hertz: u32,
}

impl ScreenMode {
    /// `reported` is the rate as the system gives it: 0 if unknown, and on Windows, 59 for a television's 59.94.
    pub fn new(width: u32, height: u32, reported: u32) -> Self {
        let hertz = match reported {
            0..23 => SMOOTH_HERTZ,
            rate if (rate + 1) % 24 == 0 || (rate + 1) % 30 == 0 => rate + 1,
            rate => rate,
        };
        Self { width, height, hertz }
    }

    pub fn pixels(self) -> u32 {
        self.width * self.height
    }

    fn is_shaped_like(self, other: Self) -> bool {
        let shape = |mode: Self| mode.width as f32 / mode.height as f32;
        (shape(self) / shape(other) - 1.0).abs() < SHAPE_TOLERANCE
    }
}

/// The mode for full screen: the usual one if it will do, or else the sharpest smooth one that the GPU can fill.
pub fn choose_mode(usual: ScreenMode, offered: &[ScreenMode], most_pixels: u32) -> ScreenMode {
    if usual.hertz >= SMOOTH_HERTZ && usual.pixels() <= most_pixels {
        return usual;
    }
    let smooth = || offered.iter().filter(|mode| mode.hertz >= SMOOTH_HERTZ && mode.is_shaped_like(usual));
    let fillable = smooth().filter(|mode| mode.pixels() <= most_pixels.min(usual.pixels()));
    let sharpest = fillable.max_by_key(|mode| (mode.pixels(), std::cmp::Reverse(mode.hertz)));
    let smallest = || smooth().min_by_key(|mode| (mode.pixels(), mode.hertz));
    sharpest.or_else(smallest).copied().unwrap_or(usual)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TELEVISION: [ScreenMode; 8] = [
        ScreenMode { width: 3840, height: 2160, hertz: 30 },
        ScreenMode { width: 1920, height: 1080, hertz: 120 },
        ScreenMode { width: 1920, height: 1080, hertz: 60 },
        ScreenMode { width: 1920, height: 1080, hertz: 50 },
        ScreenMode { width: 1280, height: 1024, hertz: 60 },
        ScreenMode { width: 1280, height: 720, hertz: 60 },
        ScreenMode { width: 1024, height: 768, hertz: 60 },
        ScreenMode { width: 720, height: 576, hertz: 50 },
    ];

    #[test]
    fn a_television_gets_the_sharpest_60_hz_mode_of_its_shape_that_the_gpu_can_fill() {
        let [four_k, _, full_hd, fifty_hertz, _, hd, ..] = TELEVISION;
        assert_eq!(choose_mode(four_k, &TELEVISION, u32::MAX), full_hd);
        assert_eq!(choose_mode(four_k, &TELEVISION, full_hd.pixels()), full_hd);
        assert_eq!(choose_mode(four_k, &TELEVISION, 1_500_000), hd);
        assert_eq!(choose_mode(fifty_hertz, &TELEVISION, u32::MAX), full_hd);
        assert_eq!(choose_mode(four_k, &TELEVISION, 1), hd);
    }

    #[test]
    fn a_mode_that_will_do_or_has_no_rival_is_left_alone() {
        let monitor = ScreenMode::new(3840, 2160, 144);
        assert_eq!(choose_mode(monitor, &[monitor, ScreenMode::new(1920, 1080, 60)], u32::MAX), monitor);
        let handheld = ScreenMode::new(720, 720, 55);
        assert_eq!(choose_mode(handheld, &[handheld], 1), handheld);
    }

    #[test]
    fn rates_that_the_system_rounds_down_are_rounded_up() {
        let rates = [0, 23, 29, 50, 59, 60, 75, 119, 143, 239].map(|rate| ScreenMode::new(1, 1, rate).hertz);
        assert_eq!(rates, [60, 24, 30, 50, 60, 60, 75, 120, 144, 240]);
    }
}
