//! Hot Potato.

use crate::rig::*;
use beanfeast::game::rules::round::Setup;
use beanfeast::game::rules::show::Rules;
use beanfeast::minigames::catalogue;
use beanfeast::minigames::hot_potato::room::Layout;
use beanfeast::minigames::hot_potato::{Event, HotPotato, State};
use beanfeast::minigames::prelude::*;

fn holder(rig: &Rig, beans: usize) -> Option<BeanId> {
    (0..beans).find(|&bean| !rig.banner(bean).is_empty())
}

fn state(rig: &Rig) -> &State {
    rig.round(0).moment().of::<HotPotato>().1.state
}

fn half_room(rig: &Rig) -> f32 {
    state(rig).walls.half(seconds(rig.now()))
}

fn rig_with(layout: Layout) -> (Rig, HotPotato) {
    let mut rigs = (0..).map(|seed| Rig::with_extras::<HotPotato>(seed, &[0, 0]));
    rigs.find(|(_, game)| game.room.layout == layout).unwrap()
}

#[test]
fn a_touch_passes_it_between_machines_but_never_straight_back() {
    let (mut rig, _) = Rig::of::<HotPotato>(1, &[6, 6]);
    let way = rig.spot(0).normalize();
    rig.walk(&[way * 0.4, way * -0.4], ticks(2.0));
    let mut held = vec![];
    for _ in 0..ticks(8.0) {
        rig.walk(&[way * 0.4, way * -0.4], 1);
        held.push(!rig.banner(0).is_empty());
    }
    let spells: Vec<_> = held.chunk_by(|a, b| a == b).map(|spell| spell.len() as Tick).collect();
    let whole_turns: Vec<_> = spells[1..spells.len() - 1].chunks_exact(2).map(|turn| turn[0] + turn[1]).collect();
    assert!(
        whole_turns.len() >= 2 && whole_turns.iter().all(|&turn| turn == 2 * (ticks(0.35) + ticks(0.8))),
        "{spells:?}"
    );
}

#[test]
fn the_holder_is_faster_and_goes_out_at_the_bang_which_throws_those_near() {
    let (mut rig, _) = Rig::of::<HotPotato>(1, &[0, 0, 0]);
    rig.wait_until(ticks(1.2));
    let holder = holder(&rig, 3).unwrap();
    let [near, far] = [1, 2].map(|step| (holder + step) % 3);
    let starts = [0, 1, 2].map(|bean| rig.spot(bean));
    rig.hold(&starts.map(|start| Input::run(-start.normalize())), 15);
    assert_near(rig.motor(holder).run.length(), 5.2, 0.01);
    assert_near(rig.motor(near).run.length(), 5.2 * 0.9, 0.01);
    let mut spots = starts;
    spots[near] = starts[holder].move_towards(starts[near], 2.5);
    while !is_out(&rig, holder) {
        rig.walk(&spots, 1);
    }
    assert!((13.0..19.1).contains(&seconds(rig.now())));
    rig.hold(&[], 3);
    assert_eq!([near, far].map(|bean| rig.beans(bean).stance[bean]), [Stance::Tumbling, Stance::Grounded]);
}

#[test]
fn whoever_passed_the_bomb_gets_the_knock_out() {
    let (mut rig, _) = Rig::of::<HotPotato>(1, &[0, 0]);
    rig.wait_until(ticks(1.5));
    let giver = holder(&rig, 2).unwrap();
    let starts = [rig.spot(0), rig.spot(1)];
    while holder(&rig, 2) == Some(giver) {
        rig.walk(&[starts[1 - giver]; 2], 1);
    }
    rig.walk(&starts, ticks(2.0));
    let placings = rig.play_out(|_| vec![]);
    assert_eq!((placings[giver].place, placings[giver].knockouts), (1, 1));
}

#[test]
fn a_pass_from_across_the_room_is_refused() {
    let (mut rig, game) = Rig::of::<HotPotato>(1, &[0, 0]);
    let starts = [rig.spot(0), rig.spot(1)];
    for (share, is_accepted) in [(1.0, false), (0.4, true)] {
        rig.walk(&starts.map(|start| start * share), ticks(2.0));
        let bean = holder(&rig, 2).unwrap();
        let pass = Fact { bean, at: rig.now(), event: Event::Pass { handovers: 0, to: 1 - bean } };
        assert_eq!(game.accepts(&rig.round(bean).moment().of::<HotPotato>().1, pass), is_accepted);
    }
}

#[test]
fn a_pass_is_not_heard_again_when_another_bomb_goes_off() {
    let (mut rig, game) = Rig::of::<HotPotato>(1, &[0; 5]);
    rig.wait_until(ticks(2.0));
    let arena = rig.round(0).moment().of::<HotPotato>().1;
    let [first, second] = [0, 1].map(|bomb| arena.state.bombs[bomb].unwrap().holder);
    let to = (0..5).find(|&bean| bean != first && bean != second).unwrap();
    let mut state = arena.state.clone();
    let mut ear = Ear::default();
    ear.listen(arena.now);
    for (bean, event) in
        [(second, Event::Pass { handovers: 0, to }), (first, Event::Bang { bomb: 0, spot: Vec2::ZERO })]
    {
        game.apply(&mut state, Fact { bean, at: arena.now, event });
        game.sounds(&Arena { state: &state, ..arena }, &mut ear);
    }
    assert_eq!(ear.cues.iter().filter(|cue| cue.sound.name == sounds::POP.name).count(), 1);
}

#[test]
fn a_helped_holder_loses_a_life_and_plays_on_where_it_was() {
    let rules = Rules { all_helped: true, ..one_game("hot_potato", 0) };
    let (mut rig, _) = Rig::by_rules::<HotPotato>(1, rules, &[0, 0]);
    let spots = [0, 1].map(|bean| rig.spot(bean) * 0.5);
    rig.walk(&spots, ticks(3.0));
    let bean = holder(&rig, 2).unwrap();
    while holder(&rig, 2).is_some() {
        rig.step(&[]);
    }
    for _ in 0..ticks(3.5) {
        let before = rig.motor(bean).position;
        rig.step(&[]);
        assert!(rig.motor(bean).position.distance(before) < 0.3);
    }
    assert!(!is_out(&rig, bean) && rig.is_grounded(bean));
    assert_eq!(rig.round(bean).moment().ledger.spare_lives[bean], 0);
}

#[test]
fn with_the_extras_a_duel_is_to_three_bangs() {
    let (mut rig, _) = rig_with(Layout::Jars);
    let mut bangs = Vec::new();
    let placings = rig.play_out(|rig| {
        bangs.extend(state(rig).bombs[0].map(|bomb| bomb.bang_at));
        vec![]
    });
    bangs.dedup();
    let loser = placings.iter().position(|placing| placing.place == 2).unwrap();
    assert_eq!(rig.round(0).moment().ledger.comebacks[loser], 2);
    assert!((3..=5).contains(&bangs.len()) && (30.0..70.0).contains(&seconds(rig.now())), "{bangs:?}");
}

#[test]
fn the_room_suits_the_field_and_its_walls_herd_the_beans_in_as_they_go_out() {
    let room = |setup: Setup| build::<HotPotato>(&setup).1.room;
    assert_eq!([2, 12, 32].map(|beans| room(setup(0, beans)).first_half), [6.5, 9.0, 12.6]);
    assert!((0..20).all(|seed| room(setup(seed, 4)).layout == Layout::Jars));

    let (mut rig, _) = Rig::of::<HotPotato>(2, &[0; 12]);
    let outward: Vec<_> = (0..12).map(|bean| Input::run(rig.spot(bean).normalize())).collect();
    rig.hold(&outward, ticks(3.0));
    rig.play_out(|rig| {
        let mut standing = (0..12).filter(|&bean| !is_out(rig, bean));
        assert!(standing.all(|bean| rig.spot(bean).abs().max_element() < half_room(rig) - RADIUS + 0.15));
        vec![]
    });
    assert_eq!(half_room(&rig), 6.5);
    assert!(rig.now() < ticks(90.0));
}

#[test]
fn honey_halves_a_run() {
    let (mut rig, _) = rig_with(Layout::Honey);
    let start = rig.spot(0);
    while rig.spot(0).length() > 0.3 {
        rig.step(&[Input::run(-start.normalize())]);
    }
    assert_near(rig.motor(0).run.length(), RUN_SPEED * rig.motor(0).pace / 2.0, 0.05);
}

#[test]
fn the_turntable_waits_for_go_and_then_carries_beans_round() {
    let (mut rig, game) = rig_with(Layout::Turntable);
    let start = flat(rig.round(0).moment().level.starts[0].feet);
    assert!(rig.spot(0).distance(start) < 0.1);
    rig.hold(&[], ticks(2.0));
    assert_near(turn_between(yaw_of(start), yaw_of(rig.spot(0))), 2.0 * game.room.spin, 0.05);
}

#[test]
fn its_dangers_are_the_bombs() {
    let (mut rig, _) = Rig::with_extras::<HotPotato>(0, &[0, 0]);
    rig.wait_until(ticks(1.5));
    let round = rig.round(0).moment();
    let mut points = Vec::new();
    catalogue().gallery.art(&round).dangers(&round, &mut points);
    assert_eq!(points.into_iter().map(flat).collect::<Vec<_>>(), [round.beans.spot(holder(&rig, 2).unwrap())]);
}
