//! What a menu may read and change.

use crate::game::present::sound::Chat;
use crate::game::present::view::SceneView;
use crate::game::rules::base::Tick;
use crate::game::rules::client::Client;
use crate::game::rules::records::profiles::Profiles;
use crate::game::rules::show::Content;
use crate::game::ui::gameplay::Gameplay;
use crate::game::ui::hud::HudContext;
use crate::game::ui::input::Controllers;
use crate::game::ui::network::NetworkView;
use crate::game::ui::notices::Notices;
use crate::game::ui::prefs::Prefs;
use crate::game::ui::seats::Seats;

/// Lent for one tick or one frame.
pub struct MenuContext<'a> {
    pub client: &'a mut Client,
    pub controllers: &'a mut Controllers,
    pub seats: &'a mut Seats,
    pub gameplay: &'a mut Gameplay,
    pub network: &'a mut NetworkView,
    pub notices: &'a mut Notices,
    pub prefs: &'a mut Prefs,
    pub profiles: &'a mut Profiles,
    pub chat: &'a mut Chat,
    pub wants_to_quit: &'a mut bool,
    pub scene_view: &'a SceneView,
    pub content: &'a Content,
    /// Counts on while the game is paused.
    pub clock: Tick,
}

impl MenuContext<'_> {
    /// The same, for what only reads.
    pub fn hud(&self) -> HudContext<'_> {
        HudContext {
            client: self.client,
            controllers: self.controllers,
            seats: self.seats,
            network: self.network,
            settings: &self.prefs.settings,
            chat: self.chat,
            scene_view: self.scene_view,
            content: self.content,
        }
    }
}
