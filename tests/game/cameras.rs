//! What the cameras keep in view, and who gets a pane.

use crate::party::Party;
use crate::rig::{assert_near, one_game, party_game};
use beanfeast::game::present::settings::{Settings, ViewChoice};
use beanfeast::game::present::view::{SceneView, Showing, Staging, Viewer};
use beanfeast::game::rules::base::{BeanId, Tick, ticks};
use beanfeast::game::rules::bean::Input;
use beanfeast::game::rules::bean::tuning::{HALF_HEIGHT, RADIUS};
use beanfeast::game::rules::client::Client;
use beanfeast::game::rules::records::profiles::Profile;
use beanfeast::game::rules::round::{Kind, Moment, Round};
use beanfeast::game::rules::show::{Content, Difficulty, Look, Phase, Practice, Rules};
use beanfeast::gfx::batch::{Batcher, Layer};
use beanfeast::gfx::{Camera, Rect, Scene};
use beanfeast::minigames::catalogue;
use beanfeast::phys::math::{Vec2, Vec3, flat, vec2};
use std::collections::VecDeque;

const TELEVISION: Vec2 = vec2(1280.0, 720.0);
const SIZES: [Vec2; 3] = [vec2(480.0, 320.0), TELEVISION, vec2(720.0, 1280.0)];
const LEAST_BEAN_SHARE: f32 = 0.05;
const LOOKS_A_SECOND: usize = 5;
const LOOK_INTERVAL: Tick = ticks(1.0 / LOOKS_A_SECOND as f32);
const LONGEST_WATCH: Tick = ticks(40.0);
/// Metres: a hazard this near a person is in their pane, and one that has moved no further in a second is the same one.
const NEAR: f32 = 2.5;

/// One screen that a party is shown on.
struct Screen {
    size: Vec2,
    settings: Settings,
    view: SceneView,
    scene: Scene,
    content: Content,
}

impl Screen {
    fn new(size: Vec2) -> Self {
        let view = SceneView::new(catalogue().gallery);
        Self { size, settings: Settings::default(), view, scene: Scene::default(), content: Content::load() }
    }

    fn draw(&mut self, client: &Client) {
        let staging = Staging { front: Vec2::ZERO, metre: 1.0, spacing: 1.0 };
        let round = client.round().map(|round| round as &dyn Round);
        let showing = Showing { round, pixels: self.size, staging, blend: 1.0, settings: &self.settings };
        self.view.draw(client, &self.content, &showing, &mut self.scene);
    }

    fn viewers(&self) -> &[Viewer] {
        &self.view.framing.viewers
    }

    fn camera_of(&self, player: usize) -> Camera {
        self.scene.cameras[self.view.framing.pane_of(player)]
    }

    /// Where pushing a player's stick up would send them.
    fn forwards(&mut self, player: usize) -> Vec2 {
        self.view.framing.chase[player].on_ground(Vec2::Y)
    }
}

struct Viewing {
    party: Party,
    screens: Vec<Screen>,
}

impl Viewing {
    /// At GO.
    fn new(rules: Rules, people: usize, sizes: &[Vec2]) -> Self {
        let mut party = Party::new(&catalogue().games, 3, Rules { practice: Practice::Never, ..rules }, &[0]);
        party.room.starts_with = Some(people);
        for player in 0..people {
            party.client_mut().sit(player, &Profile::new(player as u64, format!("P{player}"), Look::default()));
        }
        let mut viewing = Self { party, screens: sizes.iter().map(|&size| Screen::new(size)).collect() };
        while viewing.party.client().phase() != Phase::Play {
            viewing.advance();
        }
        viewing
    }

    /// To the next look.
    fn advance(&mut self) {
        for _ in 0..LOOK_INTERVAL {
            self.party.tick();
            for screen in &mut self.screens {
                screen.view.tick(self.party.client(), &screen.settings);
            }
        }
        for screen in &mut self.screens {
            screen.draw(self.party.client());
        }
    }

    fn wait(&mut self, seconds: f32) {
        for _ in 0..ticks(seconds) / LOOK_INTERVAL {
            self.advance();
        }
    }

    fn moment(&self) -> Moment<'_> {
        self.party.client().round().unwrap().moment()
    }

    fn is_playing(&self) -> bool {
        self.party.client().phase() == Phase::Play && self.moment().now < LONGEST_WATCH
    }

    fn seat(&self, player: usize) -> BeanId {
        self.party.client().seat(player).unwrap()
    }

    /// Runs these players straight out of the arena, and waits until the farewell is over.
    fn walk_off(&mut self, players: &[usize]) {
        while self.moment().level.is_gentle(self.moment().now) {
            self.advance();
        }
        while players.iter().any(|&player| self.moment().is_standing(self.seat(player))) {
            assert!(self.is_playing(), "they never went out");
            for &player in players {
                let outward = self.moment().beans.spot(self.seat(player)).normalize_or(Vec2::X);
                self.party.machines[0].inputs[player] = Input::run(outward);
            }
            self.advance();
        }
        self.party.machines[0].inputs = Default::default();
        self.wait(2.4);
        assert_eq!(self.party.client().phase(), Phase::Play);
    }
}

fn sees(camera: &Camera, point: Vec3) -> bool {
    let is_in_pane = |(pixel, _)| camera.viewport.holds(&Rect::centred(pixel, Vec2::ZERO));
    point.y < camera.ceiling && camera.project(point).is_some_and(is_in_pane)
}

/// Of the two balls that make an upright bean, in pixels.
fn bean_height(camera: &Camera, middle: Vec3) -> f32 {
    let to_ball = Vec3::Y * (HALF_HEIGHT - RADIUS);
    let (upper, upper_depth) = camera.project(middle + to_ball).unwrap();
    let (lower, lower_depth) = camera.project(middle - to_ball).unwrap();
    lower.y - upper.y + RADIUS * camera.magnification * (1.0 / upper_depth + 1.0 / lower_depth)
}

/// A bean with nothing under it is falling to its doom, where no camera should follow.
fn is_in_play(client: &Client, bean: BeanId) -> bool {
    let round = client.round().unwrap();
    let moment = round.moment();
    let has_floor = round.world().physics.ground(moment.beans.position[bean], 3.0).is_some();
    moment.is_standing(bean) && (has_floor || moment.holds[bean].is_some())
}

/// What one screen was seen to do over a round.
#[derive(Clone, Copy, Debug)]
struct Tally {
    looks: usize,
    shared_looks: usize,
    /// Between the shared view and a view each.
    changes: usize,
    looks_since_change: usize,
    was_shared: bool,
    smallest_share: f32,
}

impl Tally {
    const NEW: Self = Self {
        looks: 0,
        shared_looks: 0,
        changes: 0,
        looks_since_change: LOOKS_A_SECOND,
        was_shared: true,
        smallest_share: 1.0,
    };

    fn look(&mut self, client: &Client, screen: &Screen, hazards: &[Vec3], case: &str) {
        let moment = client.round().unwrap().moment();
        let case = format!("{case} at {}, tick {}", screen.size, moment.now);
        let is_shared = screen.viewers() == [Viewer::Everyone];
        let has_changed = is_shared != self.was_shared;
        self.looks += 1;
        self.shared_looks += usize::from(is_shared);
        self.changes += usize::from(has_changed);
        self.looks_since_change = if has_changed { 0 } else { self.looks_since_change + 1 };
        self.was_shared = is_shared;

        // A lone player's close view takes a moment to open out.
        if is_shared && self.looks_since_change >= LOOKS_A_SECOND {
            let camera = &screen.scene.cameras[0];
            for bean in moment.beans.ids().filter(|&bean| is_in_play(client, bean) && has_settled(&moment, bean)) {
                assert!(sees(camera, moment.beans.position[bean]), "{case}: bean {bean} is out of view");
            }
            for &hazard in hazards {
                assert!(sees(camera, hazard), "{case}: the hazard at {hazard} is out of view");
            }
        }
        for (player, seat) in client.players() {
            let camera = screen.camera_of(player);
            let middle = moment.beans.position[seat];
            if let Some(heckler) = client.round().unwrap().world().hecklers[seat] {
                let is_in_frame = sees(&Camera { ceiling: f32::INFINITY, ..camera }, heckler.ring);
                assert!(is_in_frame || self.looks_since_change < LOOKS_A_SECOND, "{case}: a ring is out of view");
            }
            if !is_in_play(client, seat) || !has_settled(&moment, seat) {
                continue;
            }
            assert!(sees(&camera, middle), "{case}: player {player} is out of view");
            let share = bean_height(&camera, middle) / screen.size.y;
            assert!(share >= LEAST_BEAN_SHARE, "{case}: player {player} covers {share}");
            self.smallest_share = self.smallest_share.min(share);
            for &hazard in hazards.iter().filter(|hazard| hazard.distance(middle) < NEAR) {
                assert!(sees(&camera, hazard), "{case}: the hazard at {hazard} is out of player {player}'s view");
            }
        }
    }
}

/// A bean that has just come back with a spare life takes a camera a moment to reach.
fn has_settled(round: &Moment, bean: BeanId) -> bool {
    round.now - round.ledger.spared_at[bean] > ticks(1.0)
}

fn keeps_everything_in_view(id: &str, people: usize, beans: usize) {
    let case = format!("{id}, {people} of {beans}");
    let mut viewing = Viewing::new(party_game(id, beans - people), people, &SIZES);
    viewing.party.client_mut().autopilot = Some(Difficulty::Normal);
    let gallery = catalogue().gallery;
    let mut tallies = [Tally::NEW; SIZES.len()];
    let mut last_second = VecDeque::from(vec![Vec::<Vec3>::new(); LOOKS_A_SECOND]);
    while viewing.is_playing() {
        // A hazard is listed two seconds before it strikes, so those listed a second ago are due.
        let moment = viewing.moment();
        let mut listed = Vec::new();
        gallery.art(&moment).dangers(&moment, &mut listed);
        let a_second_ago = last_second.pop_front().unwrap();
        let is_due = |hazard: &Vec3| a_second_ago.iter().any(|earlier| earlier.distance(*hazard) < NEAR);
        let due: Vec<_> = listed.iter().copied().filter(is_due).collect();
        last_second.push_back(listed);

        for (tally, screen) in tallies.iter_mut().zip(&viewing.screens) {
            tally.look(viewing.party.client(), screen, &due, &case);
        }
        viewing.advance();
    }
    for (tally, size) in tallies.iter().zip(SIZES) {
        let Tally { looks, shared_looks, changes, smallest_share, .. } = tally;
        println!("{case} at {size}: shared {shared_looks}/{looks}, {changes} changes, beans from {smallest_share:.3}");
        assert!(*changes <= 2 + looks / (3 * LOOKS_A_SECOND), "{case} at {size}: it flickers");
    }
}

fn every_arena_keeps_everything_in_view(people: usize, beans: usize) {
    for game in catalogue().games.iter().filter(|game| game.info.kind != Kind::Race) {
        let beans = beans.clamp(*game.info.head_count.start(), *game.info.head_count.end());
        keeps_everything_in_view(game.info.id, people, beans);
    }
}

#[test]
fn one_person_sees_every_bean_and_hazard_of_a_small_field() {
    every_arena_keeps_everything_in_view(1, 3);
}

#[test]
fn four_people_see_every_bean_and_hazard_of_a_small_field() {
    every_arena_keeps_everything_in_view(4, 6);
}

#[test]
fn one_person_sees_every_bean_and_hazard_of_a_large_field() {
    every_arena_keeps_everything_in_view(1, 24);
}

#[test]
fn four_people_see_every_bean_and_hazard_of_a_large_field() {
    every_arena_keeps_everything_in_view(4, 24);
}

#[test]
fn four_people_start_every_arena_in_one_view_in_which_their_beans_show_through() {
    for game in catalogue().games.iter().filter(|game| game.info.kind != Kind::Race) {
        let viewing = Viewing::new(party_game(game.info.id, 2), 4, &[TELEVISION]);
        let screen = &viewing.screens[0];
        assert_eq!(screen.viewers(), [Viewer::Everyone], "{}", game.info.id);
        let mut silhouettes = 0;
        Batcher::default().plan(&screen.scene, &screen.scene.cameras[0], |call| {
            silhouettes += if call.layer == Layer::Behind { call.joints.len() } else { 0 };
        });
        assert_eq!(silhouettes, 4);
    }
}

#[test]
fn races_and_classic_have_a_chase_camera_each() {
    for game in catalogue().games.iter().filter(|game| !game.info.shared_view) {
        let id = game.info.id;
        let party_race = (game.info.kind == Kind::Race).then(|| party_game(id, 2));
        for rules in party_race.into_iter().chain([one_game(id, 2)]) {
            let viewing = Viewing::new(rules, 3, &[TELEVISION]);
            let screen = &viewing.screens[0];
            assert_eq!(screen.viewers(), [Viewer::Player(0), Viewer::Player(1), Viewer::Player(2), Viewer::Everyone]);
            assert!(screen.camera_of(0).focus <= screen.settings.camera_distance.0 + 0.1, "{id}");
        }
    }
}

#[test]
fn a_held_stick_keeps_its_direction_when_the_view_changes() {
    let mut viewing = Viewing::new(party_game("sumo", 0), 4, &[TELEVISION]);
    let players = [0, 1, 2, 3];
    let shared = players.map(|player| viewing.screens[0].forwards(player));
    assert_eq!(shared, [Vec2::Y; 4]);

    let screen = &mut viewing.screens[0];
    screen.settings.view = ViewChoice::Chase;
    screen.view.tick(viewing.party.client(), &screen.settings);
    screen.draw(viewing.party.client());
    assert_eq!(screen.viewers(), players.map(Viewer::Player));
    for player in players {
        assert_near(screen.forwards(player).dot(Vec2::Y), 1.0, 1e-4);
        screen.view.framing.chase[player].on_ground(Vec2::ZERO);
        let ahead = flat(screen.camera_of(player).forward()).normalize();
        assert_near(screen.forwards(player).dot(ahead), 1.0, 1e-3);
    }
}

#[test]
fn those_who_are_out_give_up_their_panes() {
    let mut viewing = Viewing::new(Rules { difficulties: vec![Difficulty::Easy], ..one_game("sumo", 0) }, 4, &SIZES);
    viewing.walk_off(&[0, 2]);
    for screen in &viewing.screens {
        assert_eq!(screen.viewers(), [Viewer::Player(1), Viewer::Player(3)]);
        let area = |camera: &Camera| camera.viewport.size.element_product();
        assert_eq!(screen.scene.cameras.iter().map(area).sum::<f32>(), screen.size.element_product());
    }
}

#[test]
fn when_all_are_out_there_is_one_view_and_anyone_can_change_whom_it_follows() {
    let mut viewing = Viewing::new(one_game("sumo", 12), 2, &[TELEVISION]);
    viewing.walk_off(&[0, 1]);
    let screen = &mut viewing.screens[0];
    assert_eq!(screen.viewers(), [Viewer::Player(0)]);

    let watched = screen.view.framing.chase[0].subject;
    screen.view.framing.chase[1].switch(&viewing.party.client().round().unwrap().moment(), true);
    screen.view.tick(viewing.party.client(), &screen.settings);
    assert_ne!(screen.view.framing.chase[0].subject, watched);
}

#[test]
fn hecklers_in_a_split_arena_share_one_view_of_it() {
    let mut viewing = Viewing::new(Rules { chase_cameras: true, ..party_game("sumo", 0) }, 4, &[TELEVISION]);
    viewing.walk_off(&[0, 2]);
    assert_eq!(viewing.screens[0].viewers(), [Viewer::Player(1), Viewer::Player(3), Viewer::Everyone]);
    assert_eq!(viewing.screens[0].forwards(2), Vec2::Y);
}

#[test]
fn a_heckler_in_a_race_aims_in_the_pane_of_the_bean_that_it_follows() {
    // The other two stand still, so CPUs keep the round going.
    let rules = Rules { difficulties: vec![Difficulty::Novice], ..party_game("red_light", 3) };
    let mut viewing = Viewing::new(rules, 3, &SIZES);
    let seat = viewing.seat(0);
    // The first player hops on through red lights and over bales, until they are out or home.
    while !viewing.moment().hecklers.contains(seat) {
        viewing.party.machines[0].inputs[0] = Input { jump: true, ..Input::run(Vec2::Y) };
        assert_eq!(viewing.party.client().phase(), Phase::Play);
        viewing.advance();
    }
    for stick in [Vec2::NEG_Y, Vec2::X, Vec2::NEG_X] {
        viewing.party.machines[0].inputs[0] = Input::run(stick);
        for _ in 0..2 * LOOKS_A_SECOND {
            viewing.advance();
            let heckler = viewing.party.client().round().unwrap().world().hecklers[seat].unwrap();
            for screen in &mut viewing.screens {
                assert_eq!(screen.viewers(), [Viewer::Player(1), Viewer::Player(2)]);
                assert!(sees(&screen.camera_of(0), heckler.ring), "at {}, pushing {stick}", screen.size);
            }
        }
    }
}
