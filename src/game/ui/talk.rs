//! When the microphone may be heard.

use crate::game::present::settings::{Settings, VoiceChat};

/// Whether what the microphone hears may be sent, and as which player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Talk {
    /// The microphone must not even be open.
    Off,
    Waiting,
    Held(usize),
    WhenHeard(usize),
}

impl Talk {
    /// `holder` is a player who has the button for talking down.
    pub(super) fn online(settings: &Settings, holder: Option<usize>, leader: Option<usize>) -> Self {
        if settings.voice_chat == VoiceChat::Off {
            return Self::Off;
        }
        if let Some(player) = holder {
            return Self::Held(player);
        }
        match leader {
            Some(leader) if settings.voice_chat == VoiceChat::VoiceActivated => Self::WhenHeard(leader),
            _ => Self::Waiting,
        }
    }
}
