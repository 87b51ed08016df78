//! What a player's hands do during the show, and what their pad does back.

use super::input::{Controller, Device};
use super::network::NetworkView;
use super::seats::Seats;
use crate::game::present::settings::{InvertLook, Settings};
use crate::game::present::view::Chase;
use crate::game::rules::base::{BeanId, DT, MAX_PLAYERS, Tick, ticks};
use crate::game::rules::bean::bot::mash_rate;
use crate::game::rules::bean::{Input, Stance};
use crate::game::rules::client::Client;
use crate::game::rules::messages::ToRoom;
use crate::game::rules::round::{Moment, Playing};
use crate::game::rules::show::{Difficulty, Mode, Outcome, Phase};
use crate::game::ui::prefs::Control;
use crate::phys::math::{Vec2, vec2};
use crate::platform::input::PadId;

/// Presses this soon into a screen are the last of the mashing, not a choice.
const SETTLING_TIME: Tick = ticks(1.0);
const MIDDLE_OFFER: usize = 1;
const OUT_RUMBLE: f32 = 1.0;
const TUMBLE_RUMBLE: f32 = 0.8;
const KNOCK_RUMBLE: f32 = 0.4;

/// A pad to shake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    pub pad: PadId,
    /// From 0 to 1.
    pub strength: f32,
}

pub struct Gameplay {
    /// For the platform to take.
    pub rumbles: Vec<Rumble>,
    hands: [Hands; MAX_PLAYERS],
    /// The seed of the round that is being skipped.
    skipped_round: Option<u64>,
}

impl Default for Gameplay {
    fn default() -> Self {
        Self { rumbles: Vec::with_capacity(4 * MAX_PLAYERS), hands: Default::default(), skipped_round: None }
    }
}

impl Gameplay {
    /// Forgets whoever had a seat before.
    pub(super) fn reset_seat(&mut self, player: usize) {
        self.hands[player] = Hands::default();
    }

    /// The offer that a player points at.
    pub(super) fn vote_cursor(&self, player: usize) -> usize {
        self.hands[player].vote_cursor
    }

    pub(super) fn centre_vote_cursors(&mut self) {
        for hands in &mut self.hands {
            hands.vote_cursor = MIDDLE_OFFER;
        }
    }

    /// Answers the screens between rounds.
    pub(super) fn vote_or_proceed(&mut self, client: &mut Client, player: usize, pad: &Controller) {
        if client.phase() == Phase::Vote {
            return self.vote(client, player, pad);
        }
        let awaits_a_press = offers_replay(client) || client.phase() == Phase::Podium;
        if awaits_a_press && has_settled(client) && pad.confirms() {
            client.outbox.send(&ToRoom::Proceed);
        }
    }

    fn vote(&mut self, client: &mut Client, player: usize, pad: &Controller) {
        let Some(vote) = &client.show().vote else { return };
        let cursor = &mut self.hands[player].vote_cursor;
        // The offers stand in a row or in a column, by the shape of the screen.
        let step = pad.step_across() + pad.step_down();
        let last_offer = vote.offers.len().saturating_sub(1);
        if let Some(under_mouse) = pad.pointed {
            *cursor = under_mouse;
        }
        // It stops at either end.
        *cursor = cursor.saturating_add_signed(step).min(last_offer);
        if pad.confirms() {
            client.outbox.send(&ToRoom::Vote { player, offer: *cursor });
        }
    }

    /// Turns a player's camera, and returns what they ask of their bean.
    pub(super) fn steer(
        &mut self,
        client: &Client,
        player: usize,
        pad: &Controller,
        chase: &mut Chase,
        settings: &Settings,
    ) -> Input {
        let Some(seat) = client.seat(player) else { return Input::default() };
        let Some(round) = client.round() else { return Input::default() };
        let signs = look_signs(settings.invert_look);
        chase.look(pad.look() * signs * settings.look_speed.share());

        let moment = round.moment();
        // A heckler's buttons are for the cloud.
        let is_watching = !moment.is_standing(seat) && !moment.hecklers.contains(seat);
        let watches_next = pad.pressed(Control::Jump);
        let watches_previous = pad.pressed(Control::Dive);
        if is_watching && (watches_next || watches_previous) {
            chase.switch(&moment, watches_next);
        }
        let holds_to_mash = settings.hold_to_mash || moment.level.setup.helped.contains(seat);
        let buttons = self.hands[player].buttons(pad, &moment, seat, holds_to_mash);
        Input { stick: chase.on_ground(pad.stick()), ..buttons }
    }

    pub(super) fn skip_on_request(&mut self, client: &Client, network: &NetworkView, player: usize, pad: &Controller) {
        if pad.pressed(Control::Push) && client.seat(player).is_some() && may_skip(client, network) {
            self.skip(client);
        }
    }

    pub(super) fn skip(&mut self, client: &Client) {
        self.skipped_round = client.show().round.map(|round| round.seed);
    }

    pub(super) fn is_skipping(&self, client: &Client) -> bool {
        client.phase() == Phase::Play && client.show().round.map(|round| round.seed) == self.skipped_round
    }

    pub(super) fn rumble(&mut self, client: &Client, seats: &Seats, settings: &Settings) {
        let Some(round) = client.round() else { return };
        for (player, bean) in client.players() {
            let Some(seat) = seats.get(player) else { continue };
            let Some(strength) = self.hands[player].rumble_strength(round, bean) else { continue };
            if let Some(Device::Pad(pad)) = seat.device
                && settings.rumble
            {
                self.rumbles.push(Rumble { pad, strength });
            }
        }
    }
}

fn look_signs(invert: InvertLook) -> Vec2 {
    match invert {
        InvertLook::Off => vec2(1.0, 1.0),
        InvertLook::Vertical => vec2(1.0, -1.0),
        InvertLook::Sideways => vec2(-1.0, 1.0),
        InvertLook::Both => vec2(-1.0, -1.0),
    }
}

/// Whether a player has yet to say that they have practised enough.
pub(super) fn is_practising(client: &Client, player: usize) -> bool {
    let is_unready = |seat: BeanId| !client.show().members[seat].ready;
    client.phase() == Phase::Practice && client.seat(player).is_some_and(is_unready)
}

pub(super) fn asks_to_end_practice(client: &Client, player: usize, pad: &Controller) -> bool {
    is_practising(client, player) && pad.trigger.is_some() && pad.trigger == pad.ready_trigger()
}

pub(super) fn asks_for_start_menu(client: &Client, pad: &Controller) -> bool {
    offers_replay(client) && has_settled(client) && pad.goes_back() && client.leads()
}

/// Skipping runs the clock fast, which only a machine on its own can do, once all its people are done.
pub(super) fn is_skippable(client: &Client, network: &NetworkView) -> bool {
    let Some(round) = client.round() else { return false };
    let mut people = client.show().members.iter().enumerate().filter(|(_, member)| member.is_person());
    let are_all_done = people.all(|(seat, _)| !round.moment().is_standing(seat));
    are_all_done && client.phase() == Phase::Play && !network.is_online()
}

/// Whether Push skips. Hecklers need it for their clouds, so they skip from the pause menu.
pub(super) fn may_skip(client: &Client, network: &NetworkView) -> bool {
    is_skippable(client, network) && !client.show().rules.hecklers
}

fn offers_replay(client: &Client) -> bool {
    client.phase() == Phase::Results && client.show().rules.mode == Mode::OneGame
}

fn has_settled(client: &Client) -> bool {
    client.now() - client.show().since >= SETTLING_TIME
}

/// What is remembered of one player from tick to tick.
#[derive(Default)]
struct Hands {
    vote_cursor: usize,
    /// A held jump counts as a fresh press each time that this passes 1.
    mash_progress: f32,
    /// Whether a two-button pad's second button is being held for a dive.
    is_diving: bool,
    knocked_at: Tick,
    is_out: bool,
}

impl Hands {
    fn buttons(&mut self, pad: &Controller, round: &Moment, seat: BeanId, holds_to_mash: bool) -> Input {
        let is_struggling = round.holds[seat].is_some_and(|hold| hold.posture.is_struggle());
        if holds_to_mash && is_struggling && pad.down(Control::Jump) {
            self.mash_progress = self.mash_progress.fract() + mash_rate(Difficulty::Normal) * DT;
        } else {
            self.mash_progress = 0.0;
        }
        if !pad.down(Control::Push) {
            self.is_diving = false;
        }
        let mut push = pad.pressed(Control::Push);
        if push && pad.has_two_buttons() && round.beans.push_target(seat).is_none() {
            push = false;
            self.is_diving = true;
        }
        Input {
            jump: pad.pressed(Control::Jump) || self.mash_progress >= 1.0,
            push,
            dive: pad.down(Control::Dive) || self.is_diving,
            grab: pad.down(Control::Grab),
            ..Input::default()
        }
    }

    /// How hard the pad should shake for what has just happened.
    fn rumble_strength(&mut self, round: &dyn Playing, seat: BeanId) -> Option<f32> {
        let motor = round.world().motors[seat]?;
        let was_just_knocked = motor.knocked_at > self.knocked_at;
        let was_out = self.is_out;
        self.knocked_at = motor.knocked_at;
        self.is_out = matches!(round.moment().standings[seat], Outcome::Out { at } if at >= 0);

        if self.is_out && !was_out {
            Some(OUT_RUMBLE)
        } else if !was_just_knocked {
            None
        } else if motor.stance == Stance::Tumbling {
            Some(TUMBLE_RUMBLE)
        } else {
            Some(KNOCK_RUMBLE)
        }
    }
}
