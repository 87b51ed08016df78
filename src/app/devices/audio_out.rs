//! The speaker, which may come and go, and what is played through it.

use super::hotplug::{Absence, HotplugDevice};
use super::jukebox::Jukebox;
use crate::app::couch::Couch;
use crate::game::present::round::Gallery;
use crate::game::present::sound::{Guests, Mixer, RATE, Vantage};
use crate::game::present::text::Notice;
use crate::game::rules::client::Client;
use crate::game::ui::Talk;
use crate::gfx::Camera;
use crate::notice;
use crate::platform::speaker::{LONG_PERIOD, SHORT_PERIOD, Speaker};
use crate::platform::window::Window;
use std::time::Duration;

/// A gap between frames longer than this is a stall, and not a slow machine.
const STALL: Duration = Duration::from_millis(250);

pub struct AudioOut {
    /// What the players should be told.
    pub troubles: Vec<Notice>,
    #[cfg(feature = "voice")]
    voice: super::voice_io::VoiceIo,
    jukebox: Jukebox,
    speaker: HotplugDevice<Speaker>,
    mixer: Mixer,
    listeners: Vec<Vantage>,
    frames: Vec<[f32; 2]>,
    played_at: Duration,
}

impl AudioOut {
    pub fn new(jukebox: Jukebox, gallery: &Gallery) -> Self {
        Self {
            #[cfg(feature = "voice")]
            voice: Default::default(),
            troubles: Vec::new(),
            jukebox,
            speaker: HotplugDevice::default(),
            mixer: Mixer::new(gallery),
            listeners: Vec::new(),
            frames: Vec::new(),
            played_at: Duration::ZERO,
        }
    }

    /// Call before the frame's ticks, which then send what was said.
    #[cfg(feature = "voice")]
    pub fn record(&mut self, couch: &mut Couch, client: &mut Client, window: &Window, clock: Duration) {
        self.troubles.extend(self.voice.record(couch, client, window, clock));
    }

    pub fn play(
        &mut self,
        couch: &mut Couch,
        client: &mut Client,
        window: &Window,
        cameras: &[Camera],
        clock: Duration,
    ) {
        let period = if couch.talk() == Talk::Off { LONG_PERIOD } else { SHORT_PERIOD };
        if self.speaker.device.as_ref().is_some_and(|speaker| speaker.period() != period) {
            self.speaker.close();
        }
        let missing = self.speaker.keep(clock, Speaker::is_lost, || Speaker::open(window, RATE, period));
        if let Some(absence) = missing {
            self.troubles.push(no_sound(absence));
        }
        let stalled = clock - self.played_at > STALL;
        self.played_at = clock;
        let Some(speaker) = &mut self.speaker.device else {
            client.voices.clear();
            return;
        };
        self.listeners.clear();
        self.listeners.extend(cameras.iter().map(Vantage::of));
        for cue in couch.director.ear.cues.drain(..) {
            self.mixer.cue(cue, &self.listeners);
        }
        self.frames.resize(speaker.hunger(stalled), [0.0; 2]);
        let own_music = couch.prefs.settings.music_gain() > 0.0 && self.jukebox.play(&mut self.frames);
        #[cfg(feature = "voice")]
        let speech = self.voice.codec.play(self.frames.len(), couch, client, &self.listeners);
        #[cfg(not(feature = "voice"))]
        let speech = &[];
        self.mixer.mix(
            &mut self.frames,
            Guests { own_music, speech },
            couch.director.accompaniment,
            &couch.prefs.settings,
        );
        #[cfg(feature = "voice")]
        self.voice.codec.gate.note_played(&self.frames);
        speaker.feed(&self.frames);
        for trouble in self.jukebox.troubles.drain(..) {
            self.troubles.push(notice!("{trouble}", trouble = trouble));
        }
    }
}

fn no_sound(absence: Absence) -> Notice {
    match absence {
        Absence::Unplugged => notice!("There is no sound (it was unplugged). It starts once a device is found"),
        Absence::Failed(cause) => {
            notice!("There is no sound ({cause}). It starts once a device is found", cause = cause)
        }
    }
}
