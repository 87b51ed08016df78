//! What the names of bones and animations mean, across the usual naming schemes.

use crate::game::present::people::Move;

/// Words that mark a bone which steers or twists others.
const HELPERS: &str = "ik fk ctrl control pole target twist roll end nub mch tweak";
/// Words that say nothing of which bone it is.
const PADDING: &str = "joint jnt bone bind def x";

/// The endings that may name each bone of a limb, the surest first.
pub(super) const ARM: [&str; 3] =
    ["upperarm uparm armupper bicep arm shoulder", "forearm lowerarm armlower elbow", "wrist hand"];
pub(super) const LEG: [&str; 3] =
    ["thigh upleg upperleg legupper hip leg", "shin calf lowerleg leglower knee", "ankle foot"];

/// The first that an animation's name fits is its move, so `Jump_Land` is a landing and `Falling Idle` a fall.
const MOVES: [(Move, &str); 13] = [
    (Move::TakeOff, "jumpstart takeoff"),
    (Move::Land, "land landing"),
    (Move::Roll, "roll dive dodgeforward"),
    (Move::Fall, "fall falling jumploop jumpidle inair"),
    (Move::TakeOff, "jump jumping"),
    (Move::Reel, "hit stagger stumble"),
    (Move::Dance, "dance dancing cheer cheering victory"),
    (Move::Wave, "wave waving"),
    (Move::Shove, "push pushing"),
    (Move::Sprint, "sprint sprinting fastrun runfast"),
    (Move::Jog, "jog jogging run running"),
    (Move::Walk, "walk walking"),
    (Move::Idle, "idle"),
];
/// Words that make an animation a variant that would look wrong here.
const UNSUITABLE: &str = "crouch crouching sit sitting lie swim swimming crawl back backward backwards left right strafe \
    turn stop death dying pistol rifle gun bow sword shield melee spell torch aim attack fight to up";
/// Words that exporters put in the name of an animation that was given none.
const NAMELESS: &str = "mixamo com take armature animation action layer scene unreal";

/// Splits at punctuation, digits and capitals: `mixamorig:LeftUpLeg` is mixamorig, left, up, leg.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let letters = name.as_bytes();
    for (index, &letter) in letters.iter().enumerate() {
        let is_lower =
            |place: Option<usize>| place.and_then(|place| letters.get(place)).is_some_and(u8::is_ascii_lowercase);
        if letter.is_ascii_uppercase() && (is_lower(index.checked_sub(1)) || is_lower(Some(index + 1))) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_alphabetic() { letter.to_ascii_lowercase().into() } else { ' ' });
    }
    spaced.split_whitespace().map(String::from).collect()
}

fn lists(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

pub(super) struct BoneName {
    /// 0 for the right and 1 for the left.
    pub side: Option<usize>,
    pub is_helper: bool,
    words: Vec<String>,
}

impl BoneName {
    pub fn new(name: &str) -> Self {
        let mut words = words(name.rsplit([':', '|']).next().unwrap_or(name));
        let side_of = |word: &String| ["r right", "l left"].iter().position(|side| lists(side, word));
        let side = words.iter().find_map(side_of);
        let is_helper = words.iter().any(|word| lists(HELPERS, word));
        words.retain(|word| side_of(word).is_none() && !lists(PADDING, word));
        Self { side, is_helper, words }
    }

    /// Whether its last word, or its last two run together, are `ending`.
    pub fn ends_in(&self, ending: &str) -> bool {
        (1..=self.words.len().min(2)).any(|count| self.words[self.words.len() - count..].concat() == ending)
    }
}

/// What an animation's name says that it is.
pub struct MoveMatch {
    pub kind: Move,
    /// In the name. The plainest is the likeliest.
    pub words: usize,
}

/// An animation with a name that says nothing, as Mixamo's have, goes by its file's stem.
pub fn move_of(take: &str, stem: &str) -> Option<MoveMatch> {
    let own = words(take);
    let is_nameless = own.iter().all(|word| lists(NAMELESS, word));
    let words = if is_nameless { words(stem) } else { own };
    if words.iter().any(|word| lists(UNSUITABLE, word)) {
        return None;
    }
    let phrases: Vec<_> = words.windows(2).map(<[_]>::concat).chain(words.iter().cloned()).collect();
    let &(kind, _) = MOVES.iter().find(|(_, list)| phrases.iter().any(|phrase| lists(list, phrase)))?;
    Some(MoveMatch { kind, words: words.len() })
}
