//! Hot Potato: pass the bomb by touch before it goes off.

mod art;
mod bot;
mod rules;

pub use rules::*;

use super::prelude::*;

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
        let half = HALF_ROOM * level.growth().min(MOST_GROWTH);
        let tiles = Style { top: [CREAM, SKY.lighter(0.25)], trim: BLUE, pattern: Pattern::Checks(half / 5.0) };
        level.add(Part::slab(Vec3::ZERO, Vec2::splat(2.0 * half + 2.0)).styled(tiles));
        level.fence(Vec2::ZERO, Vec2::splat(half), 1.0, Style::new(PINK.lighter(0.3), PINK, Pattern::Plain));

        // One distance for all four, so that every start is as near to cover as another.
        let turn = rng.angle();
        let distance = half * rng.range(PILLAR_RING);
        let pillars = std::array::from_fn(|pillar| heading(turn + TAU * pillar as f32 / PILLARS as f32) * distance);
        for pillar in pillars {
            level.add(Part::new(Shape::Disc { radius: PILLAR_RADIUS, half_height: 6.0 }, lift(pillar, 6.0)));
        }

        level.start_in_ring(Vec3::ZERO, distance - PILLAR_RADIUS - 1.2);
        level.pitch = 0.55;
        level.overview = Shot { eye: vec3(0.0, 1.55, -1.6) * half, target: vec3(0.0, 0.0, -1.5), follows: false };
        (Self { half_room: half, pillars }, State::new())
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
        handovers == bomb.handovers && arena.is_standing(to) && arena.state.may_receive(bomb, to, claim.at)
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
        }
    }

    fn judge(&self, arena: &Arena<Self>, referee: &mut Referee<Self>) {
        set_off_due_bombs(arena, referee);
        let none_lit = arena.state.bombs.iter().all(Option::is_none);
        if none_lit && arena.now >= arena.state.next_batch_at {
            light_batch(arena, referee);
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
        if arena.now >= bang_at || !arena.is_standing(holder) {
            referee.raise(holder, Event::Bang { bomb: index, spot: arena.beans.spot(holder) });
            referee.put_out(holder, Some(giver));
        }
    }
}

/// Deals new bombs out by lot.
fn light_batch(arena: &Arena<HotPotato>, referee: &mut Referee<HotPotato>) {
    // An array, because nothing allocates in play.
    let mut lots = [0; MAX_BEANS];
    let mut standing = 0;
    for bean in arena.standing() {
        lots[standing] = bean;
        standing += 1;
    }
    referee.rng.shuffle(&mut lots[..standing]);

    let unlucky = &lots[..standing.div_ceil(BEANS_A_BOMB)];
    for (bomb, &holder) in unlucky.iter().enumerate() {
        let fuse = arena.state.draw_fuse(referee.rng);
        referee.raise(holder, Event::Light { bomb, fuse });
    }
}
