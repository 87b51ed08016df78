//! Seating people, and filling the field with CPU beans.

use super::Room;
use crate::game::rules::base::{BeanId, MAX_BEANS, MAX_PLAYERS, MIN_BEANS, Tick, ticks};
use crate::game::rules::show::{Driver, Look, MAX_NAME, Member, PeerId, Phase, tidy_name};

/// Someone whose profile is already seated waits this long to see whether its machine has just died.
const TWIN_WAIT: Tick = ticks(1.5);

const PEOPLE_AMONG_CPUS: f32 = 0.3;

/// Someone asking for a seat.
pub(super) struct Sitter {
    pub peer: PeerId,
    pub player: usize,
    pub name: String,
    pub look: Look,
    pub body: String,
    pub seal: u64,
    pub last_seat: Option<BeanId>,
}

impl Room {
    pub(super) fn ask_for_seat(&mut self, sitter: Sitter, now: Tick) {
        self.waiting.retain(|(other, _)| (other.peer, other.player) != (sitter.peer, sitter.player));
        if self.show.banned.contains(&sitter.seal) {
            self.expelled.push(sitter.peer);
        } else if sitter.player < MAX_PLAYERS {
            self.waiting.push((sitter, now));
            self.seat_those_waiting(now);
        }
    }

    pub(super) fn seat_those_waiting(&mut self, now: Tick) {
        for (sitter, since) in std::mem::take(&mut self.waiting) {
            let driver = Driver::Person { peer: sitter.peer, player: sitter.player };
            let theirs = || {
                (0..self.show.members.len())
                    .filter(|&seat| self.show.members[seat].seal == sitter.seal && self.show.members[seat].is_person())
            };
            let vacant =
                theirs().filter(|&seat| self.show.members[seat].driver.peer().is_none_or(|peer| self.is_quiet(peer)));
            let left = vacant.min_by_key(|&seat| Some(seat) != sitter.last_seat);
            match (self.show.seat_of(sitter.peer, sitter.player), left) {
                (Some(seat), _) if self.show.announced == Phase::Menu => self.dress(seat, &sitter),
                (Some(_), _) => continue,
                (None, Some(seat)) => self.hand_over(seat, driver),
                (None, None) if theirs().next().is_some() && now - since < TWIN_WAIT => {
                    self.waiting.push((sitter, since));
                    continue;
                }
                (None, None) => self.seat_newcomer(&sitter, driver),
            }
            for owed in self.show.owed.iter_mut().filter(|owed| owed.seal == sitter.seal) {
                owed.collected = true;
            }
            self.changed = true;
        }
    }

    /// In a full house, they take the place of a CPU or of someone who has left.
    fn seat_newcomer(&mut self, sitter: &Sitter, driver: Driver) {
        let members = &mut self.show.members;
        let member = Member::new(String::new(), sitter.look, driver);
        let spare = (0..members.len())
            .filter(|&seat| members[seat].driver.peer().is_none())
            .max_by_key(|&seat| !members[seat].is_person());
        let seat = match spare {
            _ if members.len() < MAX_BEANS => {
                members.push(member);
                self.show.vote.iter_mut().for_each(|vote| vote.ballots.push(None));
                members.len() - 1
            }
            Some(seat) => {
                members[seat] = Member { last: members[seat].last, ..member };
                self.hand_over(seat, driver);
                seat
            }
            None => return,
        };
        self.dress(seat, sitter);
    }

    /// Twins are told apart by a number.
    fn dress(&mut self, seat: BeanId, sitter: &Sitter) {
        let members = &mut self.show.members;
        let taken =
            |name: &String| members.iter().enumerate().any(|(other, member)| other != seat && member.name == *name);
        let name = tidy_name(&sitter.name);
        let stem: String = name.chars().take(MAX_NAME - 3).collect();
        let name = std::iter::once(name).chain((2..).map(|twin| format!("{stem} {twin}"))).find(|name| !taken(name));
        (members[seat].name, members[seat].look, members[seat].seal) =
            (name.unwrap_or_default(), sitter.look, sitter.seal);
        members[seat].body = sitter.body.replace(char::is_control, "");
    }

    /// CPUs take names and, while they last, colours that nobody chose.
    pub(super) fn add_cpus(&mut self) {
        let members = &mut self.show.members;
        let people = members.len();
        let mut names: Vec<_> =
            self.content.names.iter().filter(|&name| members.iter().all(|it| it.name != *name)).collect();
        let unworn = |color: &usize| members.iter().all(|member| member.look.color != *color);
        let mut colors: Vec<_> = (0..Look::CHOICES.color).filter(unworn).collect();
        self.rng.shuffle(&mut names);
        self.rng.shuffle(&mut colors);
        let mut bodies: Vec<_> =
            self.content.people.iter().filter(|&body| members.iter().all(|it| it.body != *body)).collect();
        self.rng.shuffle(&mut bodies);
        let cpus = (people + self.show.rules.cpus).clamp(MIN_BEANS, MAX_BEANS) - people;
        for (cpu, (name, &difficulty)) in
            names.into_iter().zip(self.show.rules.difficulties.iter().cycle()).take(cpus).enumerate()
        {
            let mut look = Look::random(&mut self.rng);
            look.color = colors.get(cpu % colors.len().max(1)).copied().unwrap_or(look.color);
            let body = self.rng.chance(PEOPLE_AMONG_CPUS).then(|| bodies.pop()).flatten().cloned().unwrap_or_default();
            members.push(Member { body, ..Member::new(name.clone(), look, Driver::Cpu { difficulty }) });
        }
    }
}
