//! What the start menu's rows do. Every seat has its own cursor; the leader's runs on into the show's settings.

use super::Couch;
use super::controller::{Controller, Signal, cycle, cycle_names};
use super::modal::{Field, Modal};
use super::pages::List;
use super::typing::Typing;
use crate::game::base::{MAX_BEANS, MAX_PLAYERS, MIN_BEANS, Tick, ticks};
use crate::game::client::Client;
use crate::game::net::ToRoom;
use crate::game::net::lobby::Record;
use crate::game::prefs::{Control, Setting};
use crate::game::show::{Difficulty, Look, MAX_NAME, Mode, Rules};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Row {
    Profile,
    Name,
    /// Colour, pattern, face or hat.
    Look(usize),
    Body,
    Ready,
    Mode,
    Game,
    Rounds,
    NextGame,
    Cpus,
    Difficulty,
    Voice,
    Online,
    Leaderboard,
    Settings,
    Credits,
    Quit,
}

pub(super) const CARD_ROWS: [Row; 8] =
    [Row::Profile, Row::Name, Row::Look(0), Row::Look(1), Row::Look(2), Row::Look(3), Row::Body, Row::Ready];
const READY_INTERVAL: Tick = ticks(0.25);
const READY: usize = CARD_ROWS.len() - 1;
const PARTY_LENGTHS: [u32; 3] = [3, 5, 8];

/// Only those that apply.
pub(super) fn show_rows(rules: &Rules) -> impl Iterator<Item = Row> + Clone + use<> {
    let by_mode: &[Row] = if rules.mode == Mode::Party { &[Row::Rounds, Row::NextGame] } else { &[Row::Game] };
    [Row::Mode]
        .iter()
        .chain(by_mode)
        .chain(&[
            Row::Cpus,
            Row::Difficulty,
            Row::Voice,
            Row::Online,
            Row::Leaderboard,
            Row::Settings,
            Row::Credits,
            Row::Quit,
        ])
        .copied()
        .filter(|&row| row != Row::Voice || Setting::Voice.applies())
}

/// The range of CPUs that the people leave room for.
pub(super) fn cpu_limits(client: &Client) -> (usize, usize) {
    let people = client.show().members.len().max(1);
    (MIN_BEANS.saturating_sub(people), MAX_BEANS - people)
}

impl Couch {
    pub(super) fn rows(&self, client: &Client, player: usize) -> impl Iterator<Item = Row> + Clone + use<> {
        let leads = self.leader() == Some(player);
        CARD_ROWS.into_iter().chain(show_rows(client.rules()).filter(move |_| leads))
    }

    pub(super) fn run_menu(&mut self, client: &mut Client) {
        if self.always_ready && self.is_online() && self.clock % READY_INTERVAL == 0 {
            for player in 0..MAX_PLAYERS {
                if client.seat(player).is_some_and(|seat| !client.show().members[seat].ready) {
                    client.outbox.send(&ToRoom::Ready { player, ready: true });
                }
            }
        }
        for index in 0..self.controls.all.len() {
            let pad = self.controls.all[index];
            if let Some(player) = self.player_of(pad.device).filter(|_| !self.is_covered()) {
                self.use_card(client, player, pad);
            }
        }
    }

    fn use_card(&mut self, client: &mut Client, player: usize, pad: Controller) {
        let mut rows = self.rows(client, player);
        let ready = client.seat(player).is_some_and(|seat| client.show().members[seat].ready);
        let Some(seat) = &mut self.seats[player] else { return };

        seat.cursor = pad.steer(seat.cursor, rows.clone().count());
        let row = rows.nth(seat.cursor).unwrap_or(Row::Ready);
        if pad.pressed(Control::Party) {
            return self.open(List::Party, pad.device);
        }
        if pad.goes_back() && !ready {
            return self.leave(client, player);
        }
        if pad.goes_back() || pad.pressed(Signal::Start) || (pad.confirms() && row == Row::Ready) {
            seat.cursor = READY;
            self.keep_profile(player);
            return client.outbox.send(&ToRoom::Ready { player, ready: !ready });
        }
        match row {
            Row::Name if pad.confirms() => {
                self.modal = Some(Modal::Typing(
                    Field::Name(player),
                    Typing::new("Your name", "", [MAX_NAME, usize::MAX], pad.device),
                ))
            }
            Row::Profile | Row::Look(_) | Row::Body if pad.confirms() && pad.pointed.is_some() => {
                self.change_bean(client, player, row, 1)
            }
            Row::Profile | Row::Look(_) | Row::Body if pad.confirms() => seat.cursor = READY,
            Row::Profile | Row::Name | Row::Look(_) | Row::Body if pad.step_across() != 0 => {
                self.change_bean(client, player, row, pad.step_across())
            }
            Row::Leaderboard if pad.confirms() => {
                self.ranked = self.profiles.leaderboard().map(Record::of).collect();
                self.open(List::Leaderboard, pad.device);
            }
            Row::Online if pad.change() != 0 => {
                self.open(if self.is_online() { List::Party } else { List::Online }, pad.device)
            }
            Row::Voice if pad.change() != 0 => self.prefs.settings.step(Setting::Voice, pad.change()),
            Row::Settings if pad.confirms() => self.open(List::Settings, pad.device),
            Row::Credits if pad.confirms() => self.open(List::Credits, pad.device),
            Row::Quit if pad.confirms() => self.wants_to_quit = true,
            _ if pad.change() != 0 => change_rules(client, row, pad.change()),
            _ => {}
        }
    }

    fn change_bean(&mut self, client: &mut Client, player: usize, row: Row, step: isize) {
        let Some(mut profile) = self.seats[player].as_ref().map(|seat| seat.profile.clone()) else { return };
        match row {
            Row::Name => {
                let names = &self.content.names;
                let index = names
                    .iter()
                    .position(|name| *name == profile.name)
                    .map_or(0, |index| cycle(index, step, names.len()));
                profile.name.clone_from(&names[index]);
            }
            Row::Body => profile.body = cycle_names(&self.bodies, &profile.body, step),
            Row::Look(part) => {
                let mut parts = profile.look.parts();
                parts[part] = cycle(parts[part], step, Look::CHOICES.parts()[part]);
                profile.look = parts.into();
            }
            _ => {
                // After the saved profiles comes a new one.
                let saved: Vec<_> = self.profiles_for(Some(player)).cloned().collect();
                let index = saved.iter().position(|other| other.id == profile.id).unwrap_or(saved.len());
                profile = saved.get(cycle(index, step, saved.len() + 1)).cloned().unwrap_or_else(|| self.new_profile());
            }
        }
        client.sit(player, &profile);
        if let Some(seat) = &mut self.seats[player] {
            seat.profile = profile;
        }
        if row != Row::Profile {
            self.keep_profile(player);
        }
    }
}

fn change_rules(client: &mut Client, row: Row, step: isize) {
    let mut rules = client.rules().clone();
    match row {
        Row::Mode if rules.mode == Mode::Party => {
            (rules.mode, rules.game) = (Mode::OneGame, rules.game.or(Some(client.catalogue[0].id())))
        }
        Row::Mode => (rules.mode, rules.game) = (Mode::Party, None),
        Row::Game => {
            let index = client.catalogue.iter().position(|entry| Some(entry.id()) == rules.game).unwrap_or(0);
            rules.game = Some(client.catalogue[cycle(index, step, client.catalogue.len())].id());
        }
        Row::Rounds => {
            let index = PARTY_LENGTHS.iter().position(|&length| length >= rules.rounds).unwrap_or(0);
            rules.rounds = PARTY_LENGTHS[cycle(index, step, PARTY_LENGTHS.len())];
        }
        Row::NextGame => rules.vote = !rules.vote,
        Row::Cpus => {
            let (fewest, most) = cpu_limits(client);
            rules.cpus = fewest + cycle(rules.cpus.clamp(fewest, most) - fewest, step, most - fewest + 1);
        }
        Row::Difficulty => {
            // After the four comes a mix of them.
            let index = if let [only] = rules.difficulties[..] { only as usize } else { Difficulty::ALL.len() };
            let chosen = Difficulty::ALL.get(cycle(index, step, Difficulty::ALL.len() + 1));
            rules.difficulties = chosen.map_or(Difficulty::ALL.to_vec(), |&only| vec![only]);
        }
        _ => return,
    }
    client.set_rules(rules);
}
