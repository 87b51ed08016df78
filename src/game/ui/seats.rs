//! Which device and which profile each player has.

use super::Couch;
use super::controller::{Controller, Device, KEYBOARD};
use crate::game::base::{BeanId, MAX_PLAYERS};
use crate::game::client::Client;
use crate::game::show::profiles::Profile;
use crate::game::show::{Look, Phase, tidy_name};

use crate::gfx::Color;
use crate::platform::input::Model;
use std::cell::Cell;

pub(super) const NO_PAD: &str = "has no pad. Press a button on a free one.";
const BOLD_COLORS: usize = 8;

pub(super) struct Seat {
    /// None until a free device claims it.
    pub device: Option<Device>,
    pub profile: Profile,
    /// A row of the menu, or an offer of the vote.
    pub cursor: usize,
    /// The first row that its card shows.
    pub top: Cell<usize>,
    /// The pad that it had, while that is gone.
    lost: Option<Model>,
    model: Option<Model>,
    pub hands: super::playing::Hands,
}

impl Couch {
    /// Seats people with no menu. The keyboard drives the first, and pads take the rest as they are touched.
    pub fn seat_at_once(&mut self, client: &mut Client, players: usize, first_name: Option<&str>) {
        self.always_ready = players > 0;
        for player in 0..players {
            let mut profile = self.free_profile();
            if let Some(name) = first_name.filter(|_| player == 0).map(tidy_name) {
                let known = self.profiles.list().iter().find(|profile| profile.name == name).cloned();
                profile = known.unwrap_or_else(|| Profile::new(self.rng.bits(), name, self.new_profile().look));
            }
            self.sit(client, player, (player == 0).then_some(KEYBOARD), profile);
        }
    }

    /// Gives the first seat a body by its name, whatever the case. The error lists the choices.
    pub fn wear(&mut self, client: &mut Client, name: &str) -> Result<(), String> {
        let known = self.bodies.iter().find(|body| body.eq_ignore_ascii_case(name)).cloned();
        let body = known.or(name.eq_ignore_ascii_case("bean").then(String::new));
        let body = body.ok_or_else(|| format!("bean, {}", self.bodies.join(", ")))?;
        match self.seats[0].take() {
            Some(seat) => self.sit(client, 0, seat.device, seat.profile.wearing(body)),
            None => self.first_body = Some(body),
        }
        Ok(())
    }

    pub(super) fn sit(&mut self, client: &mut Client, player: usize, device: Option<Device>, profile: Profile) {
        let profile = match self.first_body.take() {
            Some(body) => profile.wearing(body),
            None => profile,
        };
        client.sit(player, &profile);
        let (top, hands) = Default::default();
        self.seats[player] = Some(Seat { device, profile, cursor: 0, top, lost: None, model: None, hands });
    }

    /// The saved profiles that nobody but `player` is using, the last used first.
    pub(super) fn profiles_for(&self, player: Option<usize>) -> impl Iterator<Item = &Profile> {
        let others = move || {
            (0..MAX_PLAYERS).filter(move |&other| Some(other) != player).filter_map(|other| self.seats[other].as_ref())
        };
        self.profiles.list().iter().filter(move |profile| others().all(|seat| seat.profile.id != profile.id))
    }

    pub(super) fn free_profile(&mut self) -> Profile {
        let saved = self.profiles_for(None).next().cloned();
        saved.unwrap_or_else(|| self.new_profile())
    }

    /// With a name and a colour that nobody here has.
    pub(super) fn new_profile(&mut self) -> Profile {
        let seated = || self.seats.iter().flatten().map(|seat| &seat.profile);
        let names = &self.content.names;
        let mut from_anywhere = names.iter().cycle().skip(self.rng.below(names.len())).take(names.len());
        let unused =
            from_anywhere.find(|&name| seated().chain(self.profiles.list()).all(|profile| profile.name != *name));
        // From the first few, which are the easiest to tell apart, and not always red, or every couch online would be.
        let color = (self.rng.below(BOLD_COLORS)..BOLD_COLORS)
            .chain(0..Look::CHOICES.color)
            .find(|&color| seated().all(|profile| profile.look.color != color));
        let look = Look { color: color.unwrap_or(0), ..Look::random(&mut self.rng) };
        Profile::new(self.rng.bits(), unused.unwrap_or(&names[0]).clone(), look)
    }

    pub fn keep_profiles(&mut self) {
        for player in 0..MAX_PLAYERS {
            if self.seats[player].as_ref().is_some_and(|seat| !self.profiles.list().contains(&seat.profile)) {
                self.keep_profile(player);
            }
        }
    }

    /// Those at the couch go first, in the order of their seats, so that they are dealt the same way tomorrow.
    pub(super) fn keep_profile(&mut self, player: usize) {
        let Some(seat) = &self.seats[player] else { return };
        self.profiles.keep(&seat.profile);
        for seat in self.seats.iter().rev().flatten() {
            self.profiles.bring_to_front(&seat.profile.id);
        }
    }

    pub(super) fn rename(&mut self, client: &mut Client, player: usize, name: &str) {
        let Some(seat) = self.seats[player].as_mut().filter(|_| !name.is_empty()) else { return };
        seat.profile.name = tidy_name(name);
        client.sit(player, &seat.profile);
        self.keep_profile(player);
    }

    pub(super) fn player_of(&self, device: Device) -> Option<usize> {
        self.seats.iter().position(|seat| seat.as_ref().is_some_and(|seat| seat.device == Some(device)))
    }

    /// The first player who has no device.
    pub(super) fn stranded(&self) -> Option<usize> {
        self.seats.iter().position(|seat| seat.as_ref().is_some_and(|seat| seat.device.is_none()))
    }

    /// A seat outlives its pad. Offline the game pauses, and until the seat is claimed a CPU minds its bean.
    pub(super) fn mind_devices(&mut self, client: &mut Client) {
        for player in 0..MAX_PLAYERS {
            client.bot_driven[player] = false;
            let Some(seat) = &mut self.seats[player] else { continue };
            let pad = seat.device.and_then(|device| self.controls.of(device));
            let unplugged = seat.device.take_if(|_| pad.is_none()).is_some();
            seat.lost = if unplugged { seat.model } else { seat.lost.filter(|_| pad.is_none()) };
            (seat.model, client.bot_driven[player]) = (pad.and_then(|pad| pad.model), seat.lost.is_some());
            let name = unplugged.then(|| seat.profile.name.clone());
            match name {
                _ if client.phase() == Phase::Menu && pad.is_none() && !self.always_ready => self.leave(client, player),
                Some(name) if self.is_online() => self.notify(format!("{name} {NO_PAD}")),
                Some(_) => self.pause_by_itself(),
                None => {}
            }
        }
        while let Some(pad) = self.controls.join_request(|device| self.player_of(device).is_some()) {
            if !self.answer_join_request(client, pad) {
                self.controls.swallow(pad.device);
            }
        }
        self.controls.second_keyboard_seated = self.player_of(Device::Keyboard(1)).is_some();
    }

    /// Gives a free device a seat that has none, one that had its like first, or else a new one. Says whether it did.
    fn answer_join_request(&mut self, client: &mut Client, pad: Controller) -> bool {
        let waiting = self.seats.iter_mut().flatten().filter(|seat| seat.device.is_none());
        if let Some(seat) = waiting.min_by_key(|seat| seat.lost != pad.model) {
            seat.device = Some(pad.device);
            return true;
        }
        let vacancy = self.seats.iter().position(Option::is_none).filter(|_| pad.touched.1 && !self.is_covered());
        let Some(player) = vacancy else { return false };
        let profile = self.free_profile();
        self.sit(client, player, Some(pad.device), profile);
        true
    }

    pub(super) fn leave(&mut self, client: &mut Client, player: usize) {
        self.seats[player] = None;
        client.leave(player);
    }

    pub(super) fn controller(&self, player: usize) -> Option<Controller> {
        self.controls.of(self.seats[player].as_ref()?.device?)
    }

    /// What hints are drawn for: the player's device, or a pad such as they will pick up.
    pub(super) fn hinted(&self, player: usize) -> Controller {
        self.controller(player).unwrap_or(self.controls.any_pad)
    }

    /// A seat's colour, and for a person, the number that tells them apart without it.
    pub(super) fn badge(&self, client: &Client, seat: BeanId) -> (Color, Option<usize>) {
        let members = &client.show().members;
        let number = members[seat].is_person().then(|| members[..=seat].iter().filter(|it| it.is_person()).count());
        (self.scene_view.colors[seat], number)
    }

    /// The mouse speaks for the keyboard's seat if it has one, and otherwise for the leader.
    pub(super) fn mouse_device(&self) -> Device {
        self.player_of(KEYBOARD)
            .or(self.leader())
            .and_then(|player| self.controller(player))
            .map_or(KEYBOARD, |pad| pad.device)
    }

    /// The player who sets the rules.
    pub(super) fn leader(&self) -> Option<usize> {
        self.seats.iter().position(Option::is_some)
    }

    pub(super) fn leader_pad(&self) -> Controller {
        self.leader().map_or(self.controls.all[0], |leader| self.hinted(leader))
    }

    /// Keeps each player's lifetime record level with the show. An autopilot's play is nobody's.
    pub(super) fn credit_profiles(&mut self, client: &Client) {
        for player in (0..MAX_PLAYERS).filter(|_| client.autopilot.is_none()) {
            let Some(seat) = &mut self.seats[player] else { continue };
            let mut changed = false;
            for earnings in client.earnings_due(player) {
                changed |= seat.profile.count(earnings);
            }
            if changed {
                self.keep_profile(player);
            }
        }
    }
}
