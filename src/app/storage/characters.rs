//! The player's `characters` folder: what it offers, and loading a body a piece at a time once someone picks it.

use crate::formats::rigs::folder::Folder;
use crate::formats::rigs::picture::Picture;
use crate::formats::rigs::{self, Rig, Source};
use crate::game::present::people::Character;
use crate::game::present::people::import::{Atlas, Repertoire, fit, move_of};
use crate::game::present::text::Notice;
use crate::game::present::view::Wardrobe;
use crate::game::rules::show::{LONGEST_BODY, Member};
use crate::notice;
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
    pub troubles: Vec<Notice>,
}

impl Characters {
    /// Reads every file for its clips and its faults, keeps no mesh, and adds those that can be worn to `bodies`.
    pub fn survey(folder: &Path, bodies: &mut Vec<String>) -> Self {
        let mut folder = Folder::open(folder);
        let paths = std::mem::take(&mut folder.rigs);
        let troubles = folder.troubles.drain(..).map(|cause| notice!("{cause}", cause = cause)).collect();
        let mut characters = Self { troubles, folder, ..Self::default() };
        for path in paths {
            match characters.examine(&path, bodies) {
                Ok(file) => {
                    if file.offered {
                        bodies.push(file.stem.clone());
                    }
                    characters.files.push(file);
                }
                Err(trouble) => characters.troubles.push(trouble),
            }
        }
        characters
    }

    fn examine(&mut self, path: &Path, bodies: &[String]) -> Result<CharacterFile, Notice> {
        let skip = |cause: String| skipping(path, &cause);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, "");
        let home = self.folder.home_of(path).map_err(skip)?;
        let rig = rigs::read(path, &home, &|take| move_of(take, &stem).is_some()).map_err(skip)?;
        let repertoire = Repertoire::of(&rig, &stem).map_err(skip)?;
        let file =
            CharacterFile { path: path.into(), stem, offered: repertoire.has_body, repertoire, explained: false };
        if file.offered
            && let Some(fault) = name_fault(&file, bodies)
        {
            return Err(fault);
        }
        for picture in rig.pictures {
            if let Source::File(picture) = picture {
                self.claimed.push(picture);
            }
        }
        Ok(file)
    }

    /// Does at most one step of loading, for a frame. A bean stands in until the last.
    pub fn load_gradually(&mut self, members: &[Member], wardrobe: &mut Wardrobe, clock: Duration) {
        let wanted = self.awaited(members, wardrobe);
        if self.choice.map(|choice| choice.file) != wanted {
            self.choice = wanted.map(|file| BodyChoice { file, since: clock });
        }
        if self.choice.is_none_or(|choice| clock >= choice.since + SETTLING) {
            self.step(members, wardrobe);
        }
    }

    /// For before the first frame, when there is no menu to hold up.
    pub fn load_at_once(&mut self, members: &[Member], wardrobe: &mut Wardrobe) {
        while self.step(members, wardrobe) {}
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
fn missing_picture(rig: &Rig, body: &str) -> Option<Notice> {
    match &rig.lost_picture {
        Some(name) => Some(notice!(
            "{body} lacks its texture {name}. Put that beside it, as a PNG or JPEG",
            body = body,
            name = name
        )),
        None if rig.lacks_picture => {
            Some(notice!("{body} has no texture. Put one beside it, called {body}.png", body = body))
        }
        None => None,
    }
}

/// Why a body cannot be listed under its file's name, if it cannot.
fn name_fault(file: &CharacterFile, bodies: &[String]) -> Option<Notice> {
    let name = file.path.file_name().unwrap_or_default().display();
    if !(1..=LONGEST_BODY).contains(&file.stem.len()) {
        return Some(notice!(
            "Skipping the character file {file}: its name must be 1 to {most} bytes long. Rename it",
            file = name,
            most = LONGEST_BODY
        ));
    }
    let mut taken = bodies.iter().map(String::as_str).chain(["bean"]);
    if taken.any(|body| body.eq_ignore_ascii_case(&file.stem)) {
        return Some(notice!(
            "Skipping the character file {file}: there is already a body called {body}. Rename it",
            file = name,
            body = file.stem
        ));
    }
    None
}

fn skipping(path: &Path, cause: &str) -> Notice {
    let name = path.file_name().unwrap_or_default().display();
    notice!("Skipping the character file {file}: {cause}", file = name, cause = cause)
}
