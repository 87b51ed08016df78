//! A still picture of a scene, taken without the GPU.
//!
//! Once taken it costs one small texture, so a menu can show several places without keeping their models.

use super::batch::{Batcher, DrawCall, Layer};
use super::camera::{Camera, Rect};
use super::scene::{Joint, Light, Scene};
use super::vertex::Vertex;
use crate::phys::math::{Vec2, Vec3, Vec4, vec2, vec3};

/// Each texel is the mean of a square of samples with this side, which smooths edges.
const OVERSAMPLING: usize = 2;
const FILM_WIDTH: usize = Photo::WIDTH * OVERSAMPLING;
const FILM_HEIGHT: usize = Photo::HEIGHT * OVERSAMPLING;

pub struct Photo {
    /// RGB rows from the top.
    pub texels: Vec<[u8; 3]>,
}

impl Photo {
    pub const WIDTH: usize = 384;
    pub const HEIGHT: usize = 216;
    /// For the camera that takes one.
    pub const VIEWPORT: Rect = Rect::new(0.0, 0.0, FILM_WIDTH as f32, FILM_HEIGHT as f32);

    /// Lit by vertex, with no gloss and no skins.
    pub fn take(scene: &Scene, camera: &Camera) -> Self {
        let mut film = Film::new(scene.light.fog);
        Batcher::default().plan(scene, camera, |call| film.expose(scene, camera, &call));
        film.develop()
    }
}

/// A vertex as the camera sees it.
#[derive(Clone, Copy)]
struct SeenVertex {
    clip: Vec4,
    color: Vec4,
}

impl SeenVertex {
    /// The same sums as `data/shaders/scene.vert` and `light.glsl` do.
    fn new(vertex: &Vertex, joint: &Joint, camera: &Camera, light: &Light) -> Self {
        let [x, y, z, tint] = joint.0.map(Vec4::from);
        let moved = |local: Vec4| vec3(x.dot(local), y.dot(local), z.dot(local));
        let world = moved(Vec3::from(vertex.position).extend(1.0));
        let normal = moved(Vec4::from(vertex.normal.map(f32::from)).with_w(0.0)).normalize_or_zero();
        let paint = vertex.color.rgba() * tint;

        let sunlit = (normal.dot(light.toward_sun) * 0.7 + 0.3).clamp(0.0, 1.0);
        let ambient = light.ground.lerp(light.sky, normal.y * 0.5 + 0.5);
        let lit = paint.truncate() * (ambient + light.sun * sunlit).lerp(Vec3::ONE, share_of(vertex.glow));
        let haze = (world.distance(camera.eye) / light.visibility * 1.1 - 0.1).clamp(0.0, 1.0);
        let fogged = lit.lerp(light.fog, haze * (1.0 - share_of(vertex.clarity)));
        Self { clip: camera.matrix * world.extend(1.0), color: fogged.extend(paint.w) }
    }

    fn is_in_front(self) -> bool {
        self.clip.w >= Camera::NEAR
    }

    /// Where the edge from it to another crosses the camera's near plane.
    fn cut_toward(self, other: Self) -> Self {
        let share = (Camera::NEAR - self.clip.w) / (other.clip.w - self.clip.w);
        Self { clip: self.clip.lerp(other.clip, share), color: self.color.lerp(other.color, share) }
    }

    fn on_film(self) -> Vec2 {
        Photo::VIEWPORT.at(0.5 + self.clip.x / self.clip.w / 2.0, 0.5 - self.clip.y / self.clip.w / 2.0)
    }
}

/// The samples of a photo that is being taken, in rows from the top.
struct Film {
    colors: Vec<[u8; 3]>,
    /// One over the depth of what each shows.
    nearness: Vec<f32>,
}

impl Film {
    fn new(background: Vec3) -> Self {
        let samples = FILM_WIDTH * FILM_HEIGHT;
        Self { colors: vec![packed(background); samples], nearness: vec![0.0; samples] }
    }

    fn expose(&mut self, scene: &Scene, camera: &Camera, call: &DrawCall) {
        let model = scene.models.get(call.model);
        let mesh = &model.mesh;
        // A call for a crowd counts its triangles through one copy of the mesh after another.
        for triangle in call.triangles.clone() {
            let copy = triangle / mesh.triangles.len();
            let joints = &call.joints[copy * model.joints..];
            let corners = mesh.triangles[triangle % mesh.triangles.len()].map(|index| {
                let vertex = &mesh.vertices[usize::from(index)];
                SeenVertex::new(vertex, &joints[usize::from(vertex.joint)], camera, &scene.light)
            });
            self.fill_part_in_front(corners, call.layer != Layer::Solid);
        }
    }

    fn fill_part_in_front(&mut self, corners: [SeenVertex; 3], see_through: bool) {
        // Cutting a corner off a triangle leaves four.
        let mut kept = [corners[0]; 4];
        let mut count = 0;
        for (index, corner) in corners.into_iter().enumerate() {
            let next = corners[(index + 1) % corners.len()];
            if corner.is_in_front() {
                kept[count] = corner;
                count += 1;
            }
            if corner.is_in_front() != next.is_in_front() {
                kept[count] = corner.cut_toward(next);
                count += 1;
            }
        }
        for last in 2..count {
            self.fill([kept[0], kept[last - 1], kept[last]], see_through);
        }
    }

    fn fill(&mut self, corners: [SeenVertex; 3], see_through: bool) {
        let [a, b, c] = corners.map(SeenVertex::on_film);
        let area = (c - a).perp_dot(b - a);
        let faces_camera = area > 0.0;
        if !faces_camera {
            return;
        }
        let low = a.min(b).min(c).max(Vec2::ZERO);
        let high = a.max(b).max(c).min(Photo::VIEWPORT.size).ceil();
        let corner_nearness = Vec3::from(corners.map(|corner| 1.0 / corner.clip.w)) / area;
        for row in low.y as usize..high.y as usize {
            let mut has_entered = false;
            for column in low.x as usize..high.x as usize {
                let at = vec2(column as f32 + 0.5, row as f32 + 0.5);
                // Each corner counts for as much as the area between the sample and the opposite edge.
                let areas = vec3((c - at).perp_dot(b - at), (a - at).perp_dot(c - at), (b - at).perp_dot(a - at));
                if areas.min_element() >= 0.0 {
                    has_entered = true;
                    self.shade(row * FILM_WIDTH + column, &corners, areas * corner_nearness, see_through);
                } else if has_entered {
                    break;
                }
            }
        }
    }

    /// `weights` are the corners', and add up to the nearness of the triangle at this sample.
    fn shade(&mut self, sample: usize, [a, b, c]: &[SeenVertex; 3], weights: Vec3, see_through: bool) {
        let nearness = weights.element_sum();
        if nearness <= self.nearness[sample] {
            return;
        }
        let color = (a.color * weights.x + b.color * weights.y + c.color * weights.z) / nearness;
        if see_through {
            self.colors[sample] = packed(unpacked(self.colors[sample]).lerp(color.truncate(), color.w));
        } else {
            self.colors[sample] = packed(color.truncate());
            self.nearness[sample] = nearness;
        }
    }

    fn develop(self) -> Photo {
        let mut texels = Vec::with_capacity(Photo::WIDTH * Photo::HEIGHT);
        for band in self.colors.chunks(FILM_WIDTH * OVERSAMPLING) {
            for left in (0..FILM_WIDTH).step_by(OVERSAMPLING) {
                let square = band.chunks(FILM_WIDTH).flat_map(|row| &row[left..left + OVERSAMPLING]);
                let sum: Vec3 = square.map(|&color| unpacked(color)).sum();
                texels.push(packed(sum / (OVERSAMPLING * OVERSAMPLING) as f32));
            }
        }
        Photo { texels }
    }
}

fn share_of(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

fn packed(color: Vec3) -> [u8; 3] {
    let bytes = color * 255.0 + 0.5;
    [bytes.x as u8, bytes.y as u8, bytes.z as u8]
}

fn unpacked([red, green, blue]: [u8; 3]) -> Vec3 {
    vec3(share_of(red), share_of(green), share_of(blue))
}
