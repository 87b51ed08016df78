//! The art that a minigame writes, and what it is lent to draw with.

use super::set::Set;
use crate::game::present::art::Kit;
use crate::game::present::cues::{Ear, Sound};
use crate::game::present::text::Text;
use crate::game::rules::base::{BeanId, MAX_BEANS, Tick, seconds};
use crate::game::rules::round::{Arena, Minigame, Parts};
use crate::gfx::{Color, Scene};
use crate::phys::math::Vec3;
use crate::text;
use std::ops::Deref;

/// Only machines with a screen call any of it, and none of it can change the rules.
#[allow(unused_variables)]
pub trait Art: Minigame {
    /// Those that are its own, so that they can be made before they are needed.
    const SOUNDS: &[Sound] = &[];
    /// Its models, and whatever else only drawing needs.
    type Props;

    /// Builds the scenery.
    fn dress(&self, set: &mut Set) -> Self::Props;

    fn draw(&self, view: &View<Self>, props: &mut Self::Props, scene: &mut Scene) {}

    /// Lists the game's own sounds, every tick. Beans' sounds and the countdown are taken care of.
    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {}

    /// A few words for the bean's panel.
    fn status(&self, arena: &Arena<Self>, bean: BeanId) -> Text<'static> {
        let Some(route) = &arena.level.route else { return text!("{count} left", count = arena.standing().count()) };
        let metres = (route.length() - arena.progress(bean)) as i32;
        text!("#{place} · {metres} m to go", place = arena.race_position(bean), metres = metres)
    }

    /// Whether others get an arrow toward this bean while it is out of their view.
    fn is_threat(&self, arena: &Arena<Self>, bean: BeanId) -> bool {
        false
    }

    /// Points that an arena's shared camera must keep in frame besides the beans: whatever may strike one within the
    /// next two seconds, or is about to give way under one.
    fn dangers(&self, arena: &Arena<Self>, points: &mut Vec<Vec3>) {}

    fn banner(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Banner> {
        None
    }
}

/// Big words across a player's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Banner {
    pub words: Text<'static>,
    pub color: Color,
}

/// What drawing a round needs from outside it.
pub struct Frame<'a> {
    /// How far it is from the tick before last to the last.
    pub blend: f32,
    /// The tick that the round ended on, once it has.
    pub ended: Option<Tick>,
    /// The player wants less motion and flashing.
    pub calm: bool,
    /// The player wants nothing told by colour alone.
    pub marked: bool,
    pub kit: &'a Kit,
    /// Each bean's colour, and where its middle is drawn.
    pub colors: &'a [Color; MAX_BEANS],
    pub positions: &'a [Vec3; MAX_BEANS],
}

/// The round as it is drawn, between two ticks.
pub struct View<'a, G: Minigame> {
    pub(super) arena: Arena<'a, G>,
    pub frame: &'a Frame<'a>,
    /// Seconds from GO.
    pub time: f32,
    pub parts: &'a Parts,
}

impl<G: Minigame> View<'_, G> {
    /// Seconds since a tick; negative before it.
    pub fn since(&self, tick: Tick) -> f32 {
        self.time - seconds(tick)
    }
}

impl<'a, G: Minigame> Deref for View<'a, G> {
    type Target = Arena<'a, G>;
    fn deref(&self) -> &Self::Target {
        &self.arena
    }
}
