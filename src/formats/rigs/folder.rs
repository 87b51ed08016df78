//! The files of a folder of characters, and reading them without straying from it.

use super::limits::{EXPORT_AGAIN, LARGEST_FILE};
use crate::platform::listing::{self, ARCHIVES, has_extension};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const RIGS: [&str; 4] = ["fbx", "glb", "gltf", "vrm"];
/// Models of other kinds, which the player is told about.
const OTHER_MODELS: [&str; 12] =
    ["blend", "dae", "obj", "stl", "usdz", "pmx", "vroid", "max", "ma", "mb", "3ds", "unitypackage"];
const PICTURES: [&str; 3] = ["png", "jpg", "jpeg"];
/// Words in the names of pictures that no body wears.
const NOT_TEXTURES: [&str; 3] = ["preview", "sample", "normal"];
/// Files and folders.
const MOST_ENTRIES: usize = 20_000;

#[derive(Default)]
pub struct Folder {
    path: PathBuf,
    pub rigs: Vec<PathBuf>,
    /// With their links followed.
    pictures: Vec<PathBuf>,
    /// What the player should be told was left out.
    pub troubles: Vec<String>,
}

/// Where one rig's file may look for the others that it needs. Its paths have no links in them.
pub struct Home<'a> {
    own: PathBuf,
    /// The folder in `characters` that holds it, however deep, or else its own.
    pack: PathBuf,
    /// `characters` itself, or the folder that a link in it leads to.
    bounds: PathBuf,
    pictures: Cow<'a, [PathBuf]>,
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn pictures_among(files: &[PathBuf]) -> Vec<PathBuf> {
    files.iter().filter(|path| has_extension(path, &PICTURES)).flat_map(|path| path.canonicalize()).collect()
}

impl Folder {
    pub fn open(path: &Path) -> Self {
        let listing::Listing { files, mut troubles } = listing::list(path, MOST_ENTRIES);
        let rigs: Vec<_> = files.iter().filter(|file| has_extension(file, &RIGS)).cloned().collect();
        // A pack has each model in several formats, and its archive is often left beside it.
        let steps = rigs.iter().flat_map(|rig| rig.strip_prefix(path)).flatten();
        let names: BTreeSet<_> = steps.map(|step| stem(step.as_ref())).collect();
        let others = files.iter().filter(|file| has_extension(file, &OTHER_MODELS) || has_extension(file, &ARCHIVES));
        let lost = others.filter(|file| !names.contains(&stem(file)));
        troubles.extend(listing::skipping_kinds(path, lost, "Export it as glTF or FBX"));
        Self { path: path.into(), rigs, pictures: pictures_among(&files), troubles }
    }

    pub fn home_of(&self, rig: &Path) -> Result<Home<'_>, String> {
        let real = rig.canonicalize().map_err(|_| unreadable(rig))?;
        let own = real.parent().unwrap_or(&real).to_owned();
        let above = rig.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.path));
        let mut holders: Vec<_> = above.flat_map(Path::canonicalize).filter(|it| own.starts_with(it)).collect();
        let Some(bounds) = holders.last().cloned() else {
            // The file is itself a link to somewhere else.
            let pictures = pictures_among(&listing::list(&own, MOST_ENTRIES).files).into();
            return Ok(Home { pack: own.clone(), bounds: own.clone(), own, pictures });
        };
        if self.path.canonicalize().is_ok_and(|whole| whole == bounds) {
            holders.pop();
        }
        let pack = holders.pop().unwrap_or_else(|| own.clone());
        Ok(Home { own, pack, bounds, pictures: self.pictures.as_slice().into() })
    }
}

impl Home<'_> {
    /// Where a path leads from the file once its links are followed, unless that is out of bounds.
    pub(super) fn find(&self, path: &Path) -> Result<PathBuf, String> {
        let missing = |_| format!("it needs {}, which is missing. Copy that in too", path.display());
        let real = self.own.join(path).canonicalize().map_err(missing)?;
        if !real.starts_with(&self.bounds) {
            return Err(outside(path));
        }
        Ok(real)
    }

    fn nearest_picture(&self, suits: impl Fn(&PathBuf) -> bool) -> Option<PathBuf> {
        let suitable = self.pictures.iter().filter(|path| path.starts_with(&self.bounds) && suits(path));
        suitable.min_by_key(|path| self.own.ancestors().position(|folder| path.starts_with(folder))).cloned()
    }

    /// `path` may be one on its maker's machine, so only its stem is used.
    pub(super) fn picture_called(&self, path: &str) -> Option<PathBuf> {
        let wanted = stem(path.rsplit(['/', '\\']).next()?.as_ref());
        self.nearest_picture(|path| stem(path) == wanted)
    }

    /// For a body that has no picture: one named after it, or else any in its pack. None that is `claimed` will do.
    pub fn loose_picture(&self, body: &str, claimed: &[PathBuf]) -> Option<PathBuf> {
        let body = body.to_lowercase();
        let is_free =
            |path: &PathBuf| !claimed.contains(path) && !NOT_TEXTURES.iter().any(|word| stem(path).contains(word));
        let named = |within: &Path| {
            self.nearest_picture(|path| path.starts_with(within) && stem(path).starts_with(&body) && is_free(path))
        };
        named(&self.pack)
            .or_else(|| self.nearest_picture(|path| path.starts_with(&self.pack) && is_free(path)))
            .or_else(|| named(&self.bounds))
    }
}

pub(super) fn outside(path: &Path) -> String {
    format!("it refers to {}, which is outside its folder. {EXPORT_AGAIN} as one .glb", path.display())
}

fn unreadable(path: &Path) -> String {
    format!("{} cannot be read. Check its permissions", path.file_name().unwrap_or_default().display())
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, String> {
    let about = path.metadata().map_err(|_| unreadable(path))?;
    let name = path.file_name().unwrap_or_default().display();
    if !about.is_file() {
        // A pipe or a device might never end.
        return Err(format!("{name} is not a plain file"));
    }
    if about.len() > LARGEST_FILE {
        return Err(format!("{name} is larger than the limit of {} MiB. Export a simpler one", LARGEST_FILE >> 20));
    }
    std::fs::read(path).map_err(|_| unreadable(path))
}
