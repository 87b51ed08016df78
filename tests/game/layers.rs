//! Who may import whom.

use std::path::{Path, PathBuf};

/// Each imports only those after it.
const TOP: [&str; 8] = ["app", "minigames", "game", "net", "formats", "gfx", "phys", "platform"];
const GAME: [&str; 13] =
    ["ui", "sound", "view", "client", "room", "round", "people", "decor", "net", "bean", "prefs", "show", "base"];
const LIBRARIES: [(&str, &str); 14] = [
    ("gltf::", "formats/rigs"),
    ("ufbx::", "formats/rigs"),
    ("zune_jpeg::", "formats/rigs"),
    ("png::Encoder", "platform"),
    ("symphonia::", "formats"),
    ("sdl2::", "platform"),
    ("gilrs::", "platform"),
    ("UdpSocket", "platform"),
    ("laminar::", "net"),
    ("snow::", "net"),
    ("std::thread", "platform"),
    ("glow::", "gfx/renderer"),
    ("rapier3d::", "phys"),
    ("platform::window", "app"),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// `path` is from `src`.
fn faults(path: &str, source: &str) -> Vec<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut folders = path.split('/');
    let top = folders.next().unwrap();
    let inner = folders.next().unwrap_or_default();
    let above = |order: &[&'static str], name| order[..order.iter().position(|&it| it == name).unwrap_or(0)].to_vec();
    // A grouped import could hide any of the rest.
    let mut banned: Vec<_> = ["crate::{", "::game::{"].map(String::from).into();
    banned.extend(above(&TOP, top).iter().map(|folder| format!("crate::{folder}")));
    banned.extend(LIBRARIES.iter().filter(|(_, home)| !path.starts_with(home)).map(|(library, _)| library.to_string()));
    if top == "game" && inner != "mod.rs" {
        assert!(GAME.contains(&inner), "game/{inner} has no place in the order");
        let parent = if path.ends_with("/mod.rs") { "super" } else { "super::super" };
        banned.extend(
            above(&GAME, inner)
                .iter()
                .flat_map(|folder| [format!("game::{folder}::"), format!("{parent}::{folder}::")]),
        );
    }
    if top == "game" || top == "minigames" {
        banned.extend(
            [
                "std::fs",
                "std::env",
                "platform::clock",
                "platform::files",
                "platform::pads",
                "platform::socket",
                "crate::net",
                "rigs::read",
                "rigs::folder",
                "Picture::open",
            ]
            .map(String::from),
        );
    }
    banned.into_iter().filter(|import| code.contains(import)).map(|import| format!("{path} uses {import}")).collect()
}

#[test]
fn every_file_keeps_to_its_layer() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let check = |file: &PathBuf| {
        faults(
            &file.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/"),
            &std::fs::read_to_string(file).unwrap(),
        )
    };
    assert_eq!(sources(&root).iter().flat_map(check).collect::<Vec<_>>(), [""; 0]);
}

/// A file of `game/ui`, with its module's path from there.
struct UiFile {
    module: Vec<String>,
    source: String,
}

impl UiFile {
    fn all() -> Vec<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/game/ui");
        let read = |file: &PathBuf| {
            let path = file.strip_prefix(&root).unwrap().with_extension("");
            let names = path.iter().map(|name| name.to_string_lossy().into_owned());
            Self {
                module: names.filter(|name| name != "mod").collect(),
                source: std::fs::read_to_string(file).unwrap(),
            }
        };
        sources(&root).iter().map(read).collect()
    }

    /// Whether it declares the other as its module, or has a `use` whose path ends in it.
    fn imports(&self, other: &Self) -> bool {
        if other.module.split_last().is_some_and(|(_, parent)| parent == self.module) {
            return true;
        }
        let paths = self.source.lines().filter_map(|line| line.strip_prefix("use "));
        paths.filter_map(|path| self.module_of(path)).any(|module| module == other.module)
    }

    /// Where an import comes from, if that is within `game/ui`.
    fn module_of(&self, path: &str) -> Option<Vec<String>> {
        let (path, _item) = path.split('{').next()?.rsplit_once("::")?;
        if let Some(within) = path.strip_prefix("crate::game::ui") {
            return Some(within.split("::").skip(1).map(String::from).collect());
        }
        let mut module = self.module.clone();
        for name in path.split("::") {
            if name == "super" {
                module.pop()?;
            } else {
                module.push(name.into());
            }
        }
        Some(module)
    }

    /// The types that it gives methods of their own.
    fn implemented_types(&self) -> impl Iterator<Item = &str> {
        let headers = self.source.lines().filter(|line| line.starts_with("impl") && !line.contains(" for "));
        headers.filter_map(|line| line.split([' ', '<']).find(|word| word.starts_with(char::is_uppercase)))
    }
}

#[test]
fn no_two_files_of_the_interface_import_each_other_or_share_a_type() {
    let files = UiFile::all();
    for (index, file) in files.iter().enumerate() {
        for other in &files[..index] {
            let pair = format!("{} and {}", file.module.join("::"), other.module.join("::"));
            assert!(!(file.imports(other) && other.imports(file)), "{pair} import each other");
            for name in file.implemented_types() {
                assert!(other.implemented_types().all(|other| other != name), "{pair} both have methods of {name}");
            }
        }
    }
}

#[test]
fn the_check_sees_each_kind_of_fault() {
    for (path, line) in [
        ("gfx/mesh.rs", "use crate::game::base::Tick;"),
        ("game/room/mod.rs", "use super::client::Client;"),
        ("game/bean/bot.rs", "use crate::game::round::Arena;"),
        ("game/ui/hud/round.rs", "use crate::minigames::CATALOGUE;"),
        ("minigames/tug.rs", "use rapier3d::prelude::*;"),
    ] {
        assert_eq!(faults(path, line).len(), 1, "{line}");
    }
}
