//! The player's `characters` folder: what it offers, and loading a body a piece at a time once someone picks it.

use super::saves::data_folder;
use crate::app::session::Session;
use crate::formats::rigs::folder::Folder;
use crate::formats::rigs::picture::Picture;
use crate::formats::rigs::{self, Rig, Source};
use crate::game::present::people::Character;
use crate::game::present::people::import::{Atlas, Repertoire, fit, move_of};
use crate::game::present::view::Wardrobe;
use crate::game::rules::show::{LONGEST_BODY, Member};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// For how long a choice must rest before it loads, so that leafing through the Body row loads nothing.
const SETTLING: Duration = Duration::from_millis(150);

struct CharacterFile {
    path: PathBuf,
    stem: String,
    repertoire: Repertoire,
    /// Whether it can be worn.
    offered: bool,
    /// Whether the player has been told what it lacks.
    explained: bool,
}

/// A body that someone is waiting for.
#[derive(Clone, Copy)]
struct BodyChoice {
    file: usize,
    since: Duration,
}

/// A body part of the way through loading.
struct Loading {
    file: usize,
    rig: Rig,
    atlas: Atlas,
    decoding: Option<Picture>,
}

#[derive(Default)]
pub struct Characters {
    folder: Folder,
    files: Vec<CharacterFile>,
    /// The pictures that some file names as its own.
    claimed: Vec<PathBuf>,
    choice: Option<BodyChoice>,
    loading: Option<Loading>,
    /// For the player to be told.
    pub troubles: Vec<String>,
}

impl Characters {
    /// Adds the data folder's bodies to the Body row.
    pub fn offer(data_dir: Option<&Path>, session: &mut Session) -> Self {
        let survey = |folder: PathBuf| Self::survey(&folder.join("characters"), &mut session.couch.ui.seats.bodies);
        let mut characters = data_folder(data_dir).map(survey).unwrap_or_default();
        characters.tell_troubles(session);
        characters
    }

    fn tell_troubles(&mut self, session: &mut Session) {
        for trouble in self.troubles.drain(..) {
            session.warn(trouble);
        }
    }

    /// Reads every file for its clips and its faults, keeps no mesh, and adds those that can be worn to `bodies`.
    pub fn survey(folder: &Path, bodies: &mut Vec<String>) -> Self {
        let mut folder = Folder::open(folder);
        let paths = std::mem::take(&mut folder.rigs);
        let mut characters = Self { troubles: std::mem::take(&mut folder.troubles), folder, ..Self::default() };
        for path in paths {
            match characters.examine(&path, bodies) {
                Ok(file) => {
                    if file.offered {
                        bodies.push(file.stem.clone());
                    }
                    characters.files.push(file);
                }
                Err(cause) => characters.troubles.push(skipping(&path, &cause)),
            }
        }
        characters
    }

    fn examine(&mut self, path: &Path, bodies: &[String]) -> Result<CharacterFile, String> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, "");
        let rig = rigs::read(path, &self.folder.home_of(path)?, &|take| move_of(take, &stem).is_some())?;
        let repertoire = Repertoire::of(&rig, &stem)?;
        let offered = repertoire.has_body;
        if offered && !(1..=LONGEST_BODY).contains(&stem.len()) {
            return Err(format!("its name must be 1 to {LONGEST_BODY} bytes long. Rename it"));
        }
        if offered && bodies.iter().map(String::as_str).chain(["bean"]).any(|body| body.eq_ignore_ascii_case(&stem)) {
            return Err(format!("there is already a body called {stem}. Rename it"));
        }
        for picture in rig.pictures {
            if let Source::File(picture) = picture {
                self.claimed.push(picture);
            }
        }
        Ok(CharacterFile { path: path.into(), stem, repertoire, offered, explained: false })
    }

    /// Does at most one step of loading, for a frame. A bean stands in until the last.
    pub fn load_gradually(&mut self, session: &mut Session, clock: Duration) {
        let wanted = self.awaited(&session.node.party().client().show().members, &session.couch.scene_view.wardrobe);
        if self.choice.map(|choice| choice.file) != wanted {
            self.choice = wanted.map(|file| BodyChoice { file, since: clock });
        }
        if self.choice.is_none_or(|choice| clock >= choice.since + SETTLING) {
            self.step_in(session);
        }
    }

    /// For before the first frame, when there is no menu to hold up.
    pub fn load_at_once(&mut self, session: &mut Session) {
        while self.step_in(session) {}
    }

    fn step_in(&mut self, session: &mut Session) -> bool {
        let busy = self.step(&session.node.party().client().show().members, &mut session.couch.scene_view.wardrobe);
        self.tell_troubles(session);
        busy
    }

    fn awaited(&self, members: &[Member], wardrobe: &Wardrobe) -> Option<usize> {
        let is_worn = |file: &CharacterFile| members.iter().any(|member| member.body == file.stem);
        self.files.iter().position(|file| file.offered && is_worn(file) && wardrobe.character(&file.stem).is_none())
    }

    /// Takes the next step toward a body that one of `members` wears. False when there was none to take.
    pub fn step(&mut self, members: &[Member], wardrobe: &mut Wardrobe) -> bool {
        let awaited = self.awaited(members, wardrobe);
        if self.loading.as_ref().is_some_and(|loading| Some(loading.file) != awaited) {
            self.loading = None;
        }
        let Some(file) = awaited else { return false };
        match self.advance(file) {
            Ok(None) => {}
            Ok(Some(character)) => wardrobe.admit(self.files[file].stem.clone(), character, members),
            Err(cause) => {
                self.files[file].offered = false;
                self.troubles.push(skipping(&self.files[file].path, &cause));
            }
        }
        true
    }

    /// The steps are to read the file, to decode each picture a piece at a time, and to fit the mesh.
    fn advance(&mut self, file: usize) -> Result<Option<Character>, String> {
        let Some(mut loading) = self.loading.take() else {
            self.loading = Some(self.begin(file)?);
            return Ok(None);
        };
        let Some(picture) = loading.atlas.awaited() else {
            return self.finish(loading).map(Some);
        };
        loading.decode_more(picture)?;
        self.loading = Some(loading);
        Ok(None)
    }

    fn begin(&self, file: usize) -> Result<Loading, String> {
        let CharacterFile { path, stem, .. } = &self.files[file];
        let home = self.folder.home_of(path)?;
        let mut rig = rigs::read(path, &home, &|_| false)?;
        if rig.lacks_picture
            && let Some(picture) = home.loose_picture(stem, &self.claimed)
        {
            rig.wear(picture);
        }
        Ok(Loading { file, atlas: Atlas::blank(&rig), rig, decoding: None })
    }

    fn finish(&mut self, Loading { file, rig, atlas, .. }: Loading) -> Result<Character, String> {
        let clips = self.files[file].repertoire.gather(self.files.iter().map(|file| &file.repertoire));
        let character = fit(&rig, atlas, clips)?;
        let file = &mut self.files[file];
        if !file.explained {
            self.troubles.extend(missing_picture(&rig, &file.stem));
            file.explained = true;
        }
        Ok(character)
    }
}

impl Loading {
    /// Takes one step through a picture of the rig's, and pastes it once it is whole.
    fn decode_more(&mut self, place: usize) -> Result<(), String> {
        let mut picture = match self.decoding.take() {
            Some(picture) => picture,
            None => Picture::open(&self.rig.pictures[place])?,
        };
        let is_whole = picture.read_on()?;
        if is_whole {
            self.atlas.paste(&picture);
        } else {
            self.decoding = Some(picture);
        }
        Ok(())
    }
}

/// What to tell the player of a body that is worn without its picture.
fn missing_picture(rig: &Rig, body: &str) -> Option<String> {
    match &rig.lost_picture {
        Some(name) => Some(format!("{body} lacks its texture {name}. Put that beside it, as a PNG or JPEG")),
        None => rig.lacks_picture.then(|| format!("{body} has no texture. Put one beside it, called {body}.png")),
    }
}

fn skipping(path: &Path, cause: &str) -> String {
    format!("Skipping the character file {}: {cause}", path.file_name().unwrap_or_default().display())
}
