//! Listens to a show, and says what should be heard: the beans, the announcer, and which music.

use crate::game::rules::base::{LONG_AGO, MAX_BEANS, TICK_RATE, Tick, ticks};
use crate::game::rules::bean::Stance;
use crate::game::rules::client::Client;
use crate::game::rules::round::{Ear, Line, Playing, Sound};
use crate::game::rules::show::{Mode, Outcome, Phase};
use crate::gfx::Camera;
use crate::phys::math::{Vec3, flat, ramp};

/// Metres between footfalls.
const STRIDE: f32 = 0.95;
/// The music lifts for this long before a round's end.
const CLIMAX: Tick = ticks(10.0);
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
pub struct Programme {
    pub mood: &'static str,
    pub lifted: bool,
    pub hush: bool,
}

#[derive(Clone, Copy, Default)]
struct Heard {
    stance: Stance,
    velocity: Vec3,
    walked: f32,
}

#[derive(Default)]
pub struct Director {
    pub ear: Ear,
    pub programme: Programme,
    beans: [Heard; MAX_BEANS],
    phase: Phase,
    taunts: [Tick; MAX_BEANS],
    ballots: usize,
    /// With the ticks that it has left.
    caption: (&'static str, Tick),
}

impl Director {
    /// What has just been heard, in words.
    pub fn caption(&self) -> Option<&'static str> {
        (self.caption.1 > 0).then_some(self.caption.0)
    }

    pub fn tick(&mut self, client: &Client) {
        let before = self.ear.cues.len();
        self.listen(client);
        let words = self.ear.cues[before..].iter().filter_map(|cue| cue.sound.caption()).next_back();
        self.caption = words.map_or((self.caption.0, (self.caption.1 - 1).max(0)), |words| (words, CAPTION_TIME));
    }

    fn listen(&mut self, client: &Client) {
        let show = client.show();
        let phase = client.phase();
        self.programme = Programme { mood: "stage", ..Programme::default() };
        if std::mem::replace(&mut self.phase, phase) != phase {
            let last_round = show.rules.mode == Mode::Party && show.rounds_begun == show.rules.rounds;
            let sounds: &[Sound] = match phase {
                Phase::Vote => &[Sound::Whoosh, Sound::Say(Line::Vote)],
                Phase::Card if last_round => &[Sound::Whoosh, Sound::Say(Line::FinalRound)],
                Phase::Card | Phase::Menu => &[Sound::Whoosh],
                Phase::Over => &[Sound::Whistle, Sound::Say(Line::RoundOver), Sound::Cheer],
                Phase::Results => &[Sound::Chime],
                Phase::Podium => &[Sound::Fanfare, Sound::Say(Line::Winner), Sound::Cheer],
                Phase::Countdown | Phase::Play => &[],
            };
            sounds.iter().for_each(|sound| self.ear.play(sound.everywhere()));
        }
        let ballots = show.vote.as_ref().map_or(0, |vote| vote.ballots.iter().flatten().count());
        if std::mem::replace(&mut self.ballots, ballots) < ballots {
            self.ear.play(Sound::Pop.everywhere().pitched(0.9 + 0.02 * ballots as f32));
        }
        for (seat, &(at, phrase)) in client.taunts.iter().enumerate() {
            if std::mem::replace(&mut self.taunts[seat], at) != at && at != LONG_AGO {
                self.ear.play(Sound::Raspberry.everywhere().pitched(0.8 + 0.1 * (phrase % 8) as f32));
            }
        }
        if let Some(round) = client.round() {
            self.hear_round(client, round);
        }
    }

    fn hear_round(&mut self, client: &Client, round: &dyn Playing) {
        let field = round.field();
        let ear = &mut self.ear;
        let playing = client.phase() == Phase::Play;
        ear.listen(field.now);
        for (count, line) in (0..).zip([Line::Go, Line::One, Line::Two, Line::Three]) {
            ear.once(-count * TICK_RATE, 0, Sound::Say(line).everywhere());
            ear.once(
                -count * TICK_RATE,
                0,
                Sound::Beep.everywhere().pitched(if count == 0 { 2.0 } else { 1.0 }).scaled(0.6),
            );
        }
        if playing {
            ear.once(round.deadline() - CLIMAX, 0, Sound::Say(Line::TenSeconds).everywhere());
        }
        round.sounds(ear);
        let left = field.beans.ids().filter(|&bean| round.standings()[bean] == Outcome::Standing).count();
        let lifted = playing && (round.deadline() - field.now < CLIMAX || left <= 2 && field.beans.count > 3);
        self.programme = Programme { mood: field.info.mood, lifted, hush: ear.hush && playing };

        let beans = &field.beans;
        for bean in beans.ids().filter(|&bean| field.present[bean]) {
            let at = beans.position[bean];
            let stance = beans.stance[bean];
            let velocity = beans.velocity[bean];
            let local = client.players().any(|(_, seat)| seat == bean);
            // Each bean has its own pitch, and other people's are softer than ours.
            let own = |sound: Sound| {
                sound.at(at).pitched(0.85 + 0.04 * (bean * 5 % 9) as f32).scaled(if local { 1.0 } else { 0.5 })
            };
            let was = &mut self.beans[bean];
            was.walked +=
                if stance == Stance::Grounded && local { flat(velocity).length() / TICK_RATE as f32 } else { 0.0 };
            match (was.stance, stance) {
                (before, Stance::Tumbling) if before != stance => ear.play(own(Sound::Thud)),
                (before, Stance::Diving) if before != stance => ear.play(own(Sound::Whoosh)),
                (_, Stance::Airborne) if velocity.y > 3.5 && was.velocity.y < 1.0 => ear.play(own(Sound::Boing)),
                _ if was.velocity.y < -2.5 && velocity.y > -0.5 || flat(velocity - was.velocity).length() > 2.5 => {
                    ear.play(own(Sound::Squelch))
                }
                _ if was.walked > STRIDE => ear.play(own(Sound::Step)),
                _ => {}
            }
            *was = Heard { stance, velocity, walked: was.walked % STRIDE };
            ear.once(beans.pushed_at[bean], bean, own(Sound::Whoosh).pitched(1.6));
            match round.standings()[bean] {
                Outcome::Finished { at } if local => ear.once(at, 0, Sound::Fanfare.everywhere()),
                Outcome::Out { at } if local => ear.once(at, 0, Sound::Groan.everywhere()),
                Outcome::Finished { at } => ear.once(at, bean, own(Sound::Chime)),
                Outcome::Out { at } => ear.once(at, 0, Sound::Pop.everywhere().pitched(0.6)),
                Outcome::Standing => {}
            }
        }
    }
}
