//! The teams, their presses, and how far those have moved the rope. A bean's slot gives its team and its rank in it.

use super::heaves::{Heaves, Pull};
use super::layouts::Layout;
use crate::minigames::prelude::*;

pub(super) const HALF_PIT: f32 = 1.6;
pub(super) const MUD: f32 = -0.45;
/// From the front bean to the pit. A winning lead drags it all the way.
pub(super) const RUN_IN: f32 = 1.9;
const CLASSIC_LEADS: WinningLeads = WinningLeads { first: 12.5, last: 1.0 };
/// For one against one. Heaves swing the rope further than presses do.
const LEADS_WITH_HEAVES: WinningLeads = WinningLeads { first: 30.0, last: 0.3 };
pub(super) const TIME_LIMIT: Tick = ticks(30.0);
/// Pulls are added up in whole parts of a press, so that level teams come to exactly zero.
const PARTS_OF_A_PRESS: i32 = 100;

/// With the extras, a log at each edge of the pit keeps the teams out of it until this time.
pub const LOGS_GIVE_WAY: Tick = ticks(15.0);
/// The share of a winning lead that drags a team up against its log.
const UP_TO_THE_LOG: f32 = 0.8;
/// Seconds that a log takes to roll out of the way.
pub(super) const LOG_ROLL_TIME: f32 = 0.6;

/// Metres between ranks. A team bigger than `ROOMY_TEAM` closes up.
const SPACING: f32 = 0.85;
const TIGHT_SPACING: f32 = 0.56;
const ROOMY_TEAM: usize = 8;
/// Once a team is beaten, the rope runs on this many metres in this many seconds.
const LAST_HEAVE: f32 = 1.2;
const LAST_HEAVE_TIME: f32 = 1.2;

/// From a defeat, the seconds until the front rank lands in the mud, and how many more the whole team takes.
const FIRST_SPLASH: f32 = 0.45;
const SPLASHES_LAST: f32 = 1.1;
/// A smaller team lands as closely together as one of this size.
const SMALLEST_CASCADE: usize = 4;

/// The share of a pull's place in a team's rate that fades in a second.
const RATE_MEMORY: f32 = 1.2;

/// Along x, which grows toward the left of the screen.
pub(super) fn side(team: Team) -> f32 {
    match team {
        Team::Blue => 1.0,
        Team::Red => -1.0,
    }
}

/// In presses a head: at GO, and when the clock runs out.
#[derive(Clone, Copy)]
struct WinningLeads {
    first: f32,
    last: f32,
}

impl WinningLeads {
    /// A big team's good and bad heaves even out, so it takes less of a lead to move the rope as far.
    fn for_teams_of(self, size: usize) -> Self {
        let evening_out = (size as f32).sqrt();
        Self { first: self.first / evening_out, last: self.last / evening_out }
    }
}

pub struct Tug {
    /// Each bean's team.
    pub teams: [Team; MAX_BEANS],
    pub layout: Layout,
    /// Only with the extras.
    pub heaves: Option<Heaves>,
    /// When the logs give way, if there are any.
    pub(super) logs_until: Option<Tick>,
    /// By team. Blue has the odd bean.
    sizes: [usize; 2],
    spacing: f32,
    leads: WinningLeads,
}

impl Tug {
    pub(super) fn new(level: &Level, rng: &mut Rng) -> Self {
        let setup = level.setup;
        let sizes = Team::BOTH.map(|team| level.team_size(team));
        let layout = Layout::ALL[level.layout(Layout::ALL.len())];
        // A practice is over long before the clock.
        let logs_until = if setup.is_practice { Some(TIME_LIMIT - 1) } else { setup.extras.then_some(LOGS_GIVE_WAY) };
        Self {
            teams: level.teams.map(|team| team.unwrap_or(Team::Blue)),
            layout,
            heaves: setup.extras.then(|| Heaves::new(layout, TIME_LIMIT, rng)),
            logs_until,
            sizes,
            spacing: if sizes[0] > ROOMY_TEAM { TIGHT_SPACING } else { SPACING },
            leads: if setup.extras { LEADS_WITH_HEAVES.for_teams_of(sizes[0]) } else { CLASSIC_LEADS },
        }
    }

    /// The call that is being counted in, or whose window is open.
    pub fn current_call(&self, now: Tick) -> Option<Tick> {
        self.heaves.as_ref()?.current(now)
    }

    /// The lead means little until both teams have had the whole window to answer a call.
    fn is_mid_heave(&self, now: Tick) -> bool {
        self.heaves.as_ref().is_some_and(|heaves| heaves.open(now).is_some())
    }

    fn do_logs_hold(&self, now: Tick) -> bool {
        self.logs_until.is_some_and(|until| now < until)
    }

    pub(super) fn count_press(&self, state: &mut State, bean: BeanId, at: Tick) {
        let rest = at - state.presses.last_at[bean];
        let pull = self.heaves.as_ref().map_or(Pull::ORDINARY, |heaves| heaves.pull(at, rest));
        let parts = (pull.worth * PARTS_OF_A_PRESS as f32).round() as i32;
        state.presses.press(bean, at);
        state.pulled[bean] += parts;
        if pull.is_mighty {
            state.mighty_at[bean] = at;
        }

        let team = self.teams[bean];
        let a_head = pull.worth / self.sizes[team as usize] as f32;
        state.recent[team as usize].add(a_head, seconds(at), RATE_MEMORY);
        self.move_rope(state, team, parts, at);
    }

    fn move_rope(&self, state: &mut State, team: Team, parts: i32, at: Tick) {
        let lead_before = self.lead(state);
        // Weighing by the other team's size is what makes a short team's presses count for more.
        let gain = parts * self.sizes[team.other() as usize] as i32;
        state.balance += if team == Team::Blue { gain } else { -gain };
        // Pulling a team against its log banks nothing, so it can still come back.
        if self.do_logs_hold(at) && !self.is_mid_heave(at) {
            let most = (UP_TO_THE_LOG * self.leads.first * self.balance_of_a_press_a_head()) as i32;
            state.balance = state.balance.clamp(-most, most);
        }
        state.unshown_lead.add(self.lead(state) - lead_before, seconds(at), self.layout.rope_give());
    }

    fn balance_of_a_press_a_head(&self) -> f32 {
        (self.sizes[0] * self.sizes[1]) as f32 * PARTS_OF_A_PRESS as f32
    }

    /// Blue's lead in presses a head.
    pub fn lead(&self, state: &State) -> f32 {
        state.balance as f32 / self.balance_of_a_press_a_head()
    }

    /// The lead that wins. Once no log is in the way it shrinks, so that a close match still ends.
    fn winning_lead(&self, time: f32) -> f32 {
        let shrinks_from = seconds(self.logs_until.unwrap_or(0));
        self.leads.first.lerp(self.leads.last, ramp(shrinks_from, seconds(TIME_LIMIT), time))
    }

    /// The team that is beaten at this moment, if either is.
    pub(super) fn losers(&self, state: &State, now: Tick) -> Option<Team> {
        if self.do_logs_hold(now) || self.is_mid_heave(now) {
            return None;
        }
        let lead = self.lead(state);
        let won_outright = lead.abs() >= self.winning_lead(seconds(now));
        let won_on_time = now >= TIME_LIMIT && lead != 0.0;
        let behind = if lead > 0.0 { Team::Red } else { Team::Blue };
        (won_outright || won_on_time).then_some(behind)
    }

    /// From 0 while the logs hold to 1 once they are out of the way.
    pub(super) fn logs_rolled(&self, time: f32) -> f32 {
        self.logs_until.map_or(1.0, |until| ease(0.0, LOG_ROLL_TIME, time - seconds(until)))
    }

    /// How far the rope has moved along x.
    pub(super) fn shift(&self, state: &State, time: f32) -> f32 {
        let shown_lead = self.lead(state) - state.unshown_lead.read(time, self.layout.rope_give());
        let furthest = UP_TO_THE_LOG.lerp(1.0, self.logs_rolled(time));
        let pulled =
            |winning_lead: f32| (shown_lead / winning_lead).clamp(-furthest, furthest) * RUN_IN * side(Team::Blue);
        let Some(defeat) = state.defeat else { return pulled(self.winning_lead(time)) };
        let beaten_at = seconds(defeat.at);
        let last_heave = -side(defeat.team) * ease(0.0, LAST_HEAVE_TIME, time - beaten_at) * LAST_HEAVE;
        pulled(self.winning_lead(time.min(beaten_at))) + last_heave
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
        FIRST_SPLASH + SPLASHES_LAST * rank as f32 / self.sizes[0].max(SMALLEST_CASCADE) as f32
    }
}

/// Where in the mud a slot's bean lands.
pub(super) fn splash_spot(slot: usize) -> Vec2 {
    let mut rng = Rng::new(slot as u64);
    vec2(rng.spread(HALF_PIT - 0.6), rng.spread(2.0))
}

#[derive(Clone, PartialEq)]
pub struct State {
    pub presses: Presses,
    /// By bean, in parts of a press.
    pulled: [i32; MAX_BEANS],
    /// When each bean last made a mighty heave.
    pub mighty_at: [Tick; MAX_BEANS],
    /// Blue's parts of a press less Red's, each times the size of the other team.
    balance: i32,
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
            pulled: [0; MAX_BEANS],
            mighty_at: [LONG_AGO; MAX_BEANS],
            balance: 0,
            recent: [Fading::default(); 2],
            unshown_lead: Fading::default(),
            defeat: None,
        }
    }

    /// What a bean's pulls have been worth, in ordinary presses.
    pub fn worth(&self, bean: BeanId) -> i32 {
        self.pulled[bean] / PARTS_OF_A_PRESS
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
