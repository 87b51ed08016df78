//! Listens to a show, and says what should be heard: the beans, the announcer, and which music.

use crate::game::present::cues::sounds::*;
use crate::game::present::cues::{Ear, Sound};
use crate::game::present::round::Gallery;
use crate::game::present::text::Text;
use crate::game::rules::base::{BeanId, DT, MAX_BEANS, TICK_RATE, Tick, ticks};
use crate::game::rules::bean::Stance;
use crate::game::rules::client::{Client, Taunt};
use crate::game::rules::round::heckler::are_bombs_confetti;
use crate::game::rules::round::{Moment, Playing};
use crate::game::rules::show::{Mode, Outcome, Phase};
use crate::gfx::Camera;
use crate::phys::math::{Vec3, flat, ramp};

/// Metres between footfalls.
const STRIDE: f32 = 0.95;
/// The music lifts for this long before a round's end.
const CLIMAX: Tick = ticks(10.0);
const OTHERS_LOUDNESS: f32 = 0.5;
/// Metres a second: rising this fast is a jump, and losing or gaining this much in a tick is an impact.
const JUMPING: f32 = 3.5;
const IMPACT: f32 = 2.5;
const CAPTION_TIME: Tick = ticks(1.5);

#[derive(Clone, Copy)]
pub struct Vantage {
    /// What its camera looks at, and how far round that everything is at full volume.
    pub focus: Vec3,
    pub range: f32,
    pub right: Vec3,
}

impl Vantage {
    pub fn of(camera: &Camera) -> Self {
        let right = camera.matrix.row(0).truncate().normalize();
        Self { focus: camera.eye + camera.forward() * camera.focus, range: camera.focus * 0.55, right }
    }

    /// How loud a place is, and how far to the right.
    pub(super) fn hears(&self, place: Vec3) -> (f32, f32) {
        let offset = place - self.focus;
        let far = place.distance(self.focus).max(self.range);
        (self.range / far * ramp(self.range * 9.0, self.range * 3.0, far), 0.85 * offset.dot(self.right) / far)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Accompaniment {
    pub mood: &'static str,
    pub lifted: bool,
    pub hush: bool,
}

/// How a bean moved when it was last listened to.
#[derive(Clone, Copy, Default)]
struct Gait {
    stance: Stance,
    velocity: Vec3,
    /// Metres since its last footfall.
    walked: f32,
}

impl Gait {
    /// Returns the sound that the change makes.
    fn follow(&mut self, stance: Stance, velocity: Vec3, hears_steps: bool) -> Option<Sound> {
        if hears_steps && stance == Stance::Grounded {
            self.walked += flat(velocity).length() * DT;
        }
        let has_begun = |wanted: Stance| stance == wanted && self.stance != wanted;
        let has_jumped = stance == Stance::Airborne && velocity.y > JUMPING && self.velocity.y < 1.0;
        let has_landed = self.velocity.y < -IMPACT && velocity.y > -0.5;
        let has_bumped = flat(velocity - self.velocity).length() > IMPACT;
        let sound = if has_begun(Stance::Tumbling) {
            Some(THUD)
        } else if has_begun(Stance::Diving) {
            Some(WHOOSH)
        } else if has_begun(Stance::Hanging) {
            Some(SQUELCH)
        } else if has_jumped {
            Some(BOING)
        } else if has_landed || has_bumped {
            Some(SQUELCH)
        } else {
            (self.walked > STRIDE).then_some(STEP)
        };
        *self = Self { stance, velocity, walked: self.walked % STRIDE };
        sound
    }
}

#[derive(Default)]
pub struct Director {
    pub ear: Ear,
    pub accompaniment: Accompaniment,
    beans: [Gait; MAX_BEANS],
    phase: Phase,
    taunts: [Tick; MAX_BEANS],
    ballots: usize,
    caption: Option<Text<'static>>,
    caption_ticks_left: Tick,
}

impl Director {
    /// What has just been heard, in words.
    pub fn caption(&self) -> Option<Text<'static>> {
        self.caption.filter(|_| self.caption_ticks_left > 0)
    }

    pub fn tick(&mut self, client: &Client, gallery: &Gallery) {
        let already_cued = self.ear.cues.len();
        self.accompaniment = Accompaniment { mood: "stage", ..Accompaniment::default() };
        self.hear_phase(client);
        self.hear_ballots_and_taunts(client);
        if let Some(round) = client.round() {
            self.hear_round(client, round, gallery);
        }

        self.caption_ticks_left = (self.caption_ticks_left - 1).max(0);
        for cue in &self.ear.cues[already_cued..] {
            if let Some(&caption) = cue.sound.caption {
                self.caption = Some(caption);
                self.caption_ticks_left = CAPTION_TIME;
            }
        }
    }

    fn hear_phase(&mut self, client: &Client) {
        if self.phase == client.phase() {
            return;
        }
        self.phase = client.phase();
        let show = client.show();
        let is_last_round = show.rules.mode == Mode::Party && show.rounds_begun == show.rules.rounds;
        let sounds: &[Sound] = match self.phase {
            Phase::Vote => &[WHOOSH, SAY_VOTE],
            Phase::Card if is_last_round => &[WHOOSH, SAY_FINAL_ROUND],
            Phase::Card | Phase::Practice | Phase::Menu => &[WHOOSH],
            Phase::Over => &[WHISTLE, SAY_ROUND_OVER, CHEER],
            Phase::Results => &[CHIME],
            Phase::Podium => &[FANFARE, SAY_WINNER, CHEER],
            Phase::Countdown | Phase::Play => &[],
        };
        for sound in sounds {
            self.ear.play(sound.everywhere());
        }
    }

    fn hear_ballots_and_taunts(&mut self, client: &Client) {
        let ballots = client.show().vote.as_ref().map_or(0, |vote| vote.ballots.iter().flatten().count());
        if ballots > self.ballots {
            self.ear.play(POP.everywhere().pitched(0.9 + 0.02 * ballots as f32));
        }
        self.ballots = ballots;
        for (heard_at, &taunt) in self.taunts.iter_mut().zip(&client.taunts) {
            if taunt != Taunt::NONE && taunt.at != *heard_at {
                self.ear.play(RASPBERRY.everywhere().pitched(0.8 + 0.1 * (taunt.phrase % 8) as f32));
            }
            *heard_at = taunt.at;
        }
    }

    fn hear_round(&mut self, client: &Client, round: &dyn Playing, gallery: &Gallery) {
        let moment = round.moment();
        let is_playing = client.phase() == Phase::Play;
        self.ear.listen(moment.now);
        let count: &[Sound] =
            if moment.level.setup.is_practice { &[SAY_GO] } else { &[SAY_GO, SAY_ONE, SAY_TWO, SAY_THREE] };
        for (seconds_left, line) in (0..).zip(count) {
            let at = -seconds_left * TICK_RATE;
            let pitch = if seconds_left == 0 { 2.0 } else { 1.0 };
            self.ear.once(at, 0, line.everywhere());
            self.ear.once(at, 0, BEEP.everywhere().pitched(pitch).scaled(0.6));
        }
        if is_playing {
            self.ear.once(round.deadline() - CLIMAX, 0, SAY_TEN_SECONDS.everywhere());
        }
        gallery.art(&moment).sounds(&moment, &mut self.ear);

        let standing = moment.beans.ids().filter(|&bean| moment.is_standing(bean)).count();
        let is_duel = standing <= 2 && moment.beans.count() > 3;
        let is_near_the_end = round.deadline() - moment.now < CLIMAX;
        self.accompaniment = Accompaniment {
            mood: moment.level.info.mood,
            lifted: is_playing && (is_near_the_end || is_duel),
            hush: is_playing && self.ear.hush,
        };
        for bean in moment.beans.ids().filter(|&bean| moment.present[bean]) {
            let is_local = client.players().any(|(_, seat)| seat == bean);
            self.hear_bean(&moment, bean, is_local);
        }
    }

    fn hear_bean(&mut self, round: &Moment, bean: BeanId, is_local: bool) {
        let beans = &round.beans;
        // Stepping by five through nine pitches keeps neighbours' voices apart.
        let pitch = 0.85 + 0.04 * (bean * 5 % 9) as f32;
        let loudness = if is_local { 1.0 } else { OTHERS_LOUDNESS };
        let from_bean = |sound: Sound| sound.at(beans.position[bean]).pitched(pitch).scaled(loudness);

        // A cloud makes no sound as it goes.
        if !round.hecklers.contains(bean)
            && let Some(sound) = self.beans[bean].follow(beans.stance[bean], beans.velocity[bean], is_local)
        {
            self.ear.play(from_bean(sound));
        }
        self.ear.once(beans.pushed_at[bean], bean, from_bean(WHOOSH).pitched(1.6));
        self.ear.once(round.ledger.spared_at[bean], bean, from_bean(CHIME).pitched(0.6));
        if let Some(bomb) = round.ledger.bombs[bean] {
            let landing = if are_bombs_confetti(round.standings) { POP } else { SPLASH };
            self.ear.once(bomb.dropped_at, bean, WHOOSH.at(bomb.target).pitched(1.3));
            self.ear.once(bomb.lands_at(), bean, landing.at(bomb.target).pitched(1.4).scaled(0.7));
        }
        match round.standings[bean] {
            Outcome::Finished { at } if is_local => self.ear.once(at, 0, FANFARE.everywhere()),
            Outcome::Out { at } if is_local => self.ear.once(at, 0, GROAN.everywhere()),
            Outcome::Finished { at } => self.ear.once(at, bean, from_bean(CHIME)),
            Outcome::Out { at } => self.ear.once(at, 0, POP.everywhere().pitched(0.6)),
            Outcome::Standing => {}
        }
    }
}
