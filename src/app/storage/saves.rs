//! Keeps one saved file on disk. A file that cannot be used is named and kept, and the game plays on.

use crate::game::present::text::Notice;
use crate::game::rules::base::one_way;
use crate::game::rules::records::profiles::Profiles;
use crate::game::rules::records::saved::{Read, SavedFile, Unreadable};
use crate::notice;
use crate::platform::files;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Room for about 250,000 profiles that have all played.
const LARGEST_FILE: u64 = 64 << 20;
const NOT_UNICODE: &str = "some of it is not UTF-8, which it should be saved as";

pub struct Saves<T> {
    /// None if saving would overwrite something that this version cannot read.
    path: Option<PathBuf>,
    /// As this copy of the game last read or saved it.
    last: T,
    /// The hash of the text of `last`. Any other text on disk is someone else's work, or damaged.
    last_hash: Option<u64>,
}

/// What is in a file.
enum Found<T> {
    Sound(T),
    Flawed { usable: Option<T>, cause: String },
    Inaccessible(io::Error),
    Newer { version: u32 },
}

impl<T: SavedFile> Saves<T> {
    /// Changes nothing on disk. Also returns what the players should be told, if anything.
    pub fn open(folder: Option<&Path>, file: &str) -> (Self, T, Option<Notice>) {
        let mut saves = Self { path: None, last: T::default(), last_hash: None };
        let Some(path) = data_folder(folder).map(|folder| folder.join(file)) else {
            let trouble = notice!("There is no home folder, so nothing is saved: use --data-dir");
            return (saves, T::default(), Some(trouble));
        };
        let name = path.display();
        let text = files::read_text(&path, LARGEST_FILE);
        let hash = hash_of(&text);
        let mut trouble = None;
        match examine(text) {
            Found::Sound(contents) => {
                saves.last = contents;
                saves.last_hash = hash;
            }
            Found::Flawed { usable: Some(contents), cause } => {
                saves.last = contents;
                trouble = Some(notice!("In {file}, {cause}. The rest is used", file = name, cause = cause));
            }
            Found::Flawed { usable: None, cause } => {
                trouble = Some(notice!(
                    "{file} is damaged ({cause}). A copy is kept beside it on saving",
                    file = name,
                    cause = cause
                ));
            }
            Found::Inaccessible(error) => {
                let trouble =
                    notice!("{file} cannot be read ({cause}), so it is left alone", file = name, cause = error);
                return (saves, T::default(), Some(trouble));
            }
            Found::Newer { version } => {
                let trouble = notice!(
                    "{file} is from a newer Beanfeast (format {version}), so it is left alone",
                    file = name,
                    version = version
                );
                return (saves, T::default(), Some(trouble));
            }
        }
        saves.path = Some(path);
        let contents = saves.last.clone();
        (saves, contents, trouble)
    }

    pub fn last(&self) -> &T {
        &self.last
    }

    pub fn write(&mut self, ours: &T) -> Result<(), Notice> {
        if let Some(path) = &self.path {
            let written = self.write_to(path, ours);
            self.last_hash = written
                .map_err(|error| notice!("{file} cannot be saved: {cause}", file = path.display(), cause = error))?;
        }
        self.last = ours.clone();
        Ok(())
    }

    /// Returns the hash of what it wrote, if that is `ours` and no more.
    fn write_to(&self, path: &Path, ours: &T) -> io::Result<Option<u64>> {
        let _turn = files::lock(path)?;
        let on_disk = files::read_text(path, LARGEST_FILE);
        let is_gone = on_disk.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        let is_untouched = self.last_hash.is_some() && hash_of(&on_disk) == self.last_hash;
        let mut merged = None;
        if !is_gone
            && !is_untouched
            && let Some(theirs) = salvage(path, on_disk)?
        {
            merged = Some(ours.merged(&self.last, theirs));
        }
        let text = merged.as_ref().unwrap_or(ours).to_text();
        if text.len() as u64 > LARGEST_FILE {
            return Err(io::Error::other(format!("it would be over {} MiB: delete some of it", LARGEST_FILE >> 20)));
        }
        files::replace(path, text.as_bytes())?;
        Ok(if merged.is_some() { None } else { Some(one_way(&[text.as_bytes()])) })
    }
}

impl Saves<Profiles> {
    /// Does nothing unless they have changed.
    pub fn save(&mut self, profiles: &mut Profiles) -> Result<(), Notice> {
        if profiles.changed {
            self.write(profiles)?;
            profiles.changed = false;
        }
        Ok(())
    }
}

/// What can be used of a file that someone else has changed. A flawed one is first copied aside.
fn salvage<T: SavedFile>(path: &Path, text: io::Result<String>) -> io::Result<Option<T>> {
    match examine(text) {
        Found::Sound(contents) => Ok(Some(contents)),
        Found::Flawed { usable, .. } => {
            files::copy_aside(path)?;
            Ok(usable)
        }
        Found::Inaccessible(error) => Err(io::Error::other(format!("it cannot be read ({error})"))),
        Found::Newer { version } => Err(io::Error::other(format!("it is from a newer Beanfeast (format {version})"))),
    }
}

fn hash_of(text: &io::Result<String>) -> Option<u64> {
    text.as_ref().ok().map(|text| one_way(&[text.as_bytes()]))
}

fn examine<T: SavedFile>(text: io::Result<String>) -> Found<T> {
    let text = match text {
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::NotFound => return Found::Sound(T::default()),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            return Found::Flawed { usable: None, cause: error.to_string() };
        }
        Err(error) => return Found::Inaccessible(error),
    };
    let is_garbled = text.contains([char::REPLACEMENT_CHARACTER, '\0']);
    let Read { contents, faults } = match T::parse(&text) {
        Ok(read) => read,
        Err(Unreadable::Newer { version }) => return Found::Newer { version },
        Err(Unreadable::Damaged { .. }) if is_garbled => {
            return Found::Flawed { usable: None, cause: NOT_UNICODE.into() };
        }
        Err(Unreadable::Damaged { cause }) => return Found::Flawed { usable: None, cause },
    };
    if faults.is_empty() && !is_garbled {
        return Found::Sound(contents);
    }
    let cause = if faults.is_empty() {
        NOT_UNICODE.into()
    } else if is_garbled {
        format!("{NOT_UNICODE}; {faults}")
    } else {
        faults.to_string()
    };
    Found::Flawed { usable: Some(contents), cause }
}

pub fn data_folder(chosen: Option<&Path>) -> Option<PathBuf> {
    chosen.map(Path::to_owned).or_else(|| files::data_folder("beanfeast"))
}
