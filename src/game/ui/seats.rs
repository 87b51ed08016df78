//! Which device and which profile each player has.

use super::input::{Controller, Controllers, Device, KEYBOARD};
use crate::game::rules::base::{MAX_PLAYERS, Rng};
use crate::game::rules::client::Client;
use crate::game::rules::records::profiles::{Profile, Profiles};
use crate::game::rules::show::{Content, Look, Phase, tidy_name};
use crate::game::ui::prefs::Control;
use crate::platform::input::PadModel;

/// The first few colours, which are the easiest to tell apart.
const BOLD_COLORS: usize = 8;

pub(super) struct Seat {
    /// None until a free device claims it.
    pub device: Option<Device>,
    pub profile: Profile,
    /// Of its pad, noted each tick because an unplugged pad can no longer be asked.
    model: Option<PadModel>,
    /// The pad that it had, while that is gone.
    lost_pad: Option<PadModel>,
}

/// What a free device got by pressing a button.
pub(super) enum JoinAnswer {
    NewSeat(usize),
    WaitingSeat,
    Refused,
}

pub struct Seats {
    /// What a player can wear besides the bean.
    pub bodies: Vec<String>,
    /// Whether the seats were filled with no menu, and so are always ready.
    pub(super) always_ready: bool,
    /// For new profiles and for taunts.
    pub(super) rng: Rng,
    by_player: [Option<Seat>; MAX_PLAYERS],
    /// For new profiles.
    names: Vec<String>,
    /// From the command line, for whoever sits down first.
    first_body: Option<String>,
}

impl Seats {
    pub(super) fn new(content: &Content, seed: u64) -> Self {
        Self {
            bodies: content.people.clone(),
            always_ready: false,
            rng: Rng::new(seed),
            by_player: Default::default(),
            names: content.names.clone(),
            first_body: None,
        }
    }

    // Who is where.

    pub(super) fn get(&self, player: usize) -> Option<&Seat> {
        self.by_player[player].as_ref()
    }

    pub(super) fn player_of(&self, device: Device) -> Option<usize> {
        (0..MAX_PLAYERS).find(|&player| self.get(player).is_some_and(|seat| seat.device == Some(device)))
    }

    pub(super) fn is_seated(&self, device: Device) -> bool {
        self.player_of(device).is_some()
    }

    /// The first player who has no device.
    pub(super) fn stranded(&self) -> Option<usize> {
        (0..MAX_PLAYERS).find(|&player| self.get(player).is_some_and(|seat| seat.device.is_none()))
    }

    /// The player who sets the rules.
    pub(super) fn leader(&self) -> Option<usize> {
        self.by_player.iter().position(Option::is_some)
    }

    pub(super) fn controller(&self, controllers: &Controllers, player: usize) -> Option<Controller> {
        controllers.of(self.get(player)?.device?)
    }

    /// The first player who has a control down.
    pub(super) fn holding(&self, controllers: &Controllers, control: Control) -> Option<usize> {
        (0..MAX_PLAYERS).find(|&player| self.controller(controllers, player).is_some_and(|pad| pad.down(control)))
    }

    /// What hints are drawn for: the player's device, or a pad such as they will pick up.
    pub(super) fn hinted_pad(&self, controllers: &Controllers, player: usize) -> Controller {
        self.controller(controllers, player).unwrap_or(controllers.any_pad)
    }

    pub(super) fn leader_pad(&self, controllers: &Controllers) -> Controller {
        match self.leader() {
            Some(leader) => self.hinted_pad(controllers, leader),
            None => *controllers.keyboard(),
        }
    }

    /// The mouse speaks for the keyboard's seat if it has one, and otherwise for the leader.
    pub(super) fn mouse_device(&self, controllers: &Controllers) -> Device {
        let Some(player) = self.player_of(KEYBOARD).or(self.leader()) else { return KEYBOARD };
        self.controller(controllers, player).map_or(KEYBOARD, |pad| pad.device)
    }

    // Coming and going.

    /// Seats people with no menu. The keyboard drives the first, and pads take the rest as they are touched.
    pub fn seat_at_once(&mut self, client: &mut Client, saved: &Profiles, players: usize, first_name: Option<&str>) {
        self.always_ready = players > 0;
        for player in 0..players {
            let mut profile = self.free_profile(saved);
            let mut device = None;
            if player == 0 {
                device = Some(KEYBOARD);
                if let Some(name) = first_name {
                    profile = self.profile_named(saved, tidy_name(name));
                }
            }
            self.sit(client, player, device, profile);
        }
    }

    /// Gives the first seat a body by its name, whatever the case. The error lists the choices.
    pub fn wear(&mut self, client: &mut Client, name: &str) -> Result<(), String> {
        let body = match self.bodies.iter().find(|body| body.eq_ignore_ascii_case(name)) {
            Some(body) => body.clone(),
            None if name.eq_ignore_ascii_case("bean") => String::new(),
            None => return Err(format!("bean, {}", self.bodies.join(", "))),
        };
        match self.by_player[0].take() {
            Some(seat) => self.sit(client, 0, seat.device, seat.profile.wearing(body)),
            None => self.first_body = Some(body),
        }
        Ok(())
    }

    fn sit(&mut self, client: &mut Client, player: usize, device: Option<Device>, mut profile: Profile) {
        if let Some(body) = self.first_body.take() {
            profile = profile.wearing(body);
        }
        client.sit(player, &profile);
        self.by_player[player] = Some(Seat { device, profile, model: None, lost_pad: None });
    }

    pub(super) fn leave(&mut self, client: &mut Client, player: usize) {
        self.by_player[player] = None;
        client.leave(player);
    }

    /// Sees whether a player still has their device, and returns their name if they have just been left without.
    ///
    /// In the start menu a seat goes with its pad. In a show it waits for another, and a CPU minds its bean.
    pub(super) fn check_device(
        &mut self,
        client: &mut Client,
        controllers: &Controllers,
        player: usize,
    ) -> Option<String> {
        client.bot_driven[player] = false;
        let pad = self.controller(controllers, player);
        let seat = self.by_player[player].as_mut()?;
        if let Some(pad) = pad {
            seat.model = pad.model;
            seat.lost_pad = None;
            return None;
        }

        let was_just_unplugged = seat.device.is_some();
        if was_just_unplugged {
            seat.device = None;
            seat.lost_pad = seat.model.take();
        }
        client.bot_driven[player] = seat.lost_pad.is_some();
        if client.phase() == Phase::Menu && !self.always_ready {
            self.leave(client, player);
            return None;
        }
        was_just_unplugged.then(|| seat.profile.name.clone())
    }

    /// Any button claims a seat that has no device, one that lost its like first. Only Confirm adds a seat.
    pub(super) fn answer_join_request(
        &mut self,
        client: &mut Client,
        saved: &Profiles,
        pad: Controller,
        may_add: bool,
    ) -> JoinAnswer {
        let waiting = self.by_player.iter_mut().flatten().filter(|seat| seat.device.is_none());
        if let Some(seat) = waiting.min_by_key(|seat| seat.lost_pad != pad.model) {
            seat.device = Some(pad.device);
            return JoinAnswer::WaitingSeat;
        }
        if !may_add || !pad.last_press.was_confirm {
            return JoinAnswer::Refused;
        }
        let Some(player) = self.by_player.iter().position(Option::is_none) else { return JoinAnswer::Refused };
        let profile = self.free_profile(saved);
        self.sit(client, player, Some(pad.device), profile);
        JoinAnswer::NewSeat(player)
    }

    // Profiles.

    /// The saved profiles that nobody but `player` is using, the last used first.
    pub(super) fn profiles_for<'a>(
        &self,
        saved: &'a Profiles,
        player: Option<usize>,
    ) -> impl Iterator<Item = &'a Profile> {
        let is_taken = move |profile: &Profile| {
            let mut others = (0..MAX_PLAYERS).filter(|&other| Some(other) != player);
            others.any(|other| self.get(other).is_some_and(|seat| seat.profile.id == profile.id))
        };
        saved.list().iter().filter(move |profile| !is_taken(profile))
    }

    fn free_profile(&mut self, saved: &Profiles) -> Profile {
        let last_used = self.profiles_for(saved, None).next().cloned();
        last_used.unwrap_or_else(|| self.new_profile(saved))
    }

    fn profile_named(&mut self, saved: &Profiles, name: String) -> Profile {
        if let Some(known) = saved.list().iter().find(|profile| profile.name == name) {
            return known.clone();
        }
        let id = self.rng.bits();
        Profile::new(id, name, self.new_profile(saved).look)
    }

    /// With a name and a colour that nobody here has.
    pub(super) fn new_profile(&mut self, saved: &Profiles) -> Profile {
        let seated = || self.by_player.iter().flatten().map(|seat| &seat.profile);

        let is_name_free = |name: &&String| seated().chain(saved.list()).all(|other| other.name != **name);
        let (before, from) = self.names.split_at(self.rng.below(self.names.len()));
        let name = from.iter().chain(before).find(is_name_free).unwrap_or(&self.names[0]).clone();

        // Not always the first colour, or every couch online would be red.
        let mut colors = (self.rng.below(BOLD_COLORS)..BOLD_COLORS).chain(0..Look::CHOICES.color);
        let color = colors.find(|&color| seated().all(|other| other.look.color != color)).unwrap_or(0);

        let look = Look { color, ..Look::random(&mut self.rng) };
        Profile::new(self.rng.bits(), name, look)
    }

    /// Puts a player in another profile, without saving it.
    pub(super) fn switch_profile(&mut self, client: &mut Client, player: usize, profile: Profile) {
        let Some(seat) = &mut self.by_player[player] else { return };
        seat.profile = profile;
        client.sit(player, &seat.profile);
    }

    /// Changes a player's profile, tells the room, and saves it.
    pub(super) fn edit_profile(
        &mut self,
        client: &mut Client,
        saved: &mut Profiles,
        player: usize,
        edit: impl FnOnce(&mut Profile),
    ) {
        let Some(seat) = &mut self.by_player[player] else { return };
        edit(&mut seat.profile);
        client.sit(player, &seat.profile);
        self.keep_profile(saved, player);
    }

    pub fn keep_profiles(&self, saved: &mut Profiles) {
        for player in 0..MAX_PLAYERS {
            if self.get(player).is_some_and(|seat| !saved.list().contains(&seat.profile)) {
                self.keep_profile(saved, player);
            }
        }
    }

    /// Those at the couch go first, in the order of their seats, so that they are dealt the same way tomorrow.
    pub(super) fn keep_profile(&self, saved: &mut Profiles, player: usize) {
        let Some(seat) = &self.by_player[player] else { return };
        saved.keep(&seat.profile);
        for seat in self.by_player.iter().rev().flatten() {
            saved.bring_to_front(&seat.profile.id);
        }
    }

    /// Keeps each player's lifetime record level with the show.
    pub fn credit_profiles(&mut self, client: &Client, saved: &mut Profiles) {
        // An autopilot's play is nobody's.
        if client.autopilot.is_some() {
            return;
        }
        for player in 0..MAX_PLAYERS {
            let Some(seat) = &mut self.by_player[player] else { continue };
            let mut changed = false;
            for earnings in client.earnings_due(player) {
                changed |= seat.profile.count(earnings);
            }
            if client.phase() == Phase::Over
                && let Some(game) = client.present_game()
            {
                changed |= seat.profile.mark_as_played(&game.name);
            }
            if changed {
                self.keep_profile(saved, player);
            }
        }
    }
}
