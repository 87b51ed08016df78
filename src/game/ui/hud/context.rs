//! What the HUD may read.

use crate::game::present::round::AnyArt;
use crate::game::present::settings::Settings;
use crate::game::present::sound::Chat;
use crate::game::present::text::Text;
use crate::game::present::view::{SceneView, Viewer};
use crate::game::rules::base::BeanId;
use crate::game::rules::client::Client;
use crate::game::rules::round::Playing;
use crate::game::rules::show::Content;
use crate::game::ui::input::{Controller, Controllers, Device, Signal};
use crate::game::ui::network::NetworkView;
use crate::game::ui::seats::Seats;
use crate::game::ui::widgets::{Badge, Ui, draw_footer};
use crate::phys::math::Vec3;

/// Lent for one frame.
pub struct HudContext<'a> {
    pub client: &'a Client,
    pub controllers: &'a Controllers,
    pub seats: &'a Seats,
    pub network: &'a NetworkView,
    pub settings: &'a Settings,
    pub chat: &'a Chat,
    pub scene_view: &'a SceneView,
    pub content: &'a Content,
}

impl HudContext<'_> {
    pub fn art(&self, round: &dyn Playing) -> &dyn AnyArt {
        self.scene_view.gallery.art(&round.moment())
    }

    pub fn badge(&self, seat: BeanId) -> Badge {
        let members = &self.client.show().members;
        let people_so_far = || members[..=seat].iter().filter(|member| member.is_person()).count();
        Badge { color: self.scene_view.colors[seat], number: members[seat].is_person().then(people_so_far) }
    }

    pub fn own_bean(&self, viewer: Viewer) -> Option<BeanId> {
        let Viewer::Player(player) = viewer else { return None };
        self.client.seat(player)
    }

    /// Where the bean that a player's camera follows was drawn.
    pub fn followed_by(&self, viewer: Viewer) -> Option<Vec3> {
        let Viewer::Player(player) = viewer else { return None };
        self.scene_view.cast.drawn[self.scene_view.framing.chase[player].subject]
    }

    pub fn hinted_pad(&self, player: usize) -> Controller {
        self.seats.hinted_pad(self.controllers, player)
    }

    pub fn leader_pad(&self) -> Controller {
        self.seats.leader_pad(self.controllers)
    }

    pub fn mouse_device(&self) -> Device {
        self.seats.mouse_device(self.controllers)
    }

    /// A hint line in the leader's glyphs, which the mouse can click.
    pub fn draw_leader_footer(&self, ui: &mut Ui, hints: &[(Signal, Text<'static>)]) {
        ui.mouse = Some(self.mouse_device());
        draw_footer(ui, &self.leader_pad(), hints);
    }
}
