//! Where each bean has lately said that it was, so that a claim is judged by where it was at the time.

use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, Tick};
use crate::game::rules::bean::{BeanPose, Beans};

/// Poses kept for each bean. At 30 a second, that covers the room's longest wait and the earliest report together.
const KEPT: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct TimedPose {
    pub at: Tick,
    pub pose: BeanPose,
}

pub(super) struct PoseHistory {
    /// For each bean a ring, and the place in it of the latest.
    rings: Vec<[TimedPose; KEPT]>,
    latest: [usize; MAX_BEANS],
}

impl PoseHistory {
    pub fn new(start: &Beans) -> Self {
        let at_start = |bean| [TimedPose { at: LONG_AGO, pose: start.pose(bean, 0) }; KEPT];
        Self { rings: (0..start.entrants.span()).map(at_start).collect(), latest: [0; MAX_BEANS] }
    }

    /// It must be later than the bean's last.
    pub fn record(&mut self, bean: BeanId, pose: TimedPose) {
        self.latest[bean] = (self.latest[bean] + 1) % KEPT;
        self.rings[bean][self.latest[bean]] = pose;
    }

    pub fn latest(&self, bean: BeanId) -> &TimedPose {
        &self.rings[bean][self.latest[bean]]
    }

    /// The pose from nearest to a tick. Of two as near, it is the earlier, which is what a claim was made from.
    fn at(&self, bean: BeanId, tick: Tick) -> &TimedPose {
        let mut nearest = self.latest(bean);
        for steps_back in 1..KEPT {
            let earlier = &self.rings[bean][(self.latest[bean] + KEPT - steps_back) % KEPT];
            if nearest.at <= tick || tick - earlier.at > nearest.at - tick {
                break;
            }
            nearest = earlier;
        }
        nearest
    }

    /// Puts every bean where it was at a tick.
    pub fn rewind(&self, beans: &mut Beans, tick: Tick) {
        for bean in beans.ids() {
            let TimedPose { at, pose } = self.at(bean, tick);
            beans.adopt(bean, pose, *at);
        }
    }
}
