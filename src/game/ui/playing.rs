//! What a player's hands do during the show, and what their pad does back.

use super::Couch;
use super::controller::{Controller, Device};
use super::pages::List;
use crate::game::base::{BeanId, DT, Tick, ticks};
use crate::game::bean::bot::mash_rate;
use crate::game::bean::{Input, Stance};
use crate::game::client::Client;
use crate::game::net::ToRoom;
use crate::game::prefs::{Control, Setting};
use crate::game::round::{Playing, RoundWorld};
use crate::game::show::{Difficulty, Mode, Outcome, Phase};
use crate::phys::math::vec2;

/// Presses this soon into a screen are the last of the mashing, not a choice.
const MOMENT: Tick = ticks(1.0);

#[derive(Default)]
pub(super) struct Hands {
    /// How near a held button is to its next press.
    thumb: f32,
    /// Whether a two-button pad's second button is being held for a dive.
    diving: bool,
    knocked_at: Tick,
    out: bool,
}

impl Hands {
    fn input(&mut self, pad: Controller, field: &RoundWorld, seat: BeanId, holds_to_mash: bool) -> Input {
        // Wherever a bean is held still, jump is there to be mashed.
        let mashing = holds_to_mash && field.holds[seat].is_some() && pad.down(Control::Jump);
        self.thumb = if mashing { self.thumb.fract() + mash_rate(Difficulty::Normal) * DT } else { 0.0 };
        let mut push = pad.pressed(Control::Push);
        self.diving &= pad.down(Control::Push);
        if push && pad.has_two_buttons() && field.beans.push_target(seat).is_none() {
            (push, self.diving) = (false, true);
        }
        Input {
            jump: pad.pressed(Control::Jump) || self.thumb >= 1.0,
            push,
            dive: pad.down(Control::Dive) || self.diving,
            ..Input::default()
        }
    }

    /// How hard the pad should shake for what has just happened.
    fn jolt(&mut self, round: &dyn Playing, seat: BeanId) -> Option<f32> {
        let (beans, out) = (&round.field().beans, matches!(round.standings()[seat], Outcome::Out { at } if at >= 0));
        let knocked = std::mem::replace(&mut self.knocked_at, beans.knocked_at[seat]) < beans.knocked_at[seat];
        match !std::mem::replace(&mut self.out, out) && out {
            true => Some(1.0),
            false => knocked.then_some(if beans.stance[seat] == Stance::Tumbling { 0.8 } else { 0.4 }),
        }
    }
}

impl Couch {
    pub(super) fn play(&mut self, client: &mut Client, player: usize, pad: Controller) -> Input {
        let settled = client.now() - client.show().since >= MOMENT;
        let replays = client.phase() == Phase::Results && client.show().rules.mode == Mode::OneGame;
        match client.phase() {
            Phase::Vote => self.vote(client, player, pad),
            _ if settled && replays && pad.goes_back() && client.leads() => {
                self.leave_show(client);
                return Input::default();
            }
            phase if settled && (replays || phase == Phase::Podium) && pad.confirms() => {
                client.outbox.send(&ToRoom::Proceed)
            }
            _ => {}
        }
        self.open_on_request(pad);
        if pad.pressed(Control::Taunt) {
            client.outbox.send(&ToRoom::Taunt { player, phrase: self.rng.below(self.content.taunts.len()) });
        }
        let may_skip = self.may_skip(client);
        let (Some(seat), Some(round), Some(own)) = (client.seat(player), client.round(), &mut self.seats[player])
        else {
            return Input::default();
        };
        let (chase, settings) = (&mut self.scene_view.chase[player], &self.prefs.settings);
        let inversion =
            [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)][settings.choice(Setting::InvertLook)];
        chase.look(pad.look() * inversion * settings.share(Setting::LookSpeed));
        if round.standings()[seat] != Outcome::Standing {
            if pad.pressed(Control::Jump) || pad.pressed(Control::Dive) {
                chase.switch(round, pad.pressed(Control::Jump));
            }
            if pad.pressed(Control::Push) && may_skip {
                self.skipped = client.show().round.map(|round| round.seed);
            }
        }
        Input {
            stick: chase.on_ground(pad.stick()),
            ..own.hands.input(pad, round.field(), seat, settings.is_on(Setting::HoldToMash))
        }
    }

    pub(super) fn open_on_request(&mut self, pad: Controller) {
        let pages = [(Control::Pause, List::Pause), (Control::Menu, List::LeaveShow), (Control::Party, List::Party)];
        if let Some((_, list)) = pages.into_iter().find(|&(control, _)| pad.pressed(control) && self.pages.is_empty()) {
            self.open(list, pad.device);
        }
    }

    fn vote(&mut self, client: &mut Client, player: usize, pad: Controller) {
        let (Some(seat), Some(vote)) = (&mut self.seats[player], &client.show().vote) else { return };
        let pointed = pad.pointed.unwrap_or(seat.cursor).saturating_add_signed(pad.step_across() + pad.step_down());
        seat.cursor = pointed.min(vote.offers.len().saturating_sub(1));
        if pad.confirms() {
            client.outbox.send(&ToRoom::Vote { player, offer: seat.cursor });
        }
    }

    /// Skipping runs the clock fast, which only a machine on its own can do.
    pub(super) fn may_skip(&self, client: &Client) -> bool {
        let mut people = client.show().members.iter().enumerate().filter(|(_, member)| member.is_person());
        !self.is_online()
            && client.round().is_some_and(|round| people.all(|(seat, _)| round.standings()[seat] != Outcome::Standing))
    }

    pub(super) fn feel_round(&mut self, client: &Client) {
        let Some(round) = client.round() else { return };
        for (player, seat) in client.players() {
            let Some(own) = &mut self.seats[player] else { continue };
            let jolt = own.hands.jolt(round, seat).filter(|_| self.prefs.settings.is_on(Setting::Rumble));
            if let (Some(strength), Some(Device::Pad(pad))) = (jolt, own.device) {
                self.rumbles.push((pad, strength));
            }
        }
    }
}
