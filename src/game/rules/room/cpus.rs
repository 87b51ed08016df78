//! Filling the field with CPU beans, and keeping them at the people's level.

use crate::game::rules::base::{MAX_BEANS, MIN_BEANS, Rng};
use crate::game::rules::show::{Content, Difficulty, Driver, Look, Member, Show, USUAL_FIELD, scoring};

/// The chance that a CPU is one of the built-in people, not a bean.
const PEOPLE_AMONG_CPUS: f32 = 0.3;
/// The share of meetings between a person and a CPU that the people must win for CPUs to get better, and below which
/// CPUs get worse. They are guests, so they also give way whenever one of them leads the show.
const OUTPLAYED: f32 = 0.7;
const OUTPLAYING: f32 = 0.5;

/// CPUs take names and, while they last, colours and bodies that nobody chose.
pub(super) fn add_cpus(show: &mut Show, content: &Content, rng: &mut Rng) {
    let people = &show.members;
    let mut names: Vec<_> = content.names.iter().collect();
    let mut colors: Vec<_> = (0..Look::CHOICES.color).collect();
    let mut bodies: Vec<_> = content.people.iter().collect();
    names.retain(|&name| people.iter().all(|person| person.name != *name));
    colors.retain(|&color| people.iter().all(|person| person.look.color != color));
    bodies.retain(|&body| people.iter().all(|person| person.body != *body));
    rng.shuffle(&mut names);
    rng.shuffle(&mut colors);
    rng.shuffle(&mut bodies);

    let field = show.rules.cpus.map_or(USUAL_FIELD, |cpus| people.len() + cpus);
    let cpus = field.clamp(MIN_BEANS, MAX_BEANS).saturating_sub(people.len());
    // With nobody to match, they are Normal.
    let matched = if people.is_empty() { Difficulty::Normal } else { show.cpu_level };
    for (index, name) in names.into_iter().take(cpus).enumerate() {
        let difficulty = show.rules.difficulties.iter().cycle().nth(index).copied().unwrap_or(matched);
        let mut cpu = Member::new(name.clone(), Look::random(rng), Driver::Cpu { difficulty });
        if !colors.is_empty() {
            cpu.look.color = colors[index % colors.len()];
        }
        if rng.chance(PEOPLE_AMONG_CPUS) {
            cpu.body = bodies.pop().cloned().unwrap_or_default();
        }
        show.members.push(cpu);
    }
}

/// Judges the round that has just ended, so that nothing changes within one.
pub(super) fn match_people(show: &mut Show) {
    if !show.rules.difficulties.is_empty() {
        return;
    }
    let places = |are_people: bool| {
        let members = show.members.iter().filter(move |member| member.is_person() == are_people);
        members.filter_map(|member| Some(member.last?.place))
    };
    let mut meetings = 0.0;
    let mut won = 0.0;
    for person in places(true) {
        for cpu in places(false).filter(|&cpu| cpu != person) {
            meetings += 1.0;
            won += f32::from(person < cpu);
        }
    }
    let leads = |seat: usize| scoring::standing(&show.members, seat) == 1;
    let is_led_by_person = (0..show.members.len()).any(|seat| show.members[seat].is_person() && leads(seat));
    if won > meetings * OUTPLAYED && is_led_by_person {
        show.cpu_level = show.cpu_level.stepped(1);
    } else if won < meetings * OUTPLAYING || !is_led_by_person {
        show.cpu_level = show.cpu_level.stepped(-1);
    } else {
        return;
    }
    for member in &mut show.members {
        if let Driver::Cpu { difficulty } = &mut member.driver {
            *difficulty = show.cpu_level;
        }
    }
}
