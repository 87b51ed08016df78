//! What is drawn over the show: a file for each of its screens, and for what goes over any of them.

mod banners;
mod context;
mod knockouts;
mod link_quality;
mod overlay;
mod panels;
mod play_hints;
mod podium;
mod practice;
mod results;
mod round;
mod round_card;
mod tags;
mod voices;
mod vote;

pub use context::HudContext;
pub use link_quality::draw_link_quality;
pub use overlay::Vitals;
pub use podium::podium_staging;
pub use tags::draw_tags;
pub use voices::draw_voices;
pub use vote::vote_staging;

use super::gameplay::Gameplay;
use super::input::Controllers;
use super::widgets::Ui;
use crate::game::present::text::Text;
use crate::game::rules::base::Tick;
use crate::game::rules::client::Client;
use crate::game::rules::show::Phase;
use crate::game::ui::prefs::Control;
use crate::gfx::Scene;

/// A phase that began by this tick is the one that the game opened on.
const LAUNCH: Tick = 2;

#[derive(Default)]
pub struct Hud {
    /// For the main loop to fill in.
    pub vitals: Vitals,
    shows_overlay: bool,
}

impl Hud {
    pub(super) fn toggle_overlay_on_request(&mut self, controllers: &Controllers) {
        if controllers.all.iter().any(|pad| pad.pressed(Control::Overlay)) {
            self.shows_overlay = !self.shows_overlay;
        }
    }

    pub(super) fn draw_phase(
        &self,
        ui: &mut Ui,
        hud: &HudContext,
        scene: &Scene,
        gameplay: &Gameplay,
        caption: Option<Text>,
    ) {
        match hud.client.phase() {
            Phase::Menu => {}
            Phase::Vote => vote::draw(ui, hud, scene, gameplay),
            Phase::Card => round_card::draw(ui, hud, scene),
            Phase::Practice | Phase::Countdown | Phase::Play | Phase::Over => round::draw(ui, hud, scene, caption),
            Phase::Results => results::draw(ui, hud),
            Phase::Podium => podium::draw(ui, hud, scene),
        }
    }

    pub(super) fn draw_overlay(&self, ui: &mut Ui, hud: &HudContext, scene: &Scene) {
        if self.shows_overlay {
            overlay::draw(ui, hud, scene, self.vitals);
        }
    }
}

/// Hides the cut from one place to another.
pub fn draw_wipe(ui: &mut Ui, client: &Client) {
    // A count is new only after a practice. Otherwise it is as old as its card.
    let is_new_place = !matches!(client.phase(), Phase::Play | Phase::Over | Phase::Results);
    if is_new_place && client.show().since > LAUNCH {
        ui.wipe();
    }
}
