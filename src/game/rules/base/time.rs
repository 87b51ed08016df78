//! The rules know time only as a count of fixed updates.

/// A moment or a span. Inside a round, 0 is GO.
pub type Tick = i32;

pub const TICK_RATE: Tick = 60;
/// Seconds in a tick.
pub const DT: f32 = 1.0 / TICK_RATE as f32;
/// When something that has never happened last did.
pub const LONG_AGO: Tick = -1_000_000;

pub const fn ticks(seconds: f32) -> Tick {
    (seconds * TICK_RATE as f32 + 0.5) as Tick
}

pub const fn seconds(ticks: Tick) -> f32 {
    ticks as f32 / TICK_RATE as f32
}

/// Seconds for things that move in cycles, `blend` of the way to the next tick. It starts again every 1000π seconds,
/// because an `f32` of days is too coarse for a frame. A wave of whole tenths of a radian a second does not jump there.
pub fn animation_time(now: Tick, blend: f32) -> f32 {
    const LAP: Tick = ticks(1000.0 * std::f32::consts::PI);
    ((now % LAP) as f32 + blend) * DT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_month_a_frame_of_animation_is_as_long_as_ever() {
        let month = 30 * 24 * 3600 * TICK_RATE;
        for now in month..month + 100 {
            let frame = animation_time(now, 0.5) - animation_time(now, 0.0);
            assert!((frame / DT - 0.5).abs() < 0.02, "{frame}");
        }
    }
}
