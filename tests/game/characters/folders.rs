//! Packs in their own layouts, links, and files that are not characters.

use super::dummy::*;
use super::{Loaded, load};
use crate::rig::scratch;
use beanfeast::platform::files::write_png;
use std::fs::create_dir_all;
use std::path::{Path, PathBuf};

/// Makes the folders on the way to a file.
fn place(folder: &Path, file: &str) -> PathBuf {
    let path = folder.join(file);
    create_dir_all(path.parent().unwrap()).unwrap();
    path
}

fn put(folder: &Path, file: &str, contents: impl AsRef<[u8]>) {
    std::fs::write(place(folder, file), contents).unwrap();
}

/// An FBX whose material asks for a picture by a path on its maker's machine.
fn fbx_asking_for(picture: &str) -> String {
    let objects = format!(
        "Objects: {{\nMaterial: 4, \"Material::\", \"\" {{\nShadingModel: \"phong\"\nProperties70: {{\n\
         P: \"DiffuseColor\", \"Color\", \"\", \"A\", 1,1,1\n}}\n}}\n\
         Texture: 5, \"Texture::\", \"\" {{\nFileName: \"C:\\Art\\{picture}\"\n}}\n"
    );
    let links = "Connections: {\nC: \"OO\", 4, 2\nC: \"OP\", 5, 4, \"DiffuseColor\"\n";
    PLAIN.fbx().replace("Objects: {\n", &objects).replace("Connections: {\n", links)
}

#[test]
fn a_texture_is_found_elsewhere_in_its_pack_and_a_missing_one_is_named() {
    let folder = scratch("packs");
    let textured = [
        ("Zombie/FBX/zombie.fbx", PLAIN.fbx(), "Zombie/Blends/ZombieTexture.png"),
        ("Skaters/Model/medium.fbx", PLAIN.fbx(), "Skaters/Skins/a.png"),
        ("Knights/FBX/knight.fbx", fbx_asking_for("Mail.tga"), "Knights/Textures/mail.png"),
        ("Elves/glTF/elf.gltf", PLAIN.embedded(r#""uri":"../Textures/leaf.png""#), "Elves/Textures/leaf.png"),
        ("Orcs/orc.gltf", PLAIN.embedded(r#""uri":"maps\\Hide.PNG""#), "Orcs/hide.png"),
    ];
    for (shade, (file, contents, picture)) in (0..).zip(&textured) {
        put(&folder, file, contents);
        write_png(&place(&folder, picture), [1, 1], &[shade; 3]).unwrap();
    }
    put(&folder, "Ghosts/ghost.fbx", PLAIN.fbx());
    put(&folder, "Monks/monk.fbx", fbx_asking_for("robe.tga"));
    let Loaded { troubles, wardrobe, .. } = load(&folder);
    for (shade, body) in (0..).zip(["zombie", "medium", "knight", "elf", "orc"]) {
        assert_eq!(wardrobe.character(body).unwrap().skin.texture.texels[0][0], shade, "{body}");
    }
    let ghost = "ghost has no texture. Put one beside it, called ghost.png";
    assert_eq!(troubles, [ghost, "monk lacks its texture robe.tga. Put that beside it, as a PNG or JPEG"]);
}

#[test]
#[cfg(unix)]
fn looping_links_add_nothing_and_links_to_elsewhere_are_followed() {
    let root = scratch("links");
    let folder = root.join("characters");
    put(&folder, "pack/near.glb", PLAIN.glb());
    put(&root, "elsewhere/FBX/far.fbx", PLAIN.fbx());
    write_png(&root.join("elsewhere/skin.png"), [1, 1], &[9; 3]).unwrap();
    let link = |name: &str, to: &str| std::os::unix::fs::symlink(to, folder.join(name)).unwrap();
    link("shortcut", "../elsewhere");
    for number in 0..16 {
        link(&format!("loop{number}"), ".");
        link(&format!("twin{number}"), "pack");
    }
    let Loaded { bodies, troubles, wardrobe } = load(&folder);
    assert_eq!(bodies, ["near", "far"]);
    assert_eq!(troubles, [""; 0]);
    assert_eq!(wardrobe.character("far").unwrap().skin.texture.texels[0][0], 9);
}

#[test]
fn a_model_in_another_format_is_named_unless_it_is_also_there_in_a_readable_one() {
    let folder = scratch("others");
    put(&folder, "Pack/glTF/hero.glb", PLAIN.glb());
    for file in ["Pack.zip", "Pack/Blends/Hero.blend", "Pack/licence.txt", "._hero.glb", "robot.dae"] {
        put(&folder, file, "");
    }
    assert_eq!(
        load(&folder).troubles,
        ["Skipping others/robot.dae: the game does not read .dae files. Export it as glTF or FBX"]
    );
}
