//! What must hold of every minigame. A new one is tested as soon as it is in the catalogue.

use crate::hilltop::Hilltop;
use crate::party::Party;
use crate::rig::*;
use beanfeast::game::present::art::Mood;
use beanfeast::game::rules::base::{BeanId, BeanSet, MAX_BEANS, Rng, Tick, ticks};
use beanfeast::game::rules::bean::Input;
use beanfeast::game::rules::messages::{Mailbox, Outboxes, ToClient, ToRoom};
use beanfeast::game::rules::round::{Driving, Game, Games, Kind, Playing, Setup};
use beanfeast::game::rules::show::{COUNTDOWN, Difficulty, Mode, Phase, Rules, Statistics, Team};
use beanfeast::minigames::catalogue;
use beanfeast::minigames::prelude::{Level, LevelRng, Minigame};
use beanfeast::phys::math::Vec3;

/// With the guide's example.
fn games() -> Games {
    Games::new(catalogue().games.iter().cloned().chain([Game::of::<Hilltop>()]))
}

fn mixed(game: &Game, cpus: usize) -> Rules {
    Rules { difficulties: Difficulty::ALL.into(), ..party_game(&game.name, cpus) }
}

/// Checks one of a machine's own beans, and says whether it is buried or hanging in the air.
fn is_wedged(round: &dyn Playing, bean: BeanId) -> bool {
    let moment = round.moment();
    let Some(motor) = round.world().motors[bean] else { return false };
    let level = moment.level;
    let context = format_args!("{}, bean {bean} of {}, tick {}", level.info.id, level.beans(), moment.now);
    assert!(motor.position.is_finite() && motor.velocity.is_finite() && motor.yaw.is_finite(), "{context}");
    if moment.now <= 0 {
        assert!(level.start_area.confine(motor.spot()).distance(motor.spot()) < 0.01, "left the start: {context}");
        assert!(moment.beans.feet(bean).y > level.starts[bean].feet.y - 0.2, "fell before GO: {context}");
        return false;
    }
    let is_free = moment.holds[bean].is_none() && moment.is_standing(bean) && moment.present[bean];
    let is_buried = round.world().physics.cast(motor.position, Vec3::Y, 0.01).is_some();
    let is_hanging = motor.floor().is_none() && motor.position.distance(moment.last_position[bean]) < 0.003;
    is_free && (is_buried || is_hanging)
}

/// Plays to the results, watching every bean that a machine moves.
fn play_out(party: &mut Party, game: &Game) {
    let mut wedged_for = [0; MAX_BEANS];
    while party.machines.iter().any(|machine| !machine.client.show().is_decided()) {
        party.tick();
        assert!(party.now < ticks(200.0), "{} never ends", game.name);
        for round in party.machines.iter().filter_map(|machine| machine.client.round()) {
            for bean in round.moment().beans.ids().filter(|&bean| round.world().owns(bean)) {
                wedged_for[bean] = if is_wedged(round, bean) { wedged_for[bean] + 1 } else { 0 };
                assert!(
                    wedged_for[bean] < ticks(1.0),
                    "{}: stuck at {}",
                    game.name,
                    round.moment().beans.position[bean]
                );
            }
        }
    }
}

fn cpus_only(game: &Game, seed: u64, beans: usize) -> Party {
    let mut party = Party::new(&games(), seed, mixed(game, beans), &[0]);
    party.room.starts_with = Some(0);
    play_out(&mut party, game);
    party
}

#[test]
fn each_is_described_and_has_a_mood() {
    for game in games().iter() {
        let Game { name, title, goal, info, .. } = game;
        assert!(!name.is_empty() && !title.is_empty() && !goal.is_empty() && !info.controls.is_empty());
        assert_eq!(games().iter().filter(|other| other.id() == game.id()).count(), 1);
        assert!(Mood::named(info.mood).is_some_and(|mood| mood.light().visibility > 0.0), "{name}");
        if let Some(statistic) = info.statistic {
            assert!(Statistics::parse(&format!("{}=1", statistic.key)).is_some(), "{name}");
        }
    }
}

#[test]
fn each_ends_soundly_with_2_3_12_and_32_beans() {
    for game in games().iter() {
        for (seed, beans) in (0..).zip([2, 3, 12, 32]) {
            let party = cpus_only(game, seed, beans);
            let round = &party.client().history.rounds[0];
            assert_eq!(round.placings.len(), beans, "{}", game.name);
            assert!(round.placings.iter().any(|placing| placing.place == 1), "{}", game.name);
            assert!((ticks(1.0)..=game.info.time_limit).contains(&round.ending.length), "{}", game.name);
        }
    }
}

#[test]
fn each_repeats_by_seed() {
    for game in games().iter() {
        let hash = |seed| cpus_only(game, seed, 5).client().history.hash;
        assert_eq!(hash(7), hash(7), "{}", game.name);
        assert_ne!(hash(7), hash(8), "{}", game.name);
    }
}

#[test]
fn three_clients_at_different_distances_come_to_the_same_state_in_each() {
    for game in games().iter() {
        let mut party = party_of(&games(), 3, mixed(game, 5), &[0, 6, 11]);
        for machine in &mut party.machines {
            machine.client.autopilot = Some(Difficulty::Hard);
        }
        let at_start = party.client().round().unwrap().record();
        play_out(&mut party, game);
        let judged: Vec<_> = party.room.show().members.iter().map(|member| member.last.unwrap()).collect();
        let hosts = party.client().round().unwrap().record();
        assert!(!hosts.agrees_with(at_start.as_ref()), "nothing happened in {}", game.name);
        for (peer, machine) in party.machines.iter().enumerate() {
            let round = machine.client.round().unwrap();
            assert!(hosts.agrees_with(round), "{} on {peer}", game.name);
            assert_eq!(machine.client.history.rounds[0].placings, judged, "{}", game.name);
            // Each built its standings from the facts alone.
            assert!(judged.iter().all(|placing| placing.outcome == round.moment().standings[placing.seat]));
        }
    }
}

#[test]
fn nobody_can_leave_the_start_or_stick_however_they_thrash() {
    for game in games().iter() {
        let mut party = party_of(&games(), 5, mixed(game, 9), &[0, 0, 0]);
        let mut rng = Rng::new(5);
        let ways = [(); 3].map(|()| rng.direction());
        while party.client().phase() != Phase::Play {
            for (machine, stick) in party.machines.iter_mut().zip(ways) {
                machine.inputs[0] = Input {
                    stick,
                    jump: rng.chance(0.05),
                    push: rng.chance(0.2),
                    dive: rng.chance(0.3),
                    grab: rng.chance(0.8),
                };
            }
            party.tick();
            for (bean, machine) in party.machines.iter().enumerate() {
                assert!(!is_wedged(machine.client.round().unwrap(), bean));
            }
        }
        play_out(&mut party, game);
    }
}

#[test]
fn each_can_be_played_by_only_some_of_the_seats() {
    let entrants: BeanSet = [1, 4, 5, 17, 31].into_iter().collect();
    for game in games().iter() {
        let setup = Setup { entrants, ..setup(2, 0) };
        let mut judge = game.judge(&setup);
        let mut round = game.play(&setup);
        let mut up = Mailbox::default();
        let mut down = Outboxes(vec![Mailbox::default()]);
        let mut play = |now: Tick| {
            round.tick(now, false, &[Driving::Bot(Difficulty::Normal); MAX_BEANS], &mut up);
            for (message, mut wire) in std::mem::take(&mut up).read() {
                let ToRoom::Round { message, .. } = message else { unreachable!() };
                judge.receive(0, message, &mut wire, now, &mut down).unwrap();
            }
            let results = judge.tick(now, &mut down);
            for (message, mut wire) in std::mem::take(down.to(0)).read() {
                let ToClient::Round { message, .. } = message else { unreachable!() };
                round.receive(message, &mut wire).unwrap();
            }
            results
        };
        let placings = (-COUNTDOWN..=game.info.time_limit + 1).find_map(&mut play).expect(&game.name).placings;
        assert_eq!(placings.iter().map(|placing| placing.seat).collect::<BeanSet>(), entrants);
        let team_sizes = Team::BOTH.map(|team| placings.iter().filter(|placing| placing.team == Some(team)).count());
        assert_eq!(team_sizes, if game.info.kind == Kind::Teams { [3, 2] } else { [0, 0] }, "{}", game.name);
    }
}

#[test]
fn a_game_made_at_run_time_is_listed_and_comes_up_only_for_its_head_count() {
    let radius = 3.5;
    let mut duel = Game::built_by(move |level: &mut Level, rng: &mut LevelRng| {
        let built = Hilltop::build(level, rng);
        level.start_in_ring(Vec3::ZERO, radius);
        built
    });
    duel.name = "duel".into();
    duel.info.head_count = 2..=2;
    let games = Games::new([Game::of::<Hilltop>(), duel.clone()]);
    for (beans, duels) in [(2, 1), (3, 0)] {
        let mut party =
            Party::new(&games, 1, Rules { mode: Mode::Party, rounds: 2, cpus: Some(beans), ..Rules::default() }, &[0]);
        party.room.starts_with = Some(0);
        while !party.client().show().is_decided() {
            party.tick();
            if let Some(round) = party.client().round() {
                let is_duel = party.client().present_game().unwrap().name == "duel";
                assert_eq!((round.moment().level.starts[0].feet.length() - radius).abs() < 0.01, is_duel);
            }
        }
        assert_eq!(party.client().history.rounds.iter().filter(|round| round.game == duel.id()).count(), duels);
    }
}
