//! Finding seats for people.

use super::peers::Peers;
use crate::game::rules::base::{BeanId, MAX_BEANS, Tick, ticks};
use crate::game::rules::show::{Driver, Look, MAX_NAME, Member, PeerId, Show, tidy_name};

/// Someone whose profile is already seated waits this long to see whether its machine has just died.
const TWIN_WAIT: Tick = ticks(1.5);
/// Letters of a name that give way to a twin's number.
const TWIN_SUFFIX: usize = " 32".len();

/// Someone asking for a seat.
pub(super) struct Sitter {
    pub peer: PeerId,
    pub player: usize,
    pub name: String,
    pub look: Look,
    pub body: String,
    pub seal: u64,
    pub last_seat: Option<BeanId>,
    pub helped: bool,
    pub asked_at: Tick,
}

/// What there is for a sitter.
pub(super) enum Offer {
    /// They are in it already.
    Present(BeanId),
    /// They had it before they dropped out.
    Former(BeanId),
    /// Their twin's machine may be about to be found dead.
    Wait,
    Added,
    /// A CPU gives its seat up, or in a full house, someone who has left.
    Spare(BeanId),
    Nothing,
}

impl Sitter {
    pub fn is(&self, peer: PeerId, player: usize) -> bool {
        self.peer == peer && self.player == player
    }

    pub fn driver(&self) -> Driver {
        Driver::Person { peer: self.peer, player: self.player }
    }

    pub fn find_seat(&self, show: &Show, peers: &Peers, now: Tick) -> Offer {
        if let Some(seat) = show.seat_of(self.peer, self.player) {
            return Offer::Present(seat);
        }
        let members = &show.members;
        let seats = 0..members.len();
        let theirs = seats.clone().filter(|&seat| members[seat].seal == self.seal && members[seat].is_person());
        let vacant = theirs.clone().filter(|&seat| members[seat].driver.peer().is_none_or(|peer| peers.is_quiet(peer)));
        if let Some(seat) = vacant.min_by_key(|&seat| Some(seat) != self.last_seat) {
            return Offer::Former(seat);
        }
        if theirs.count() > 0 && now - self.asked_at < TWIN_WAIT {
            return Offer::Wait;
        }
        let cpus = seats.clone().filter(|&seat| !members[seat].is_person());
        if show.rules.cpus.is_none()
            && let Some(last_cpu) = cpus.min_by_key(|&seat| members[seat].points)
        {
            return Offer::Spare(last_cpu);
        }
        if members.len() < MAX_BEANS {
            return Offer::Added;
        }
        let unmanned = seats.filter(|&seat| members[seat].driver.peer().is_none());
        unmanned.max_by_key(|&seat| !members[seat].is_person()).map_or(Offer::Nothing, Offer::Spare)
    }

    /// Makes a seat's bean theirs. Twins are told apart by a number.
    pub fn dress(&self, members: &mut [Member], seat: BeanId) {
        let is_taken = |name: &str| (0..members.len()).any(|other| other != seat && members[other].name == name);
        let mut name = tidy_name(&self.name);
        let stem: String = name.chars().take(MAX_NAME - TWIN_SUFFIX).collect();
        let mut twin = 1;
        while is_taken(&name) {
            twin += 1;
            name = format!("{stem} {twin}");
        }
        let member = &mut members[seat];
        member.name = name;
        member.look = self.look;
        member.seal = self.seal;
        member.helped = self.helped;
        member.body = self.body.replace(char::is_control, "");
    }
}
