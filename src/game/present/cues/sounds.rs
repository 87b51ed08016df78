//! The sounds that the show makes, and that any minigame may use.

use super::sound::Sound;
use super::synth::MIDDLE_C;
use crate::phys::math::ramp;
use crate::spoken;
use crate::text;

pub const STEP: Sound = Sound::synthesised("step", 0.07, 0.13, |s| {
    (s.sine(0, 150.0 + 220.0 * s.decay(0.01)) + s.noise_near(0, 900.0, 0.8) * 0.5) * s.decay(0.018)
});

pub const BOING: Sound = Sound::synthesised("boing", 0.3, 0.3, |s| {
    let wobble = s.sine(1, 26.0) * 40.0 * s.decay(0.12);
    s.sine(0, 190.0 + 1100.0 * s.time + wobble) * s.decay(0.11)
});

pub const SQUELCH: Sound = Sound::synthesised("squelch", 0.16, 0.28, |s| {
    (s.sine(0, 90.0 + 260.0 * s.decay(0.03)) + s.noise_near(0, 400.0 + 5000.0 * s.time, 0.25) * 0.5) * s.decay(0.045)
});

pub const WHOOSH: Sound =
    Sound::synthesised("whoosh", 0.32, 0.26, |s| s.noise_near(0, 350.0 + 1500.0 * s.swell(0.32), 0.6) * s.swell(0.32));

pub const THUD: Sound = Sound::synthesised("thud", 0.28, 0.55, |s| {
    s.sine(0, 70.0 + 300.0 * s.decay(0.025)) * s.decay(0.08) + s.noise_below(0, 1400.0) * s.decay(0.02)
});

pub const POP: Sound = Sound::synthesised("pop", 0.12, 0.35, |s| s.sine(0, 350.0 + 7000.0 * s.time) * s.decay(0.03));

pub const CHIME: Sound = Sound::synthesised("chime", 0.6, 0.28, |s| {
    (s.sine(0, 1047.0) + s.sine(1, 1568.0) * ramp(0.07, 0.075, s.time)) * s.decay(0.17)
});

pub const CRACK: Sound = Sound::synthesised("crack", 0.14, 0.2, |s| {
    let clicks = s.crackle(300.0);
    s.filter(0, clicks, 1700.0, 0.35).near * s.decay(0.05)
});

pub const CRUMBLE: Sound = Sound::synthesised("crumble", 0.6, 0.3, |s| {
    let stones = s.crackle(220.0);
    (s.filter(0, stones, 520.0, 0.5).near * 0.5 + s.noise_below(1, 240.0)) * s.decay(0.2)
});

pub const SPLASH: Sound = Sound::synthesised("splash", 0.7, 0.45, |s| {
    s.noise_near(0, 500.0 + 2200.0 * s.decay(0.15), 0.8) * s.decay(0.18)
        + s.sine(0, 110.0 + 900.0 * s.time) * s.decay(0.08)
})
.captioned(&text!("[Splash]"));

pub const FUSE: Sound =
    Sound::synthesised("fuse", 0.4, 0.12, |s| (s.noise_near(0, 3200.0, 0.5) + s.crackle(70.0) * 0.15) * s.swell(0.4));

pub const BEEP: Sound =
    Sound::synthesised("beep", 0.16, 0.25, |s| (s.sine(0, 660.0) + 0.25 * s.sine(1, 1980.0)) * s.decay(0.12));

pub const BANG: Sound = Sound::synthesised("bang", 1.2, 0.85, |s| {
    s.noise_below(0, 120.0 + 1600.0 * s.decay(0.09)) * 2.0 * s.decay(0.3)
        + s.sine(0, 45.0 + 110.0 * s.decay(0.06)) * s.decay(0.22)
})
.captioned(&text!("[Bang]"));

pub const ZAP: Sound =
    Sound::synthesised("zap", 0.35, 0.35, |s| s.buzz(140.0 + 1500.0 * s.decay(0.06), 1800.0, 0.9) * s.decay(0.15))
        .captioned(&text!("[Zap]"));

pub const WHISTLE: Sound = Sound::synthesised("whistle", 0.65, 0.25, |s| {
    let pea = s.sine(1, 34.0);
    s.sine(0, 2150.0 + 110.0 * pea) * (0.75 + 0.25 * pea) * ramp(0.0, 0.03, s.time)
        + s.noise_near(0, 2200.0, 0.3) * 0.06
})
.captioned(&text!("[Whistle]"));

pub const CHEER: Sound =
    Sound::synthesised("cheer", 2.6, 0.4, |s| s.applause() * ramp(0.0, 0.25, s.time) * ramp(2.6, 0.8, s.time))
        .captioned(&text!("[Cheering]"));

pub const FANFARE: Sound = Sound::synthesised("fanfare", 0.9, 0.35, |s| {
    let note = (s.time / 0.1).min(3.0);
    s.buzz(MIDDLE_C * [1.5, 2.0, 2.52, 3.0][note as usize], 1500.0, 0.9)
        * if note < 3.0 {
            ramp(0.0, 0.1, note.fract()) * ramp(1.0, 0.8, note.fract())
        } else {
            ramp(0.3, 0.31, s.time) * s.decay(0.6)
        }
});

pub const GROAN: Sound = Sound::synthesised("groan", 0.8, 0.33, |s| {
    let wah = s.sine(1, 5.0);
    s.buzz(290.0 - 150.0 * s.time, 700.0 + 300.0 * wah, 0.5)
});

pub const BLIP: Sound = Sound::synthesised("blip", 0.08, 0.2, |s| s.sine(0, 760.0 + 2000.0 * s.time) * s.decay(0.035));

pub const RASPBERRY: Sound = Sound::synthesised("raspberry", 0.45, 0.3, |s| {
    let flap = s.sine(1, 31.0);
    s.buzz(125.0 + 90.0 * s.swell(0.45), 900.0, 0.5) * (0.6 + 0.4 * flap)
});

pub const SAY_ONE: Sound = spoken!("one");
pub const SAY_TWO: Sound = spoken!("two");
pub const SAY_THREE: Sound = spoken!("three");
pub const SAY_GO: Sound = spoken!("go");
pub const SAY_TEN_SECONDS: Sound = spoken!("ten-seconds").captioned(&text!("Ten seconds!"));
pub const SAY_ROUND_OVER: Sound = spoken!("round-over");
pub const SAY_VOTE: Sound = spoken!("vote");
pub const SAY_FINAL_ROUND: Sound = spoken!("final-round");
pub const SAY_WINNER: Sound = spoken!("winner");

pub const ALL: &[Sound] = &[
    STEP,
    BOING,
    SQUELCH,
    WHOOSH,
    THUD,
    POP,
    CHIME,
    CRACK,
    CRUMBLE,
    SPLASH,
    FUSE,
    BEEP,
    BANG,
    ZAP,
    WHISTLE,
    CHEER,
    FANFARE,
    GROAN,
    BLIP,
    RASPBERRY,
    SAY_ONE,
    SAY_TWO,
    SAY_THREE,
    SAY_GO,
    SAY_TEN_SECONDS,
    SAY_ROUND_OVER,
    SAY_VOTE,
    SAY_FINAL_ROUND,
    SAY_WINNER,
];
