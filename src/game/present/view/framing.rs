//! Which cameras share the screen, and whose each is.

use super::cameras::{Chase, Overview};
use super::split;
use crate::game::present::settings::Settings;
use crate::game::rules::base::MAX_PLAYERS;
use crate::game::rules::client::Client;
use crate::game::rules::round::Moment;
use crate::game::rules::show::Phase;
use crate::gfx::{Rect, Scene};

/// Whose view a camera is.
#[derive(Clone, Copy, PartialEq)]
pub enum Viewer {
    Player(usize),
    Everyone,
}

#[derive(Default)]
pub struct Framing {
    pub chase: [Chase; MAX_PLAYERS],
    /// One for each of the scene's cameras.
    pub viewers: Vec<Viewer>,
    overview: Overview,
    /// The seed of the round that each camera is set for.
    chase_seeds: [Option<u64>; MAX_PLAYERS],
    overview_seed: Option<u64>,
}

impl Framing {
    /// Moves the cameras. They keep to ticks, since a player's stick is read relative to one.
    pub fn tick(&mut self, client: &Client, settings: &Settings) {
        let Some(round) = client.round() else { return };
        let moment = round.moment();
        let seed = Some(moment.level.setup.seed);
        for (player, seat) in client.players() {
            if self.chase_seeds[player] != seed {
                self.chase_seeds[player] = seed;
                self.chase[player] = Chase::behind(&moment, seat, settings);
            }
            self.chase[player].follow(&moment, &round.world().physics, seat, settings);
        }
        self.overview.follow(&moment, self.overview_seed != seed);
        self.overview_seed = seed;
    }

    pub(super) fn aim(
        &mut self,
        client: &Client,
        round: &Moment,
        screen: Rect,
        blend: f32,
        settings: &Settings,
        scene: &mut Scene,
    ) {
        let is_shared = round.level.info.shared_view || matches!(client.phase(), Phase::Card | Phase::Results);
        let players = client.players().filter(|_| !is_shared);
        let mut panes = split::panes(screen, players.clone().count());
        for ((player, _), pane) in players.zip(&mut panes) {
            scene.cameras.push(self.chase[player].camera(pane, blend));
            self.viewers.push(Viewer::Player(player));
        }
        // Three players leave a pane over; a shared view leaves them all.
        if let Some(pane) = panes.next() {
            let is_calm = settings.reduced_motion;
            scene.cameras.push(self.overview.camera(round, pane, blend, is_calm));
            self.viewers.push(Viewer::Everyone);
        }
    }
}
