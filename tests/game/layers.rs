//! The shape of the source: who may import whom, and where a type and its name may be.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// In each list, a module imports only those after it.
const ORDERS: [(&str, &[&str]); 4] = [
    ("", &["app", "minigames", "game", "net", "formats", "gfx", "phys", "platform"]),
    ("game/", &["catalogue", "ui", "present", "rules"]),
    ("game/present/", &["sound", "view", "people", "round", "cues", "art", "settings", "connection", "text"]),
    ("game/rules/", &["client", "room", "round", "messages", "bean", "records", "show", "base"]),
];

/// Each is used in one folder only.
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

/// What the game and its minigames never do for themselves.
const INPUT_AND_OUTPUT: [&str; 10] = [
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
];

struct SourceFile {
    /// From `src`, with no `.rs` or `/mod`.
    module: String,
    /// Without its comments or its own tests.
    code: String,
}

impl SourceFile {
    fn new(path: &str, source: &str) -> Self {
        let product = source.split("#[cfg(test)]").next().unwrap();
        let lines: Vec<_> = product.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        Self { module: path.trim_end_matches(".rs").trim_end_matches("/mod").into(), code: lines.join("\n") }
    }

    fn all() -> Vec<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut files = Vec::new();
        for path in files_under(&root) {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            if name.ends_with(".rs") {
                files.push(Self::new(&name, &std::fs::read_to_string(&path).unwrap()));
            }
        }
        files
    }

    /// Every path in it that starts with `crate` or `super`, written from `src`.
    fn paths(&self) -> Vec<String> {
        let is_path_letter = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
        let mut paths = Vec::new();
        for word in self.code.split(|letter| !is_path_letter(letter)) {
            if !word.starts_with("crate::") && !word.starts_with("super::") {
                continue;
            }
            let mut names: Vec<_> = self.module.split('/').collect();
            for name in word.split("::") {
                match name {
                    "crate" => names.clear(),
                    "super" => _ = names.pop(),
                    _ => names.push(name),
                }
            }
            paths.push(names.join("/"));
        }
        paths
    }

    /// The modules that it declares, and those in which its paths end.
    fn imports<'a>(&self, files: &'a [Self]) -> Vec<&'a str> {
        let modules = || files.iter().map(|file| file.module.as_str());
        let is_child = |module: &&str| module.rsplit_once('/').is_some_and(|(parent, _)| parent == self.module);
        let mut imports: Vec<_> = modules().filter(is_child).collect();
        for path in self.paths() {
            let on_the_way = modules().filter(|module| Path::new(&path).starts_with(module));
            imports.extend(on_the_way.max_by_key(|module| module.len()));
        }
        imports
    }

    /// The types that it gives methods of their own.
    fn implemented_types(&self) -> Vec<&str> {
        let mut types = Vec::new();
        for line in self.code.lines().filter(|line| line.starts_with("impl") && !line.contains(" for ")) {
            let after_generics = if line.starts_with("impl<") { line.split_once("> ").unwrap().1 } else { &line[5..] };
            types.extend(after_generics.split([' ', '<']).next());
        }
        types
    }

    fn defined_types(&self) -> Vec<&str> {
        let mut types = Vec::new();
        for line in self.code.lines().filter(|line| !line.starts_with(' ')) {
            let mut words = line.split([' ', '<', '(', ';', ':']);
            if words.any(|word| ["struct", "enum", "trait", "type"].contains(&word)) && !line.starts_with("wire!") {
                types.extend(words.next());
            }
        }
        types
    }

    fn trespasses(&self) -> Vec<String> {
        // A grouped import could hide any of the rest.
        let mut banned = vec!["crate::{", "::game::{", "::present::{"];
        for (library, home) in LIBRARIES {
            if !self.module.starts_with(home) {
                banned.push(library);
            }
        }
        if self.module.starts_with("game") || self.module.starts_with("minigames") {
            banned.extend(INPUT_AND_OUTPUT);
        }
        let mut used: Vec<_> = banned.into_iter().filter(|name| self.code.contains(name)).map(String::from).collect();
        for (folder, order) in ORDERS {
            let place_of = |path: &str| {
                let name = path.strip_prefix(folder)?.split('/').next()?;
                order.iter().position(|&listed| listed == name)
            };
            let Some(own_place) = place_of(&self.module) else {
                assert!(folder.is_empty() || !self.module.starts_with(folder), "{} is in no order", self.module);
                continue;
            };
            used.extend(self.paths().into_iter().filter(|path| place_of(path).is_some_and(|place| place < own_place)));
        }
        used.iter().map(|name| format!("{} uses {name}", self.module)).collect()
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files
}

fn mutual_imports(files: &[SourceFile]) -> Vec<String> {
    let imports: BTreeMap<_, _> = files.iter().map(|file| (file.module.as_str(), file.imports(files))).collect();
    let mut pairs = Vec::new();
    for (&module, imported) in &imports {
        for &other in imported {
            if module < other && imports[other].contains(&module) {
                pairs.push(format!("{module} and {other}"));
            }
        }
    }
    pairs.dedup();
    pairs
}

fn methods_away_from_their_type(files: &[SourceFile]) -> Vec<String> {
    let mut strays = Vec::new();
    for file in files {
        for name in file.implemented_types() {
            if !file.defined_types().contains(&name) && !file.code.contains(&format!(" {name} {{ $")) {
                strays.push(format!("{name} in {}", file.module));
            }
        }
    }
    strays
}

/// Every minigame has its own `State`, `Brain` and so on, and a build has only one of the two `Node`s.
fn names_with_two_meanings(files: &[SourceFile]) -> Vec<String> {
    let mut homes: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for file in files.iter().filter(|file| !file.module.starts_with("minigames/") && file.module != "app/offline") {
        let mut names = file.defined_types();
        names.dedup();
        for name in names {
            homes.entry(name).or_default().push(&file.module);
        }
    }
    homes.retain(|_, homes| homes.len() > 1);
    homes.iter().map(|(name, homes)| format!("{name} in {}", homes.join(" and "))).collect()
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_file_keeps_to_its_layer() {
    assert_none(&SourceFile::all().iter().flat_map(SourceFile::trespasses).collect::<Vec<_>>());
}

#[test]
fn no_two_files_import_each_other() {
    assert_none(&mutual_imports(&SourceFile::all()));
}

#[test]
fn a_type_s_methods_are_in_its_own_file() {
    assert_none(&methods_away_from_their_type(&SourceFile::all()));
}

#[test]
fn no_two_types_share_a_name() {
    assert_none(&names_with_two_meanings(&SourceFile::all()));
}

#[test]
fn the_checks_see_each_kind_of_fault() {
    for (path, line) in [
        ("gfx/mesh.rs", "use crate::game::rules::base::Tick;"),
        ("game/rules/room/mod.rs", "use super::client::Client;"),
        ("game/rules/bean/bot.rs", "use crate::game::present::art::Kit;"),
        ("game/ui/hud/round.rs", "use crate::minigames::catalogue;"),
        ("minigames/tug.rs", "use rapier3d::prelude::*;"),
    ] {
        assert_eq!(SourceFile::new(path, line).trespasses().len(), 1, "{line}");
    }
    let files = [
        SourceFile::new("phys/mod.rs", "pub struct Ball;\npub enum Shape {}"),
        SourceFile::new("phys/world.rs", "use super::Ball;\nimpl Ball {}\nstruct Shape;"),
    ];
    assert_eq!(mutual_imports(&files), ["phys and phys/world"]);
    assert_eq!(methods_away_from_their_type(&files), ["Ball in phys/world"]);
    assert_eq!(names_with_two_meanings(&files), ["Shape in phys and phys/world"]);
}
