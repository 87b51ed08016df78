//! Finding the files in and under a folder that the player fills.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Folders within folders.
pub const DEEPEST: usize = 8;
pub const ARCHIVES: [&str; 3] = ["zip", "7z", "rar"];

#[derive(Default)]
pub struct Listing {
    /// The shallowest first, and then by name.
    pub files: Vec<PathBuf>,
    /// What the player should be told was left out.
    pub troubles: Vec<String>,
}

/// Follows links, enters no folder twice, and passes over what is hidden. It stops after `most` files and folders.
pub fn list(folder: &Path, most: usize) -> Listing {
    let mut listing = Listing::default();
    if !folder.exists() {
        return listing;
    }
    let mut entered = BTreeSet::new();
    let mut is_first_visit = |entry: &DirEntry| entered.insert(entry.path().canonicalize().unwrap_or_default());
    let walk = WalkDir::new(folder).follow_links(true).max_depth(DEEPEST + 1).sort_by_file_name().into_iter();
    let mut walk = walk.filter_entry(|entry| {
        let is_hidden = entry.depth() > 0 && has_hidden_name(entry.path());
        !is_hidden && (!entry.file_type().is_dir() || is_first_visit(entry))
    });
    let mut too_deep = Vec::new();
    let mut unreadable = Vec::new();
    for entry in walk.by_ref().take(most + 1) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => listing.files.push(entry.into_path()),
            Ok(entry) if entry.file_type().is_dir() && entry.depth() > DEEPEST => too_deep.push(entry.into_path()),
            Ok(_) => {}
            // All that a looping link leads to is listed anyway.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => unreadable.extend(error.path().filter(|path| !has_hidden_name(path)).map(PathBuf::from)),
        }
    }
    listing.files.sort_by_cached_key(|path| path.components().count());

    if walk.next().is_some() {
        let name = shown(folder, folder);
        let crowded = format!("Skipping some of {name}: it holds over {most} files and folders. Move some out");
        listing.troubles.push(crowded);
    }
    let depth = format!("it is over {DEEPEST} folders deep. Move it up");
    listing.troubles.extend(skipping(folder, &too_deep, &depth));
    let closed = "it cannot be opened. Check its permissions, or where it links to";
    listing.troubles.extend(skipping(folder, &unreadable, closed));
    listing
}

/// This covers the `._` files that macOS leaves beside every file on a memory stick.
fn has_hidden_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// A path from the folder's own name on, which is short enough for the screen.
fn shown<'a>(folder: &Path, path: &'a Path) -> std::path::Display<'a> {
    folder.parent().and_then(|parent| path.strip_prefix(parent).ok()).unwrap_or(path).display()
}

/// One message for all the paths that share a cause, if there are any.
pub fn skipping(folder: &Path, paths: &[impl AsRef<Path>], cause: &str) -> Option<String> {
    let first = shown(folder, paths.first()?.as_ref());
    Some(match paths.len() - 1 {
        0 => format!("Skipping {first}: {cause}"),
        others => format!("Skipping {first} and {others} more like it: {cause}"),
    })
}

/// One message for each kind of file among `paths`, none of which can be read.
pub fn skipping_kinds<'a>(folder: &Path, paths: impl Iterator<Item = &'a PathBuf>, remedy: &str) -> Vec<String> {
    let mut kinds: BTreeMap<String, Vec<&PathBuf>> = BTreeMap::new();
    for path in paths {
        kinds.entry(path.extension().unwrap_or_default().to_string_lossy().to_lowercase()).or_default().push(path);
    }
    let message = |(kind, paths): (String, Vec<_>)| {
        let remedy = if ARCHIVES.contains(&kind.as_str()) { "Unpack it" } else { remedy };
        skipping(folder, &paths, &format!("the game does not read .{kind} files. {remedy}"))
    };
    kinds.into_iter().filter_map(message).collect()
}
