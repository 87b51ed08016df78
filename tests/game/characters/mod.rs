//! The player's own characters: matching, retargeting, borrowing, and files that must be refused.

mod dummy;
mod folders;
mod formats;

use crate::people::{bounds, posed};
use crate::rig::*;
use beanfeast::app::storage::characters::Characters;
use beanfeast::formats::rigs::LARGEST_FILE;
use beanfeast::game::present::people::import::move_of;
use beanfeast::game::present::people::{Character, Move};
use beanfeast::game::present::view::Wardrobe;
use beanfeast::game::rules::base::Rng;
use beanfeast::game::rules::show::{Driver, Look, Member};
use beanfeast::phys::math::{FRAC_PI_2, Quat, Vec3};
use beanfeast::platform::files::write_png;
use dummy::*;
use std::fs::write;
use std::path::Path;

struct Loaded {
    /// What the folder offers.
    bodies: Vec<String>,
    troubles: Vec<String>,
    /// With each body that loads.
    wardrobe: Wardrobe,
}

fn load(folder: &Path) -> Loaded {
    let mut bodies = Vec::new();
    let mut wardrobe = Wardrobe::default();
    let mut characters = Characters::survey(folder, &mut bodies);
    let wearing =
        |body: &String| Member { body: body.clone(), ..Member::new("A".into(), Look::default(), Driver::Away) };
    let members: Vec<_> = bodies.iter().map(wearing).collect();
    while characters.step(&members, &mut wardrobe) {}
    Loaded { bodies, troubles: characters.troubles.iter().map(ToString::to_string).collect(), wardrobe }
}

fn pose(character: &Character, clip: Move, phase: f32) -> Vec<Vec3> {
    posed(&character.person, &character.meshes[0], clip, phase)
}

fn arm_is_straight_up(character: &Character, clip: Move) -> bool {
    let points = pose(character, clip, 0.5);
    let middle = |bone: usize| points[4 * bone..][..4].iter().sum::<Vec3>();
    (middle(LEFT_HAND) - middle(LEFT_ARM)).normalize().y > 0.98
}

#[test]
fn every_naming_scheme_unit_axis_and_rest_pose_stands_upright_and_takes_a_librarys_clip() {
    let folder = scratch("schemes");
    let z_up = Quat::from_rotation_x(FRAC_PI_2);
    std::fs::create_dir(folder.join("pack")).unwrap();
    let library = Dummy { has_mesh: false, take: Some("Dance_Loop"), turn: z_up, ..PLAIN };
    write(folder.join("pack/moves.glb"), library.glb()).unwrap();
    for scheme in 0..SCHEMES.len() {
        write(folder.join(format!("t{scheme}.gltf")), Dummy { scheme, ..PLAIN }.embedded("")).unwrap();
        let awkward = Dummy { scheme, unit: 100.0, turn: z_up, droop: 0.8, ..PLAIN };
        write(folder.join(format!("a{scheme}.GLB")), awkward.glb()).unwrap();
    }
    let Loaded { bodies, troubles, wardrobe } = load(&folder);
    assert_eq!((bodies.len(), troubles), (2 * SCHEMES.len(), vec![]));
    for body in bodies {
        let character = wardrobe.character(&body).unwrap();
        let idle = pose(character, Move::Idle, 0.0);
        let (low, high) = bounds(&idle);
        assert!(low.y.abs() < 0.02 && (high.y - 1.3).abs() < 0.03, "{body} reaches from {low} to {high}");
        let [head, left, right] = [HEAD, LEFT_HAND, RIGHT_HAND].map(|bone| idle[4 * bone]);
        assert!(head.y > 1.1 && left.y < 0.75 && left.x > 0.1 && right.x < -0.1, "{body}: {head} {left} {right}");
        assert!(arm_is_straight_up(character, Move::Dance), "{body}");
    }
}

#[test]
fn a_body_uses_its_own_clip_then_a_librarys_then_the_built_in_one() {
    let folder = scratch("borrowing");
    write(folder.join("own.glb"), Dummy { take: Some("Armature|Run"), ..PLAIN }.glb()).unwrap();
    write(folder.join("other.glb"), Dummy { scheme: 1, ..PLAIN }.glb()).unwrap();
    let raised = |body: &str, clip: Move| arm_is_straight_up(load(&folder).wardrobe.character(body).unwrap(), clip);
    assert!(raised("own", Move::Jog) && raised("own", Move::Sprint) && !raised("own", Move::Walk));
    assert!(!raised("other", Move::Jog));

    let library = Dummy { scheme: 2, has_mesh: false, take: Some("mixamo.com"), ..PLAIN };
    write(folder.join("Running.glb"), library.glb()).unwrap();
    assert!(raised("other", Move::Jog));
    write(folder.join("Running.glb"), Dummy { droop: FRAC_PI_2, ..library }.glb()).unwrap();
    assert!(raised("own", Move::Jog) && !raised("other", Move::Jog));
}

#[test]
fn animations_are_known_by_their_names() {
    for (name, expected) in [
        ("Jump_Land", Some(Move::Land)),
        ("Falling Idle", Some(Move::Fall)),
        ("Root|Jump", Some(Move::TakeOff)),
        ("Hip Hop Dancing", Some(Move::Dance)),
        ("JogFwdLoop", Some(Move::Jog)),
        ("Pistol_Idle_Loop", None),
        ("Drunk", None),
    ] {
        assert_eq!(move_of(name, "walk").map(|found| found.kind), expected, "{name}");
    }
}

#[test]
fn colours_and_textures_show_and_an_fbx_wears_the_loose_picture_beside_it() {
    let folder = scratch("textures");
    write_png(&folder.join("a picture.png"), [1, 1], &[200, 200, 0]).unwrap();
    write_png(&folder.join("skin.png"), [1, 1], &[0, 0, 255]).unwrap();
    let (document, buffer) = PLAIN.gltf(r#""uri":"painted.bin","#, r#""uri":"a%20picture.png""#);
    write(folder.join("painted.gltf"), document).unwrap();
    write(folder.join("painted.bin"), buffer).unwrap();
    write(folder.join("bare.fbx"), Dummy { unit: 100.0, ..PLAIN }.fbx()).unwrap();
    let Loaded { troubles, wardrobe, .. } = load(&folder);
    assert_eq!(troubles, [""; 0]);
    for (body, texel, from_afar) in
        [("painted", [200, 200, 0, 255], [200, 100, 0]), ("bare", [0, 0, 255, 255], [0, 0, 255])]
    {
        let character = wardrobe.character(body).unwrap();
        assert_eq!(character.skin.texture.texels[0], texel);
        let speck_color = character.meshes[2].vertices[0].color.0;
        assert!(speck_color.into_iter().zip(from_afar).all(|(got, wanted)| got.abs_diff(wanted) < 2));
        let (_, high) = bounds(&pose(character, Move::Idle, 0.0));
        assert_near(high.y, 1.3, 0.03);
    }
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_skipped() {
    let root = scratch("refusals");
    let folder = root.join("characters");
    std::fs::create_dir(&folder).unwrap();
    write(root.join("secret.bin"), PLAIN.buffer()).unwrap();
    write(folder.join("junk.png"), "junk").unwrap();
    let sound = PLAIN.embedded("");
    let using = |uri: &str| PLAIN.gltf(&format!(r#""uri":{uri:?},"#), "").0;
    let mut cases = vec![
        ("junk.fbx", "junk".into(), "not a sound FBX"),
        ("short.glb", "glTF\x02\0\0\0\x01\0\0\0".into(), "not a sound glTF"),
        (
            "statue.gltf",
            sound.replace(r#","skin":0"#, "").replace("children", "extras").replace("Left", ""),
            "not rigged",
        ),
        ("legless.gltf", sound.replace("Leg", "End"), "not a humanoid"),
        ("looped.gltf", sound.replacen(r#""children":[]"#, r#""children":[0]"#, 1), "own ancestors"),
        ("stray.gltf", sound.replace(r#""JOINTS_0":1"#, r#""JOINTS_0":99"#), "mesh is damaged"),
        ("dense.gltf", sound.replace(r#""count":216"#, r#""count":300003"#), "triangles, and the limit is 100000"),
        (
            "bony.gltf",
            sound.replace(r#""nodes":["#, &format!(r#""nodes":[{}"#, "{},".repeat(999))),
            "bones and other nodes",
        ),
        ("smudged.gltf", PLAIN.embedded(r#""uri":"junk.png""#), "not a usable PNG or JPEG"),
        ("lost.gltf", using("lost.bin"), "needs lost.bin"),
        ("climbing.gltf", using("%2E%2E/secret.bin"), "outside its folder"),
        ("rooted.gltf", using(root.join("secret.bin").to_str().unwrap()), "outside its folder"),
        ("peeping.gltf", PLAIN.embedded(r#""uri":"../secret.bin""#), "outside its folder"),
        ("Bean.gltf", sound.clone(), "already a body"),
        ("huge.glb", String::new(), "larger than the limit"),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink(root.join("secret.bin"), folder.join("link.bin")).unwrap();
    if cfg!(unix) {
        cases.push(("linked.gltf", using("link.bin"), "outside its folder"));
    }
    for (name, contents, _) in &cases {
        write(folder.join(name), contents).unwrap();
    }
    std::fs::File::create(folder.join("huge.glb")).unwrap().set_len(LARGEST_FILE + 1).unwrap();
    write(folder.join("sound.gltf"), &sound).unwrap();

    let Loaded { bodies, troubles, wardrobe } = load(&folder);
    for (name, _, cause) in &cases {
        assert!(
            troubles.iter().any(|trouble| trouble.contains(name) && trouble.contains(cause)),
            "{name}: {troubles:#?}"
        );
    }
    assert_eq!(bodies.iter().filter(|body| wardrobe.character(body).is_some()).collect::<Vec<_>>(), ["sound"]);
}

#[test]
fn a_file_with_random_damage_is_either_refused_or_fit_to_draw() {
    let folder = scratch("damage");
    let mut rng = Rng::new(5);
    for (name, sound) in [("a.glb", Dummy { take: Some("Run"), ..PLAIN }.glb()), ("a.fbx", PLAIN.fbx().into())] {
        for _ in 0..400 {
            let mut bytes = sound.clone();
            for _ in 0..4 {
                let byte = &mut bytes[rng.bits() as usize % sound.len()];
                // Another digit keeps the text readable, so that the damage gets past the parser.
                if byte.is_ascii_digit() {
                    *byte = b'0' + rng.bits() as u8 % 10;
                } else if !byte.is_ascii_graphic() {
                    *byte = rng.bits() as u8;
                }
            }
            write(folder.join(name), bytes).unwrap();
            let Loaded { troubles, wardrobe, .. } = load(&folder);
            match wardrobe.character("a") {
                Some(character) => assert!(pose(character, Move::Jog, 0.3).iter().all(|point| point.is_finite())),
                None => assert!(troubles.len() <= 1 && troubles.iter().all(|trouble| trouble.contains(name))),
            }
        }
        std::fs::remove_file(folder.join(name)).unwrap();
    }
}

#[test]
fn the_binary_draws_a_players_character_and_the_rules_do_not_notice() {
    let folder = scratch("worn");
    std::fs::create_dir(folder.join("characters")).unwrap();
    write(folder.join("characters/dummy.glb"), PLAIN.glb()).unwrap();
    let [(bean_hash, bean_picture), (dummy_hash, dummy_picture)] = ["bean", "dummy"].map(|body| {
        let play = "--game tiles --seed 3 --players 1 --autopilot --skip 12 --quit-after 0 --size 320x200 --data-dir .";
        succeed(beanfeast(&format!("{play} --body {body} --screenshot a.png --report a.json")).current_dir(&folder));
        let read = |name: &str| std::fs::read(folder.join(name)).unwrap();
        (parse_report(read("a.json")).hash, read("a.png"))
    });
    assert_eq!(bean_hash, dummy_hash);
    assert!(bean_picture != dummy_picture, "a bean was drawn");
}
