//! Each minigame's own rules, played through a room.

use crate::rig::*;
use beanfeast::game::rules::base::BeanSet;
use beanfeast::game::rules::bean::bot::stick_to_glide;
use beanfeast::minigames::duckies::{self, Duckies};
use beanfeast::minigames::glass_bridge::{self, COLUMNS, GlassBridge, HALF_PANE, ROWS};
use beanfeast::minigames::hot_potato::HotPotato;
use beanfeast::minigames::jump_rope::JumpRope;
use beanfeast::minigames::obstacle::{self, Obstacle};
use beanfeast::minigames::prelude::*;
use beanfeast::minigames::red_light::{self, RedLight};
use beanfeast::minigames::shared::hex_floor::{self, HexFloor, TILE_RADIUS};
use beanfeast::minigames::sumo::Sumo;
use beanfeast::minigames::tiles::Tiles;
use beanfeast::minigames::tug::Tug;

fn is_out(rig: &Rig, bean: BeanId) -> bool {
    matches!(rig.outcome(bean), Outcome::Out { .. })
}

mod obstacle_dash {
    use super::*;

    #[test]
    fn a_fall_returns_to_the_last_checkpoint_passed() {
        let (mut rig, game) = Rig::from_checkpoint::<Obstacle>(1, 4, &[0, 0]);
        let open = obstacle::door_x(game.solid.iter().position(|solid| !solid).unwrap());
        let fall = |rig: &mut Rig| {
            while rig.height(0) > -1.0 {
                rig.step(&[Input::run(vec2(rig.spot(0).x.signum(), 0.0))]);
            }
            rig.hold(&[], 60);
            rig.spot(0).y
        };
        rig.walk(&[vec2(open, 102.0), vec2(0.0, 98.0)], 120);
        rig.walk(&[vec2(open, 106.5)], 120);
        assert_near(fall(&mut rig), 101.0, 0.1);
        rig.walk(&[vec2(open, 102.0)], 120);
        rig.walk(&[vec2(open, 109.5)], 130);
        assert_near(fall(&mut rig), 109.0, 0.1);
    }

    #[test]
    fn three_doors_burst_and_two_do_not() {
        let through = (0..5).filter(|&door| {
            let (mut rig, _) = Rig::from_checkpoint::<Obstacle>(2, 4, &[0, 0]);
            rig.walk(&[vec2(obstacle::door_x(door), 102.5), vec2(0.0, 98.0)], 120);
            rig.hold(&[Input::run(Vec2::Y)], 70);
            rig.spot(0).y > obstacle::DOORWAY
        });
        assert_eq!(through.count(), 3);
    }

    #[test]
    fn a_sweeper_knocks_a_bean_that_stands_in_its_way() {
        let (mut rig, _) = Rig::of::<Obstacle>(1, &[0, 0]);
        let knocked = (0..ticks(7.0)).any(|_| {
            rig.walk(&[vec2(2.0, 15.0)], 1);
            rig.beans(0).stance[0] == Stance::Tumbling
        });
        assert!(knocked);
    }

    #[test]
    fn it_ends_at_60_percent_or_15_seconds_later_for_a_person() {
        for (person, end) in [(false, 700), (true, 700 + ticks(15.0))] {
            let mut setup = setup(1, 12);
            if person {
                setup.people.insert(11);
            }
            let (level, game, state) = build::<Obstacle>(&setup);
            let ends_with = |finishers: usize| {
                let standings = std::array::from_fn(|bean| {
                    if bean < finishers { Outcome::Finished { at: 100 * bean as Tick } } else { Outcome::Standing }
                });
                game.ends_at(&Arena {
                    now: 2000,
                    level: &level,
                    state: &state,
                    beans: &beanfeast::game::rules::bean::Beans::new(BeanSet::first(12)),
                    standings: &standings,
                })
            };
            assert_eq!([ends_with(7), ends_with(8), ends_with(9)], [None, Some(end), Some(end)]);
        }
    }

    #[test]
    fn those_who_do_not_finish_rank_by_distance() {
        let (mut rig, _) = Rig::of::<Obstacle>(1, &[0, 0]);
        rig.walk(&[vec2(0.0, 6.0), vec2(3.0, 9.0)], 200);
        let placings = rig.play_out(|_| vec![]);
        assert_eq!([placings[0].place, placings[1].place], [2, 1]);
    }
}

mod jump_rope {
    use super::*;

    #[test]
    fn one_touch_is_out_and_a_timed_jump_lasts_through_every_reversal() {
        let (mut rig, game) = Rig::of::<JumpRope>(4, &[0, 0, 0]);
        let placings = rig.play_out(|rig| {
            let soon = game.rope(seconds(rig.now()) + 0.5);
            vec![Input { jump: soon.y < 0.3, ..IDLE }; 2]
        });
        assert!(matches!(placings[2].outcome, Outcome::Out { at } if at < ticks(2.5)));
        assert_eq!([placings[0].place, placings[1].place], [1, 1], "survivors share first");
        assert_eq!(rig.0.client().history.rounds[0].ending.length, ticks(100.0));
    }

    #[test]
    fn it_speeds_up_and_reverses_overhead_at_seeded_times() {
        for seed in 0..20 {
            let game = build::<JumpRope>(&setup(seed, 12)).1;
            let speed = |time: f32| (game.angle(time + 0.1) - game.angle(time)) * 10.0;
            assert!((2.1..2.6).contains(&speed(1.0).abs()));
            assert_near(speed(21.0).abs() - speed(1.0).abs(), 0.6, 0.01);
            assert!((22.0..36.0).contains(&seconds(game.reversals[0])));
            for at in game.reversals.iter().map(|&at| seconds(at)).filter(|&at| at < 100.0) {
                assert!(speed(at - 1.0) * speed(at + 1.0) < 0.0 && game.rope(at).y > 4.6);
            }
        }
    }
}

mod glass {
    use super::*;

    #[test]
    fn all_false_rows_are_a_quarter_and_never_first_last_or_running() {
        let mut false_rows = 0;
        for seed in 0..400 {
            let safe = build::<GlassBridge>(&setup(seed, 12)).1.safe;
            assert!(safe[0].is_some() && safe[ROWS - 1].is_some());
            for three in safe.windows(3).filter(|three| three[1].is_none()) {
                assert!(three[0].unwrap().abs_diff(three[2].unwrap()) <= 1);
                false_rows += 1;
            }
        }
        assert_near(false_rows as f32 / (400 * ROWS) as f32, 0.25, 0.03);
    }

    fn leap_to(rig: &mut Rig, target: Vec2) {
        rig.step(&[JUMP]);
        while !rig.is_grounded(0) && !is_out(rig, 0) {
            rig.step(&[Input::run(stick_to_glide(&rig.motor(0), target, 0.0))]);
        }
    }

    /// Stands on the first row's true pane, with an all-false row next and the pane after it this many columns over.
    fn before_a_false_row(columns_over: usize) -> (Rig, GlassBridge) {
        let suits = |game: &GlassBridge| {
            game.safe[1].is_none() && game.safe[0].unwrap().abs_diff(game.safe[2].unwrap()) == columns_over
        };
        let (mut rig, game) =
            (0..).map(|seed| Rig::of::<GlassBridge>(seed, &[0, 0])).find(|(_, game)| suits(game)).unwrap();
        let pane = game.centre(game.safe[0].unwrap());
        rig.walk(&[vec2(pane.x, -0.6), vec2(0.0, -5.0)], 150);
        leap_to(&mut rig, pane);
        rig.walk(&[pane - vec2(0.0, 0.7)], 100);
        (rig, game)
    }

    /// Runs at the false row, jumps after `run_up` ticks, and says whether it came down beyond it.
    fn clears(columns_over: usize, run_up: Tick, dives: bool) -> bool {
        let (mut rig, game) = before_a_false_row(columns_over);
        let target = game.centre(2 * COLUMNS + game.safe[2].unwrap());
        let onward = |rig: &Rig| Input::run((target - rig.spot(0)).normalize());
        (0..run_up).for_each(|_| rig.step(&[onward(&rig)]));
        rig.step(&[Input { jump: true, ..onward(&rig) }]);
        while !is_out(&rig, 0) && !rig.is_grounded(0) {
            let input = if rig.beans(0).stance[0] == Stance::Diving {
                Input::run(stick_to_glide(&rig.motor(0), target, 0.0))
            } else {
                onward(&rig)
            };
            rig.step(&[Input { dive: dives && rig.beans(0).velocity[0].y <= 0.0, ..input }]);
        }
        rig.is_grounded(0) && rig.spot(0).y > target.y - HALF_PANE - 0.5
    }

    #[test]
    fn an_all_false_row_beats_the_latest_running_jump_and_yields_to_jump_and_dive() {
        // The edge is 27 ticks off, and its grace lasts 7 more.
        assert!((22..40).all(|run_up| !clears(0, run_up, false)));
        assert!((23..32).all(|run_up| clears(0, run_up, true) && clears(1, run_up, true)));
    }

    #[test]
    fn a_false_pane_gives_no_jump_and_only_a_prompt_dive_lifts() {
        for (delay, input, lifts) in [(1, JUMP, false), (18, DIVE, true), (20, DIVE, false)] {
            let (mut rig, game) = Rig::of::<GlassBridge>(1, &[0, 0]);
            let pane = game.centre((game.safe[0].unwrap() + 1) % COLUMNS);
            rig.walk(&[vec2(pane.x, -0.6), vec2(0.0, -5.0)], 150);
            leap_to(&mut rig, pane);
            rig.hold(&[], delay);
            rig.step(&[input]);
            assert_eq!(rig.beans(0).velocity[0].y > 5.3, lifts, "after {delay} ticks");
            rig.hold(&[], if lifts { 0 } else { 150 });
            assert_eq!(is_out(&rig, 0), !lifts);
        }
    }

    fn assert_tiles_exactly(whole: &Polygon, pieces: &[Polygon], rng: &mut Rng) {
        assert_near(pieces.iter().map(Polygon::area).sum(), whole.area(), 1e-4);
        for _ in 0..200 {
            let point = vec2(rng.spread(1.2), rng.spread(1.2));
            assert_eq!(pieces.iter().filter(|piece| piece.contains(point)).count(), usize::from(whole.contains(point)));
        }
    }

    #[test]
    fn shards_tile_their_pane_and_pieces_their_hexagon_exactly() {
        let rng = &mut Rng::new(1);
        for seed in 0..50 {
            let footfall = rng.direction() * rng.unit();
            let shards = glass_bridge::shatter(footfall, seed);
            assert!((6..=16).contains(&shards.len()) && shards == glass_bridge::shatter(footfall, seed));
            assert_tiles_exactly(&Polygon::rectangle(Vec2::splat(HALF_PANE)), &shards, rng);
            let pieces = hex_floor::crack(rng);
            assert_eq!(pieces.len(), 9);
            assert_tiles_exactly(&Polygon::regular(6, TILE_RADIUS), &pieces, rng);
        }
    }
}

mod tug {
    use super::*;

    /// Each bean presses once in so many ticks.
    fn play(intervals: impl Fn(Team, BeanId) -> Tick) -> (Rig, Tug, Vec<beanfeast::game::rules::show::Placing>) {
        let (mut rig, game) = Rig::of::<Tug>(1, &[0, 3, 6]);
        let placings = rig.play_out(|rig| {
            (0..3)
                .map(|bean| Input { jump: rig.now() % intervals(game.teams[bean], bean) == 1, ..Input::run(Vec2::X) })
                .collect()
        });
        (rig, game, placings)
    }

    #[test]
    fn one_against_two_at_equal_rates_is_level() {
        let (mut rig, _, placings) = play(|_, _| 10);
        rig.hold(&[Input::run(Vec2::X)], 60);
        assert!(placings.iter().all(|placing| placing.place == 1 && placing.score == 180));
        assert!(!rig.0.client().history.rounds[0].ending.by_rule);
        assert!(rig.spot(0).distance(flat(rig.round(0).moment().level.starts[0].feet)) < 0.05, "nobody can move");
    }

    #[test]
    fn the_faster_team_wins_and_the_losers_rank_by_presses_and_end_in_the_mud() {
        let (mut rig, game, placings) = play(|team, bean| if team == Team::Red { 7 } else { 10 + bean as Tick });
        let losers: Vec<_> = (0..3).filter(|&bean| game.teams[bean] == Team::Blue).collect();
        assert_eq!([placings[losers[0]].place, placings[losers[1]].place], [2, 3]);
        rig.hold(&[], ticks(2.0));
        assert!(losers.iter().all(|&bean| rig.spot(bean).x.abs() < 1.6 && rig.height(bean) < -0.5));
    }
}

mod red_light_green_light {
    use super::*;

    #[test]
    fn a_speed_of_0_59_survives_a_red_and_0_61_does_not() {
        let (mut rig, game) = Rig::of::<RedLight>(1, &[0, 0]);
        rig.hold(&[0.59, 0.61].map(|speed| Input::run(Vec2::Y * speed / RUN_SPEED)), game.changes[1]);
        assert_eq!(rig.outcome(0), Outcome::Standing);
        assert_eq!(rig.outcome(1), Outcome::Out { at: game.changes[0] + ticks(0.45) + ticks(0.3) });
    }

    #[test]
    fn a_push_or_a_jump_during_a_red_costs_only_the_one_who_made_it() {
        let (mut rig, game) = Rig::of::<RedLight>(1, &[0, 0, 0]);
        let ahead = rig.spot(1) + vec2(0.0, 3.0);
        rig.walk(&[rig.spot(0), ahead], 45);
        rig.walk(&[ahead - vec2(0.0, 1.3), ahead], 70);
        rig.hold(&[Input::run(Vec2::Y * 0.01)], game.changes[0] + red_light::TURN + red_light::GRACE + 5 - rig.now());
        rig.step(&[PUSH, IDLE, JUMP]);
        rig.hold(&[], 50);
        assert!(rig.spot(1).distance(ahead) > 0.7, "the push landed");
        assert_eq!([0, 1, 2].map(|bean| is_out(&rig, bean)), [true, false, true]);
    }
}

mod hexagons {
    use super::*;

    #[test]
    fn every_point_of_a_tile_maps_back_to_it() {
        let floor = HexFloor::new(6);
        let rng = &mut Rng::new(1);
        assert_eq!(floor.centres.len(), 127);
        for (tile, &centre) in floor.centres.iter().enumerate() {
            assert_eq!(floor.tile_at(centre + rng.direction() * 0.9), Some(tile));
        }
        assert_eq!(floor.tile_at(vec2(12.5, 0.0)), None);
    }

    #[test]
    fn a_tile_holds_for_0_55_on_every_machine_and_there_are_three_floors_of_91() {
        let (mut rig, _) = Rig::of::<Tiles>(1, &[0, 6]);
        assert_eq!(rig.round(0).moment().level.parts.len(), 3 * 91);
        let tile = rig.motor(0).floor().unwrap();
        let above = rig.round(0).moment().level.parts[tile].pose.translation + Vec3::Y;
        let there = |rig: &Rig| [0, 1].map(|machine| rig.round(machine).world().physics.ground(above, 2.0).is_some());
        rig.wait_until(ticks(0.55) - 1);
        assert_eq!(there(&rig), [true; 2]);
        rig.step(&[]);
        assert_eq!(there(&rig), [false; 2]);
        let mut floors = vec![0];
        while !is_out(&rig, 0) {
            rig.step(&[]);
            floors.extend(rig.is_grounded(0).then(|| rig.height(0).round() as i32));
        }
        floors.dedup();
        assert_eq!(floors, [0, -6, -12]);
    }
}

mod sumo {
    use super::*;

    fn facing_off(delays: &[usize]) -> Rig {
        let (mut rig, _) = Rig::of::<Sumo>(1, delays);
        let way = rig.spot(0).normalize();
        rig.walk(&[way * 3.5, way * -3.5], 120);
        rig
    }

    /// Both let go together, after winding up for these many ticks.
    fn dive(rig: &mut Rig, wind_ups: [Tick; 2]) {
        for left in (1..=60).rev() {
            rig.step(&wind_ups.map(|wind_up| Input { dive: left <= wind_up, ..IDLE }));
        }
        rig.hold(&[], 45);
    }

    #[test]
    fn a_clash_across_two_clients_goes_to_the_faster_masher_and_doubles_the_hit() {
        let mut rig = facing_off(&[6, 6]);
        dive(&mut rig, [1, 1]);
        assert!((0..2).all(|bean| rig.banner(bean).starts_with("Clash")));
        let began = rig.now();
        while !rig.banner(0).is_empty() {
            rig.step(&[12, 8].map(|interval| Input { jump: rig.now() % interval == 0, ..IDLE }));
        }
        assert_near(seconds(rig.now() - began), 2.0, 0.3);
        assert_near(rig.motor(0).knock.length(), 2.0 * Sumo::INFO.handling.dive_force(1.0).speed, 0.4);
        assert_eq!(rig.motor(1).knock, Vec2::ZERO);
    }

    #[test]
    fn dives_of_unlike_power_do_not_clash() {
        let mut rig = facing_off(&[0, 0]);
        dive(&mut rig, [1, 20]);
        assert!(rig.banner(0).is_empty() && rig.beans(0).stance[0] == Stance::Tumbling);
    }

    #[test]
    fn a_full_wind_up_hits_twice_as_hard_and_an_ordinary_dive_from_the_centre_is_not_fatal() {
        let flight = |wind_up| {
            let mut rig = facing_off(&[0, 0]);
            rig.walk(&[rig.spot(0), Vec2::ZERO], 120);
            dive(&mut rig, [wind_up, 0]);
            rig.hold(&[], 120);
            (rig.spot(1).length(), rig.outcome(1))
        };
        let (light, outcome) = flight(1);
        let (heavy, _) = flight(60);
        assert_eq!(outcome, Outcome::Standing);
        assert_near(heavy / light, 2.0, 0.2);
    }

    #[test]
    fn the_outer_ring_goes_at_25_seconds() {
        let (mut rig, _) = Rig::of::<Sumo>(1, &[0, 0]);
        rig.walk(&[vec2(rig.spot(0).x.signum() * 10.9, 0.0), vec2(rig.spot(1).x.signum() * 9.0, 0.0)], 600);
        rig.wait_until(ticks(24.9));
        assert!(rig.is_grounded(0));
        rig.wait_until(ticks(27.0));
        assert_eq!([is_out(&rig, 0), is_out(&rig, 1)], [true, false]);
    }
}

mod hot_potato {
    use super::*;

    fn holder(rig: &Rig, beans: usize) -> Option<BeanId> {
        (0..beans).find(|&bean| !rig.banner(bean).is_empty())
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
}

mod hungry_duckies {
    use super::*;

    #[test]
    fn a_munch_eats_the_inner_circle_once_and_scatters_the_outer() {
        let (_, game, mut state) = build::<Duckies>(&setup(1, 4));
        game.apply(&mut state, Fact { bean: 0, at: 0, event: duckies::Event::Wave });
        assert_eq!(state.swarm.alive.count(), 25);
        let bill = game.bill(0);
        state.swarm.position.fill(-bill * 4.0);
        state.swarm.velocity.fill(Vec2::ZERO);
        state.swarm.position[..3].copy_from_slice(&[0.1, 0.12, 0.26].map(|distance| bill + Vec2::X * distance));
        let munch = duckies::Event::Munch { bugs: state.swarm.touching(bill, duckies::BITE) };
        game.apply(&mut state, Fact { bean: 0, at: 1, event: munch });
        assert_eq!(state.swarm.velocity[1..3], [Vec2::X * 3.0, Vec2::ZERO]);
        game.apply(&mut state, Fact { bean: 1, at: 1, event: munch });
        assert_eq!((state.eaten[0], state.eaten[1], state.swarm.alive.count()), (1, 0, 24));
    }

    #[test]
    fn four_mashers_eat_three_waves_of_25_in_4_to_14_seconds_each() {
        for seed in 0..20 {
            let (mut rig, _) = Rig::of::<Duckies>(seed, &[0, 0, 3, 6]);
            let mut rng = Rng::new(seed);
            let placings = rig.play_out(|_| (0..4).map(|_| Input { jump: rng.chance(7.0 * DT), ..IDLE }).collect());
            assert_eq!(placings.iter().map(|placing| placing.score).sum::<i32>(), 75);
            let wave = seconds(rig.0.client().history.rounds[0].ending.length) / 3.0;
            assert!((4.0..14.0).contains(&wave), "{wave}");
        }
    }
}
