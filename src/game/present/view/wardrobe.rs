//! The models of the bodies in the show. Only those of a seat that changes are built again.

use crate::game::present::art::figure::{self, Detail};
use crate::game::present::art::round_sides;
use crate::game::present::people::{Character, Person, tailor};
use crate::game::rules::show::{Content, Look, Member};
use crate::gfx::{Color, Mesh, Model, ModelId, Scene};
use std::rc::Rc;

/// The pixels to a metre under which each level of detail gives way to the next.
const BEAN_STEPS: [f32; 2] = [46.0, 19.0];
const PERSON_STEPS: [f32; 2] = [52.0, 22.0];
const DENSE_STEPS: [f32; 2] = [80.0, 36.0];
/// A character with more triangles than this gives way early, except on the stage.
const DENSE: usize = 2_000;

pub struct Outfit {
    /// None for a bean.
    pub person: Option<Rc<Person>>,
    /// From the finest.
    levels: [ModelId; 3],
    body: String,
    /// None for a character from a file, which looks the same in every seat.
    look: Option<Look>,
}

impl Outfit {
    pub fn model(&self) -> ModelId {
        self.levels[0]
    }

    fn suits(&self, member: &Member) -> bool {
        self.body == member.body && self.look.is_none_or(|look| look == member.look)
    }
}

pub struct Wardrobe {
    everyman: Rc<Person>,
    characters: Vec<(String, Character)>,
    outfits: Vec<Outfit>,
    /// Each seat's outfit, and the look that the seat had.
    worn: Vec<(usize, Look)>,
    /// By seat.
    colors: Vec<Color>,
    close_up: bool,
}

impl Default for Wardrobe {
    fn default() -> Self {
        let everyman = Rc::new(tailor::everyman());
        Self {
            everyman,
            characters: Vec::new(),
            outfits: Vec::new(),
            worn: Vec::new(),
            colors: Vec::new(),
            close_up: false,
        }
    }
}

impl Wardrobe {
    pub fn character(&self, body: &str) -> Option<&Character> {
        self.characters.iter().find(|(name, _)| name == body).map(|(_, character)| character)
    }

    /// Takes in a character from a file, and lets go of those that none of `members` wears.
    pub fn admit(&mut self, body: String, character: Character, members: &[Member]) {
        self.characters.retain(|(name, _)| members.iter().any(|member| member.body == *name));
        // A bean has been standing in for it.
        let stand_ins = self.outfits.iter_mut().filter(|outfit| outfit.body == body && outfit.person.is_none());
        stand_ins.for_each(|outfit| outfit.body.clear());
        self.characters.push((body, character));
    }

    pub(super) fn outfit(&self, seat: usize) -> Option<&Outfit> {
        self.worn.get(seat).map(|&(outfit, _)| &self.outfits[outfit])
    }

    pub(super) fn color(&self, seat: usize) -> Color {
        self.colors.get(seat).copied().unwrap_or(Color::WHITE)
    }

    /// For when the scene has dropped them.
    pub(super) fn forget_models(&mut self) {
        self.outfits.clear();
        self.worn.clear();
    }

    /// Finds or builds an outfit for each member, and says whether anyone changed.
    pub(super) fn dress(&mut self, members: &[Member], content: &Content, close_up: bool, scene: &mut Scene) -> bool {
        let refit = std::mem::replace(&mut self.close_up, close_up) != close_up;
        let unchanged = |(member, &(outfit, look)): (&Member, &(usize, Look))| {
            look == member.look && self.outfits[outfit].suits(member)
        };
        if !refit && members.len() == self.worn.len() && members.iter().zip(&self.worn).all(unchanged) {
            return false;
        }
        self.colors = members.iter().map(|member| Color::hex(content.color(member.look))).collect();
        self.worn.clear();
        for member in members {
            let known = self.outfits.iter().position(|outfit| outfit.suits(member));
            let outfit = known.filter(|_| !refit).unwrap_or_else(|| {
                let spare = self.outfits.iter().position(|outfit| !members.iter().any(|member| outfit.suits(member)));
                self.make(member, known.or(spare), content, scene)
            });
            self.worn.push((outfit, member.look));
        }
        true
    }

    /// Builds an outfit, over a spare one if there is one, and returns its place.
    fn make(&mut self, member: &Member, spare: Option<usize>, content: &Content, scene: &mut Scene) -> usize {
        let character = self.character(&member.body);
        let costume = content.people.iter().position(|name| *name == member.body);
        let colors = content.colors[member.look.color].rgb().map(Color::hex);
        let finest = if self.close_up { 20 } else { round_sides(scene.quality) + 1 };
        let build = |(sides, detail)| {
            Model::new(Mesh::build(sides, |mesh| match costume {
                Some(costume) => tailor::build(mesh, costume, colors, detail),
                None => figure::build(mesh, member.look, colors, detail),
            }))
        };
        let built = || [(finest, Detail::Fine), (7, Detail::Coarse), (4, Detail::Speck)].map(build);
        let [fine, coarse, speck] = character.map_or_else(built, Character::models);
        let steps = match (character, costume) {
            (Some(character), _) if !self.close_up && character.meshes[0].triangles.len() > DENSE => DENSE_STEPS,
            (None, None) => BEAN_STEPS,
            _ => PERSON_STEPS,
        };
        let mut put = |level: usize, model: Model| match spare.map(|spare| self.outfits[spare].levels[level]) {
            Some(id) => {
                scene.models.replace(id, model);
                id
            }
            None => scene.models.add(model),
        };
        let speck = put(2, speck);
        let coarse = put(1, coarse.coarser(steps[1], speck));
        let fine = put(0, fine.coarser(steps[0], coarse).hidden_within(3.3));
        let outfit = Outfit {
            person: character.map(|character| &character.person).or(costume.map(|_| &self.everyman)).cloned(),
            levels: [fine, coarse, speck],
            body: member.body.clone(),
            look: character.is_none().then_some(member.look),
        };
        match spare {
            Some(spare) => self.outfits[spare] = outfit,
            None => self.outfits.push(outfit),
        }
        spare.unwrap_or(self.outfits.len() - 1)
    }
}
