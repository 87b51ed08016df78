//! Filling the field with CPU beans.

use crate::game::rules::base::{MAX_BEANS, MIN_BEANS, Rng};
use crate::game::rules::show::{Content, Driver, Look, Member, Show};

/// The chance that a CPU is one of the built-in people, not a bean.
const PEOPLE_AMONG_CPUS: f32 = 0.3;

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

    let cpus = (people.len() + show.rules.cpus).clamp(MIN_BEANS, MAX_BEANS) - people.len();
    for (index, name) in names.into_iter().take(cpus).enumerate() {
        let difficulty = show.rules.difficulties[index % show.rules.difficulties.len()];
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
