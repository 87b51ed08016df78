//! Fills the scene from a client's state. Nothing here changes the rules.

mod actor;
mod cameras;
mod puppet;
pub mod split;
mod stage;
mod wardrobe;

pub use cameras::Chase;
pub use stage::{PODIUM_FRONTS, Staging};
pub use wardrobe::Wardrobe;

use crate::game::present::art::palette::WHITE;
use crate::game::present::art::{Kit, Mood};
use crate::game::present::settings::{Setting, Settings};
use crate::game::rules::base::{BeanId, MAX_BEANS, MAX_PLAYERS, animation_time, seconds};
use crate::game::rules::bean::Stance;
use crate::game::rules::bean::bot::cheapest;
use crate::game::rules::bean::tuning::HALF_HEIGHT;
use crate::game::rules::client::Client;
use crate::game::rules::round::{Frame, Playing, RoundWorld, Set};
use crate::game::rules::show::{Content, Outcome, Phase};
use crate::gfx::{Color, Light, Quality, Rect, Scene};
use crate::phys::math::{Quat, Vec2, Vec3, lift, turn_between};
use cameras::Overview;
use puppet::{Act, Motion, Puppet};
use stage::Stage;

/// Which place the scene's models are of.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Stage,
    Round { serial: u8 },
}

/// The models of one place. They are dropped together when the place changes.
struct Built {
    place: Place,
    quality: Quality,
    light: Light,
    kit: Kit,
    stage: Option<Stage>,
}

/// How one frame is to be shown.
pub struct Showing<'a> {
    pub pixels: Vec2,
    pub staging: Staging,
    /// How far time has got toward the next tick.
    pub blend: f32,
    pub settings: &'a Settings,
}

/// Whose view a camera is.
#[derive(Clone, Copy, PartialEq)]
pub enum Viewer {
    Player(usize),
    Everyone,
}

#[derive(Default)]
pub struct SceneView {
    pub chase: [Chase; MAX_PLAYERS],
    /// One for each of the scene's cameras.
    pub viewers: Vec<Viewer>,
    pub colors: [Color; MAX_BEANS],
    /// Where each bean's middle was last drawn, if it was.
    pub drawn: [Option<Vec3>; MAX_BEANS],
    pub wardrobe: Wardrobe,
    overview: Overview,
    puppets: [Puppet; MAX_BEANS],
    built: Option<Built>,
    /// The seed of the round that each player's camera is set for, and then the overview.
    framed: [Option<u64>; MAX_PLAYERS + 1],
    time: f32,
}

impl SceneView {
    /// Moves the cameras. They keep to ticks, since a player's stick is read relative to one.
    pub fn tick(&mut self, client: &Client, settings: &Settings) {
        let (Some(round), Some(billing)) = (client.round(), client.show().round) else { return };
        let mut fresh = |camera: usize| self.framed[camera].replace(billing.seed) != Some(billing.seed);
        for (player, seat) in client.players() {
            if fresh(player) {
                self.chase[player] = Chase::behind(round.field(), seat, settings);
            }
            self.chase[player].follow(round, seat, settings);
        }
        self.overview.follow(round, fresh(MAX_PLAYERS));
    }

    pub fn draw(&mut self, client: &mut Client, content: &Content, showing: &Showing, scene: &mut Scene) {
        let blend = showing.blend;
        let screen = Rect { min: Vec2::ZERO, size: showing.pixels };
        let [calm, marked] = [Setting::Calm, Setting::Markers].map(|setting| showing.settings.is_on(setting));
        self.build(client, scene);
        let Some(built) = self.built.take() else { return };
        let members = &client.show().members;
        if self.wardrobe.dress(members, content, built.place == Place::Stage && members.len() <= 12, scene) {
            for (color, member) in self.colors.iter_mut().zip(members) {
                *color = Color::hex(content.color(member.look));
            }
        }
        let time = animation_time(client.now() - 1, blend);
        let passed = (time - std::mem::replace(&mut self.time, time)).clamp(0.0, 0.05);
        scene.begin_frame();
        scene.light = built.light;
        self.viewers.clear();
        self.drawn.fill(None);

        let mut motions = [None; MAX_BEANS];
        if let Some(stage) = &built.stage {
            scene.cameras.push(stage::camera(client.phase(), screen, showing.staging));
            self.viewers.push(Viewer::Everyone);
            stage.draw(client, &built.kit, (time, showing.staging.spacing), scene, &mut motions);
        } else if let Some(round) = client.round() {
            self.aim_cameras(client, round.field(), (blend, calm), screen, scene);
            for bean in round.field().beans.ids().filter(|&bean| round.field().present[bean]) {
                motions[bean] = Some(motion_in_round(client, round, bean, blend));
            }
        }
        for (bean, motion) in motions.iter().enumerate() {
            let (Some(motion), Some(outfit)) = (motion, self.wardrobe.outfit(bean)) else { continue };
            self.puppets[bean].animate(motion, outfit, (bean, time), passed);
            self.puppets[bean].draw(motion, outfit, &built.kit, (bean, time), scene);
            self.drawn[bean] = Some(motion.feet + Vec3::Y * HALF_HEIGHT);
        }
        for (_, seat) in client.players().filter(|_| built.stage.is_none()) {
            if let Some((floor, normal)) = motions[seat].and_then(|motion| motion.floor) {
                let tilt = Quat::from_rotation_arc(Vec3::Y, normal);
                scene.draw_at(built.kit.ring, floor + normal * 0.045, tilt, 0.62, WHITE);
            }
        }
        let ended = client.show().round.and_then(|round| round.ending).map(|ending| ending.length);
        if let Some(round) = client.round_mut() {
            let positions = &self.drawn.map(Option::unwrap_or_default);
            round.draw(&Frame { blend, ended, calm, marked, kit: &built.kit, colors: &self.colors, positions }, scene);
        }
        self.built = Some(built);
    }

    fn aim_cameras(
        &mut self,
        client: &Client,
        field: &RoundWorld,
        (blend, calm): (f32, bool),
        screen: Rect,
        scene: &mut Scene,
    ) {
        let shared = field.info.shared_view || matches!(client.phase(), Phase::Card | Phase::Results);
        let players = client.players().filter(|_| !shared);
        let mut panes = split::panes(screen, players.clone().count());
        for ((player, _), pane) in players.zip(&mut panes) {
            scene.cameras.push(self.chase[player].camera(pane, blend));
            self.viewers.push(Viewer::Player(player));
        }
        // Three players leave a pane over; a shared view leaves them all.
        if let Some(pane) = panes.next() {
            scene.cameras.push(self.overview.camera(field, pane, blend, calm));
            self.viewers.push(Viewer::Everyone);
        }
    }

    fn build(&mut self, client: &mut Client, scene: &mut Scene) {
        let show = client.show();
        let place = show.round.map_or(Place::Stage, |round| Place::Round { serial: round.serial });
        let dressed = client.round().is_none_or(|round| round.is_dressed());
        if dressed && self.built.as_ref().is_some_and(|built| built.place == place && built.quality == scene.quality) {
            return;
        }
        let seed = show.round.map_or(0, |round| round.seed);
        scene.models.clear();
        self.wardrobe.forget_models();
        let mood = Mood::named(client.round().map_or("stage", |round| round.field().info.mood))
            .expect("every mood is in data/moods.ron");
        mood.hang_sky(scene);
        let kit = Kit::new(scene);
        let stage = match client.round_mut() {
            Some(round) => {
                round.dress(Set::new(scene, seed));
                None
            }
            None => Some(Stage::new(scene)),
        };
        if self.built.as_ref().is_none_or(|built| built.place != place) {
            self.puppets = Default::default();
        }
        self.built = Some(Built { place, quality: scene.quality, light: mood.light(), kit, stage });
    }
}

fn motion_in_round(client: &Client, round: &dyn Playing, bean: BeanId, blend: f32) -> Motion {
    let RoundWorld { beans, world, before, holds, now, .. } = round.field();
    let (was, faced) = before[bean];
    let middle = was.lerp(beans.position[bean], blend);
    let won = client.show().round.is_some_and(|round| round.ending.is_some())
        && client.show().members[bean].last.is_some_and(|last| last.place == 1);
    let act = match (holds[bean], round.standings()[bean]) {
        _ if won => Act::Cheering,
        (Some(hold), _) => Act::Held(hold.posture),
        (None, Outcome::Finished { .. }) => Act::Cheering,
        (None, Outcome::Out { at }) => Act::Leaving(seconds(now - at)),
        (None, Outcome::Standing) if client.now() - client.taunts[bean].0 < 60 => Act::Waving,
        (None, Outcome::Standing) => Act::Free,
    };
    Motion {
        feet: middle - Vec3::Y * HALF_HEIGHT,
        yaw: faced + turn_between(faced, beans.yaw[bean]) * blend,
        velocity: if beans.own[bean] && beans.ground[bean].is_some() {
            lift(beans.run[bean], 0.0)
        } else {
            beans.velocity[bean]
        },
        stance: beans.stance[bean],
        charge: beans.charge[bean],
        since_push: seconds(now - beans.pushed_at[bean]),
        floor: beans.ground[bean]
            .filter(|_| beans.own[bean])
            .or_else(|| world.ground(middle, 14.0))
            .map(|ground| (middle - Vec3::Y * ground.distance, ground.normal)),
        act,
        watching: nearest_danger(round, bean),
    }
}

fn nearest_danger(round: &dyn Playing, bean: BeanId) -> Option<Vec3> {
    const NOTICED: f32 = 4.5;
    let field = round.field();
    let at = round.field().beans.position[bean];
    let menacing =
        |&other: &BeanId| other != bean && (field.beans.stance[other] == Stance::Diving || round.is_threat(other));
    let near = |other: &BeanId| field.beans.position[*other].distance_squared(at) < NOTICED * NOTICED;
    let dangers =
        field.beans.ids().filter(near).filter(menacing).map(|other| field.beans.position[other]).chain(field.hazards());
    cheapest(dangers, |danger| danger.distance_squared(at)).filter(|danger| danger.distance(at) < NOTICED)
}
