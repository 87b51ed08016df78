//! The teams, their presses, and how far those have moved the rope. A bean's slot gives its team and its rank in it.

use crate::minigames::prelude::*;

pub(super) const HALF_PIT: f32 = 1.6;
pub(super) const MUD: f32 = -0.45;
/// From the front bean to the pit. A winning lead drags it all the way.
pub(super) const RUN_IN: f32 = 1.9;
/// In presses a head: at GO, and when the clock runs out.
const FIRST_WINNING_LEAD: f32 = 12.5;
const LAST_WINNING_LEAD: f32 = 1.0;
pub(super) const TIME_LIMIT: Tick = ticks(30.0);

/// Metres between ranks. A team bigger than `ROOMY_TEAM` closes up.
const SPACING: f32 = 0.85;
const TIGHT_SPACING: f32 = 0.56;
const ROOMY_TEAM: usize = 8;
/// Once a team is beaten, the rope runs on this many metres in this many seconds.
const LAST_HEAVE: f32 = 1.2;
const LAST_HEAVE_TIME: f32 = 1.2;

/// The share that fades in a second: of a pull's tug on the rope, and of its place in a team's rate.
const ROPE_GIVE: f32 = 7.0;
const RATE_MEMORY: f32 = 1.2;

/// Along x, which grows toward the left of the screen.
pub(super) fn side(team: Team) -> f32 {
    match team {
        Team::Blue => 1.0,
        Team::Red => -1.0,
    }
}

pub struct Tug {
    /// Each bean's team.
    pub teams: [Team; MAX_BEANS],
    /// By team. Blue has the odd bean.
    sizes: [usize; 2],
    spacing: f32,
}

impl Tug {
    pub(super) fn new(level: &Level) -> Self {
        let sizes = Team::BOTH.map(|team| level.team_size(team));
        let teams = level.teams.map(|team| team.unwrap_or(Team::Blue));
        let spacing = if sizes[0] > ROOMY_TEAM { TIGHT_SPACING } else { SPACING };
        Self { teams, sizes, spacing }
    }

    pub(super) fn count_press(&self, state: &mut State, bean: BeanId, at: Tick) {
        let team = self.teams[bean];
        state.presses.press(bean, at);
        state.totals[team as usize] += 1;

        let share = 1.0 / self.sizes[team as usize] as f32;
        let gain_in_lead = if team == Team::Blue { share } else { -share };
        state.recent[team as usize].add(share, seconds(at), RATE_MEMORY);
        state.unshown_lead.add(gain_in_lead, seconds(at), ROPE_GIVE);
    }

    /// Blue's lead in presses a head. Dividing by a team's size is what makes a short team's presses count for more.
    pub fn lead(&self, state: &State) -> f32 {
        // Over a common denominator, so that level teams come to exactly zero.
        let ours = state.totals[0] * self.sizes[1] as i32;
        let theirs = state.totals[1] * self.sizes[0] as i32;
        (ours - theirs) as f32 / (self.sizes[0] * self.sizes[1]) as f32
    }

    /// How far the rope has moved along x.
    pub(super) fn shift(&self, state: &State, time: f32) -> f32 {
        let shown_lead = self.lead(state) - state.unshown_lead.read(time, ROPE_GIVE);
        let pulled = |winning_lead: f32| (shown_lead / winning_lead).clamp(-1.0, 1.0) * RUN_IN * side(Team::Blue);
        let Some(defeat) = state.defeat else { return pulled(winning_lead(time)) };
        let beaten_at = seconds(defeat.at);
        let last_heave = -side(defeat.team) * ease(0.0, LAST_HEAVE_TIME, time - beaten_at) * LAST_HEAVE;
        pulled(winning_lead(time.min(beaten_at))) + last_heave
    }

    /// Where a slot stands at GO. Ranks take alternate sides of the rope.
    pub(super) fn place(&self, slot: usize) -> Vec2 {
        let rank = slot / 2;
        let from_middle = HALF_PIT + RUN_IN + 0.3 + rank as f32 * self.spacing;
        vec2(side(Team::BOTH[slot % 2]) * from_middle, [0.36, -0.36][rank % 2])
    }

    pub(super) fn half_rope(&self) -> f32 {
        let last_slot = 2 * (self.sizes[0] - 1);
        self.place(last_slot).x + 0.8
    }

    /// Seconds from a defeat until a slot's bean lands in the mud. The front rank goes first.
    pub(super) fn splash_time(&self, slot: usize) -> f32 {
        let rank = slot / 2;
        0.45 + 1.1 * rank as f32 / self.sizes[0].max(4) as f32
    }
}

/// The lead that wins. It shrinks as the clock runs, so that a close match still ends.
pub(super) fn winning_lead(time: f32) -> f32 {
    FIRST_WINNING_LEAD.lerp(LAST_WINNING_LEAD, ramp(0.0, seconds(TIME_LIMIT), time))
}

/// Where in the mud a slot's bean lands.
pub(super) fn splash_spot(slot: usize) -> Vec2 {
    let mut rng = Rng::new(slot as u64);
    vec2(rng.spread(HALF_PIT - 0.6), rng.spread(2.0))
}

#[derive(Clone, PartialEq)]
pub struct State {
    pub presses: Presses,
    pub totals: [i32; 2],
    /// Each team's latest presses a head.
    recent: [Fading; 2],
    /// The part of the lead that the rope has yet to show.
    unshown_lead: Fading,
    pub(super) defeat: Option<Defeat>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Defeat {
    pub team: Team,
    pub at: Tick,
}

impl State {
    pub(super) fn new() -> Self {
        Self {
            presses: Presses::as_fast_as_a_thumb(),
            totals: [0; 2],
            recent: [Fading::default(); 2],
            unshown_lead: Fading::default(),
            defeat: None,
        }
    }

    /// Presses a second for each of a team's beans.
    pub(super) fn rate(&self, team: Team, time: f32) -> f32 {
        self.recent[team as usize].read(time, RATE_MEMORY) * RATE_MEMORY
    }

    pub(super) fn beaten_at(&self, team: Team) -> Option<Tick> {
        let defeat = self.defeat?;
        (defeat.team == team).then_some(defeat.at)
    }
}

#[derive(Clone, Copy)]
pub enum Event {
    Pull,
    Beaten { team: Team },
}
wire!(enum Event { Pull, Beaten { team } });

/// A sum whose terms fade away.
#[derive(Clone, Copy, Default, PartialEq)]
struct Fading {
    value: f32,
    at: f32,
}

impl Fading {
    fn read(self, time: f32, rate: f32) -> f32 {
        self.value * exp(-rate * (time - self.at).max(0.0))
    }

    fn add(&mut self, amount: f32, time: f32, rate: f32) {
        self.value = self.read(time, rate) + amount;
        self.at = time.max(self.at);
    }
}
