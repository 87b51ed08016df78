//! What nearly every minigame uses.

pub use super::shared::{Presses, Touches};
pub use crate::game::present::art::palette::*;
pub use crate::game::present::art::{Burst, figure, props};
pub use crate::game::present::cues::{Ear, Sound, sounds};
pub use crate::game::present::round::{Art, Banner, Set, View};
pub use crate::game::present::text::Text;
pub use crate::game::rules::base::{BeanId, DT, LONG_AGO, MAX_BEANS, Rng, Tick, seconds, ticks};
pub use crate::game::rules::bean::bot::{Bot, BySkill, cheapest, elbow_room, time_to_land};
pub use crate::game::rules::bean::tuning::{HALF_HEIGHT, RADIUS, RUN_SPEED};
pub use crate::game::rules::bean::{Force, Handling, Input, Motor, Stance, Surface};
pub use crate::game::rules::round::{
    Action, Arena, Fact, Hold, Info, Kind, Level, LevelRng, Minigame, OwnBean, Part, PartId, Parts, Placement, Posture,
    Referee, Role, Route, Shot, StartArea,
};
pub use crate::game::rules::show::{Look, Outcome, Statistic, Team};
pub use crate::gfx::{Color, Mesh, Model, ModelId, Pattern, Scene, Style};
pub use crate::phys::Shape;
pub use crate::phys::math::*;
pub use crate::phys::polygon::Polygon;
pub use crate::spoken;
pub use crate::text;
pub use crate::wire;
