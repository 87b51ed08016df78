//! The microphone, which is open only while voice chat is on and the game is online.

use super::hotplug::{Absence, HotplugDevice};
use super::voice_codec::VoiceCodec;
use crate::app::couch::Couch;
use crate::game::present::sound::jitter::{FRAME, SPEECH_RATE};
use crate::game::present::text::Notice;
use crate::game::rules::client::Client;
use crate::game::ui::Talk;
use crate::notice;
use crate::platform::microphone::Microphone;
use crate::platform::window::Window;
use std::time::Duration;

const RELISTING: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct VoiceIo {
    pub codec: VoiceCodec,
    microphone: HotplugDevice<Microphone>,
    /// The one that was asked for when it was opened.
    chosen: String,
    next_listing: Duration,
}

impl VoiceIo {
    /// Returns what the players should be told.
    pub fn record(
        &mut self,
        couch: &mut Couch,
        client: &mut Client,
        window: &Window,
        clock: Duration,
    ) -> Option<Notice> {
        if couch.ui.menus.is_in_settings() && clock >= self.next_listing {
            couch.chat.microphones = Microphone::names(window);
            self.next_listing = clock + RELISTING;
        }
        if couch.talk() == Talk::Off || self.chosen != couch.prefs.microphone {
            self.chosen.clone_from(&couch.prefs.microphone);
            self.microphone = HotplugDevice::default();
            couch.chat.level = None;
            return None;
        }
        // One that was chosen and is missing is waited for, since another might be somewhere that it should not listen.
        let name = Some(self.chosen.as_str()).filter(|name| !name.is_empty());
        let missing = self.microphone.keep(clock, Microphone::is_lost, || Microphone::open(window, name, SPEECH_RATE));
        match &mut self.microphone.device {
            Some(microphone) => self.codec.speak(microphone.read(&mut [0; 10 * FRAME]), couch, client),
            None => couch.chat.level = None,
        }
        Some(match missing? {
            Absence::Unplugged => notice!("There is no microphone (it was unplugged), but you can still listen"),
            Absence::Failed(cause) => {
                notice!("There is no microphone ({cause}), but you can still listen", cause = cause)
            }
        })
    }
}
