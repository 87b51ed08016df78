//! Hot Potato: pass the bomb by touch before it goes off.

mod art;
mod bot;
pub mod room;
mod room_art;
mod rules;

pub use rules::*;

use super::prelude::*;
use room::Room;

/// Clear of the jars and walls of every room.
const RESCUE_SPOT: Vec3 = vec3(0.0, 1.0, -2.0);

impl Minigame for HotPotato {
    const INFO: Info = Info {
        id: "hot_potato",
        title: "Hot Potato",
        goal: "Touch someone to pass the bomb. Don't be holding it at the bang!",
        mood: "kitchen",
        time_limit: ticks(150.0),
        handling: Handling { bump: 1.5, push: 0.3, dive: 0.6, ..Handling::USUAL },
        ..Info::USUAL
    };
    type State = State;
    type Event = Event;
    type Brain = bot::Brain;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, State) {
        let room = Room::build(level, rng);
        let half = room.first_half;
        if level.setup.extras {
            for bean in level.setup.entrants.iter() {
                level.spare_lives[bean] += spare_lives_for(level.beans());
            }
        }
        let fuses = if level.setup.extras { BRISK_FUSES } else { CLASSIC_FUSES };
        level.pitch = 0.55;
        level.overview = Shot { eye: vec3(0.0, 1.55, -1.6) * half, target: vec3(0.0, 0.0, -1.5), follows: false };
        (Self { room, fuses }, State::new(half))
    }

    fn place_parts(&self, state: &State, time: f32, parts: &mut Parts) {
        self.room.place_parts(state.walls.half(time), time, parts);
    }

    /// A holder passes to the nearest bean that it touches.
    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let Some(bomb) = arena.state.held_by(me.id) else {
            me.set_pace(EMPTY_HANDED_PACE);
            return;
        };
        me.set_pace(1.0);
        if arena.now >= bomb.bang_at {
            return;
        }
        let reach = if arena.beans.stance[me.id] == Stance::Diving { DIVING_REACH } else { REACH };
        let distance = |rival: BeanId| arena.beans.gap(me.id, rival).map_or(f32::MAX, Vec2::length);
        let touched = arena
            .rivals(me.id)
            .filter(|&rival| distance(rival) <= reach && arena.state.may_receive(bomb, rival, arena.now));
        if let Some(to) = cheapest(touched, |&rival| distance(rival)) {
            me.claim(Event::Pass { handovers: bomb.handovers, to });
        }
    }

    /// A bean that has lost a life lands where the bang threw it, and plays on.
    fn comes_back(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let is_under_the_floor = me.motor.position.y < 0.0;
        if is_under_the_floor {
            me.respawn(RESCUE_SPOT, arena.beans.yaw[me.id]);
        }
    }

    fn hear(&self, arena: &Arena<Self>, fact: Fact<Event>, me: &mut OwnBean<Self>) {
        let Event::Bang { spot, .. } = fact.event else { return };
        let away = arena.beans.spot(me.id) - spot;
        if me.id == fact.bean {
            me.knock(HOLDER_BLAST.toward(away));
        } else if away.length() < BLAST_RADIUS {
            me.knock(BLAST.toward(away));
        }
    }

    fn accepts(&self, arena: &Arena<Self>, claim: Fact<Event>) -> bool {
        let Event::Pass { handovers, to } = claim.event else { return false };
        let Some(bomb) = arena.state.held_by(claim.bean) else { return false };
        let is_near = arena.beans.spot(to).distance(arena.beans.spot(claim.bean)) <= LONGEST_PASS;
        handovers == bomb.handovers && arena.is_standing(to) && is_near && arena.state.may_receive(bomb, to, claim.at)
    }

    fn apply(&self, state: &mut State, Fact { bean, at, event }: Fact<Event>) {
        match event {
            Event::Light { bomb, fuse } => {
                let starts_batch = bomb == 0;
                if starts_batch {
                    state.batches_lit += 1;
                }
                state.bombs[bomb] = Some(Bomb {
                    holder: bean,
                    giver: bean,
                    held_since: at,
                    handovers: 0,
                    lit_at: at,
                    bang_at: at + fuse,
                });
            }
            Event::Pass { to, .. } => state.hand_over(bean, to, at),
            Event::Bang { bomb, spot } => {
                state.bombs[bomb] = None;
                state.blasts[bomb] = Blast { at, spot };
                state.next_batch_at = at + LULL;
            }
            Event::CloseIn { beans_left } => state.walls.close_in(room::half_for(beans_left), at),
        }
    }

    fn judge(&self, arena: &Arena<Self>, referee: &mut Referee<Self>) {
        set_off_due_bombs(arena, referee);
        let none_lit = arena.state.bombs.iter().all(Option::is_none);
        if none_lit {
            close_walls_in(arena, referee);
            if arena.now >= arena.state.next_batch_at {
                light_batch(&self.fuses, arena, referee);
            }
        }
    }

    /// When the clock runs out, those without a bomb beat those with one.
    fn score(&self, arena: &Arena<Self>, bean: BeanId) -> i32 {
        i32::from(arena.is_standing(bean) && !arena.state.is_holder(bean))
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        brain.play(self, arena, bot)
    }
}

/// A bomb goes off when its fuse runs out, or when its holder has left the round.
fn set_off_due_bombs(arena: &Arena<HotPotato>, referee: &mut Referee<HotPotato>) {
    for (index, &bomb) in arena.state.bombs.iter().enumerate() {
        let Some(Bomb { holder, giver, bang_at, .. }) = bomb else { continue };
        let has_left = !arena.is_standing(holder);
        if arena.now >= bang_at || has_left {
            referee.raise(holder, Event::Bang { bomb: index, spot: arena.beans.spot(holder) });
            if !has_left {
                referee.put_out(holder, Some(giver));
            }
        }
    }
}

/// Between batches, the room shrinks to suit those who are left.
fn close_walls_in(arena: &Arena<HotPotato>, referee: &mut Referee<HotPotato>) {
    let beans_left = arena.standing().count();
    if room::half_for(beans_left) < arena.state.walls.to {
        referee.announce(Event::CloseIn { beans_left });
    }
}

/// Deals new bombs out by lot.
fn light_batch(fuses: &Fuses, arena: &Arena<HotPotato>, referee: &mut Referee<HotPotato>) {
    // An array, because nothing allocates in play.
    let mut lots = [0; MAX_BEANS];
    let mut standing = 0;
    for bean in arena.standing() {
        lots[standing] = bean;
        standing += 1;
    }
    referee.rng.shuffle(&mut lots[..standing]);

    let unlucky = &lots[..bombs_for(standing)];
    for (bomb, &holder) in unlucky.iter().enumerate() {
        let fuse = arena.state.draw_fuse(fuses, referee.rng);
        referee.raise(holder, Event::Light { bomb, fuse });
    }
}
