//! Rendering, on the least that OpenGL ES 2.0 promises.

use crate::party::Party;
use crate::rig::*;
use beanfeast::app::couch::Couch;
use beanfeast::game::present::settings::Settings;
use beanfeast::game::present::view::{SceneView, Showing, Staging};
use beanfeast::game::rules::base::{MAX_PLAYERS, ticks};
use beanfeast::game::rules::records::profiles::Profile;
use beanfeast::game::rules::round::{Info, Round};
use beanfeast::game::rules::show::{Content, Difficulty, Look, Rules};
use beanfeast::gfx::batch::Batcher;
use beanfeast::gfx::canvas::Canvas;
use beanfeast::gfx::renderer::{Renderer, Shader, Shading};
use beanfeast::gfx::{Camera, Color, Mesh, Model, Quality, Rect, Scene, Skin, SkinPoint, Texture};
use beanfeast::minigames::catalogue;
use beanfeast::phys::math::{Affine3A, Vec3, vec2};
use std::collections::BTreeSet;
use std::process::Command;

/// Plays a show on autopilot, and hands over a frame every so many ticks.
/// Given `bodies`, each is worn by a player, and those past the first four sit at other machines.
pub fn watch(
    rules: Rules,
    (players, bodies): (usize, &[String]),
    (size, quality): ([u32; 2], Quality),
    every: i32,
    mut look: impl FnMut(&Scene, &mut Canvas),
) -> Party {
    let mut party = Party::new(&catalogue().games, 11, rules, &vec![0; bodies.len().div_ceil(MAX_PLAYERS).max(1)]);
    let mut couch = Couch::new(beanfeast::minigames::catalogue().gallery, Default::default(), Default::default(), 1);
    let mut scene = Scene::default();
    let mut canvas = Canvas::default();
    (party.room.starts_with, party.client_mut().autopilot, scene.quality) =
        (Some(players.max(bodies.len())), Some(Difficulty::Hard), quality);
    couch.seat_at_once(party.client_mut(), players, None);
    for (index, body) in bodies.iter().enumerate() {
        let client = &mut party.machines[index / MAX_PLAYERS].client;
        client.autopilot = Some(Difficulty::Hard);
        let profile = Profile::new(index as u64, format!("P{index}"), Look { color: index, ..Look::default() });
        client.sit(index % MAX_PLAYERS, &profile.wearing(body.clone()));
    }
    while !party.client().show().is_decided() {
        let due = party.now % every == 0;
        party.tick();
        couch.before_tick(party.client_mut());
        couch.after_tick(party.client());
        if due || party.client().show().is_decided() {
            couch.draw(party.client_mut(), 0.5, vec2(size[0] as f32, size[1] as f32), &mut scene, &mut canvas);
            look(&scene, &mut canvas);
        }
    }
    party
}

#[test]
#[cfg(target_os = "linux")]
fn every_game_renders_with_only_the_functions_of_es_2_0() {
    if !is_alone(&[("MESA_GLES_VERSION_OVERRIDE", "2.0")]) {
        return;
    }
    let header =
        std::fs::read_to_string("/usr/include/GLES2/gl2.h").expect("libgles-dev is installed; `make test` does that");
    let size = [320, 180];
    let window = test_window(size);
    let strict =
        |name: &str| if header.contains(&format!(" {name} (")) { window.gl_function(name) } else { std::ptr::null() };
    assert!(strict("glBindVertexArray").is_null() && !window.gl_function("glBindVertexArray").is_null());
    for (quality, players, rounds) in [(Quality::Low, 3, catalogue().games.len() as u32), (Quality::High, 1, 1)] {
        let mut renderer = Renderer::new(strict).unwrap();
        renderer.set_quality(quality).unwrap();
        watch(
            Rules { rounds, vote: players == 1, ..Rules::default() },
            (players, &[]),
            (size, quality),
            ticks(6.1),
            |scene, canvas| {
                renderer.draw(size, if scene.cameras.len() > 1 { 0.7 } else { 1.0 }, scene, canvas).unwrap();
                let pixels = renderer.read_pixels(size);
                assert_eq!(renderer.error(), None);
                let shades: BTreeSet<_> = pixels.chunks(3).collect();
                assert!(shades.len() > 4, "the picture is blank");
            },
        );
        // A renderer follows one scene.
        let mut renderer = Renderer::new(strict).unwrap();
        renderer.set_quality(quality).unwrap();
        renderer.draw(size, 1.0, &skinned_ball(size, [0, 255, 0, 255]), &mut Canvas::default()).unwrap();
        let middle = (size[1] / 2 * size[0] + size[0] / 2) as usize * 3;
        assert_eq!(renderer.read_pixels(size)[middle..][..3], [0, 255, 0]);
        assert_eq!(renderer.error(), None);
    }
}

/// An unlit white ball in a plain texture. Only the blend of its two joints puts it in the middle of the view.
#[cfg(target_os = "linux")]
pub fn skinned_ball(size: [u32; 2], texel: [u8; 4]) -> Scene {
    let mesh = Mesh::build(8, |mesh| mesh.pen(Color::WHITE).radiant().ball(1.0));
    let points =
        vec![SkinPoint { texel: [0; 2], joints: [0, 1, 0, 0], weights: [128, 127, 0, 0] }; mesh.vertices.len()];
    let skin = Skin { points, texture: Texture { side: 2, texels: vec![texel; 4] } };
    let mut scene = Scene::default();
    scene.light.toward_sun = Vec3::ONE.normalize();
    scene.light.visibility = 100.0;
    let ball = scene.models.add(Model::skinned(mesh, skin.into()));
    scene.draw_posed(
        ball,
        (Vec3::ZERO, 1.0),
        [Vec3::X * 3.0, Vec3::X * -3.0].map(Affine3A::from_translation).into_iter(),
    );
    scene.cameras.push(Camera::new(
        Rect::new(0.0, 0.0, size[0] as f32, size[1] as f32),
        Vec3::Z * 6.0,
        Vec3::ZERO,
        1.0,
    ));
    scene
}

#[test]
#[cfg(target_os = "linux")]
fn the_shaders_are_valid_glsl_es_1_00_and_glsl_1_20() {
    let folder = scratch("shaders");
    let mut shaders = vec![Shader::Canvas, Shader::Enlarger];
    for skinned in [false, true] {
        shaders.push(Shader::Shadows { skinned });
        shaders.extend(
            [Shading::Plain, Shading::ByVertex, Shading::ByPixel].map(|shading| Shader::Models { shading, skinned }),
        );
    }
    for embedded in [true, false] {
        for source in shaders.iter().map(|shader| shader.source(embedded)) {
            let vertex = source.vertex;
            let fragment = source.fragment;
            assert!(
                ["#extension", "discard", "for (", "while ("]
                    .iter()
                    .all(|word| !vertex.contains(word) && !fragment.contains(word))
            );
            std::fs::write(folder.join("a.vert"), vertex).unwrap();
            std::fs::write(folder.join("a.frag"), fragment).unwrap();
            let output = Command::new("glslangValidator")
                .args(["-l", "a.vert", "a.frag"])
                .current_dir(&folder)
                .output()
                .unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
        }
    }
}

/// Plays a game with four at the screen, checks that its frames keep to the budgets, and returns the rules' hash.
fn keep_to_budgets(info: &Info, rules: Rules, bodies: &[String]) -> u64 {
    #[derive(Clone, Copy, Default)]
    struct Work {
        frames: usize,
        calls: usize,
        triangles: usize,
    }
    let mut batcher = Batcher::default();
    // By how many views there are, so that cheap frames cannot make up for dear ones.
    let mut work_by_views = [Work::default(); MAX_PLAYERS + 1];
    let party = watch(rules, (4, bodies), ([1280, 720], Quality::Low), 20, |scene, _| {
        let work = &mut work_by_views[scene.cameras.len()];
        work.frames += 1;
        for camera in &scene.cameras {
            batcher.plan(scene, camera, |call| {
                work.calls += 1;
                work.triangles += call.triangles.len();
            });
        }
    });
    for (views, work) in work_by_views.iter().enumerate().filter(|(_, work)| work.frames > 0) {
        let calls = work.calls / work.frames;
        let triangles = work.triangles / work.frames;
        assert!(calls < 100 && triangles < 60_000, "{} in {views}: {calls} calls, {triangles} triangles", info.id);
    }
    let members = &party.client().show().members;
    assert!(members.len() == 12 && bodies.iter().all(|body| members.iter().any(|member| member.body == *body)));
    party.client().history.hash.0
}

#[test]
fn four_viewports_keep_to_the_draw_call_and_triangle_budgets_and_drawing_changes_no_rule() {
    for entry in catalogue().games.iter() {
        for rules in [one_game(entry.info.id, 8), party_game(entry.info.id, 8)] {
            let unseen = watch(rules.clone(), (4, &[]), ([64, 64], Quality::High), i32::MAX, |_, _| {});
            assert_eq!(keep_to_budgets(&entry.info, rules, &[]), unseen.client().history.hash.0);
        }
    }
}

#[test]
fn twelve_people_keep_to_the_budgets_and_play_just_as_beans_do() {
    let people: Vec<_> = Content::load().people.into_iter().cycle().take(12).collect();
    for entry in catalogue().games.iter() {
        let beans = watch(
            one_game(entry.info.id, 0),
            (4, &vec![String::new(); 12]),
            ([64, 64], Quality::Low),
            i32::MAX,
            |_, _| {},
        );
        assert_eq!(keep_to_budgets(&entry.info, one_game(entry.info.id, 0), &people), beans.client().history.hash.0);
    }
}

#[test]
fn the_binary_writes_a_screenshot_of_the_size_asked_for() {
    let folder = scratch("screenshot");
    succeed(
        beanfeast("--players 2 --autopilot --skip 9 --quit-after 0 --size 300x200 --data-dir . --screenshot a.png")
            .current_dir(&folder),
    );
    let png = std::fs::read(folder.join("a.png")).unwrap();
    assert!(png.len() > 10_000 && png[16..24] == [0, 0, 1, 44, 0, 0, 0, 200]);
    assert!(!folder.join("profiles.ron").exists(), "an autopilot's play is nobody's record");
}

/// Where a fresh view draws a round's beans, and how many triangles its first camera is given.
fn picture_of(party: &Party, round: &dyn Round) -> (Vec<Option<Vec3>>, usize) {
    let settings = &Settings::default();
    let staging = Staging { front: vec2(0.0, 0.0), metre: 1.0, spacing: 1.0 };
    let showing = Showing { round: Some(round), pixels: vec2(1280.0, 720.0), staging, blend: 0.5, settings };
    let mut view = SceneView::new(catalogue().gallery);
    let mut scene = Scene::default();
    view.draw(party.client(), &Content::load(), &showing, &mut scene);
    let mut triangles = 0;
    Batcher::default().plan(&scene, &scene.cameras[0], |call| triangles += call.triangles.len());
    (view.cast.drawn.into(), triangles)
}

#[test]
fn a_recorded_round_is_drawn_later_just_as_it_was_live() {
    for game in catalogue().games.iter() {
        let mut party = Party::new(&catalogue().games, 4, one_game(&game.name, 12), &[0]);
        party.room.starts_with = Some(0);
        party.tick();
        let mut recorded = party.client().round().unwrap().record();
        while party.client().round().unwrap().moment().now < ticks(4.0) {
            party.tick();
        }
        recorded.retake(party.client().round().unwrap());
        let as_it_was = picture_of(&party, party.client().round().unwrap());
        for _ in 0..ticks(2.5) {
            party.tick();
        }
        assert_eq!(picture_of(&party, recorded.as_ref()), as_it_was, "{}", game.name);
        assert_ne!(picture_of(&party, party.client().round().unwrap()), as_it_was, "{}", game.name);
    }
}
