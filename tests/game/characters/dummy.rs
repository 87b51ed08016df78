//! Small rigs, written out as glTF, GLB and FBX.

use beanfeast::phys::math::{FRAC_PI_2, Mat4, Quat, Vec3, vec3};

/// The trunk from the hips up, then an arm and a leg from the body out. `#` is a side's letter and `*` its word.
pub const SCHEMES: [&str; 7] = [
    "mixamorig:Hips mixamorig:Spine2 mixamorig:Neck mixamorig:Head mixamorig:*Shoulder mixamorig:*Arm mixamorig:*ForeArm \
     mixamorig:*Hand mixamorig:*UpLeg mixamorig:*Leg mixamorig:*Foot",
    "pelvis spine_03 neck_01 head clavicle_# upperarm_# lowerarm_# hand_# thigh_# calf_# foot_#",
    "Hips Spine_03 Neck Head Clavicle_# Shoulder_# Elbow_# Hand_# UpperLeg_# LowerLeg_# Ankle_#",
    "DEF-spine DEF-spine.003 DEF-spine.004 DEF-spine.006 DEF-shoulder.# DEF-upper_arm.# DEF-forearm.# DEF-hand.# \
     DEF-thigh.# DEF-shin.# DEF-foot.#",
    "hips chest neck head shoulder.# upperarm.# lowerarm.# wrist.# upperleg.# lowerleg.# foot.#",
    "Bip01_Pelvis Bip01_Spine Bip01_Neck Bip01_Head Bip01_#_Clavicle Bip01_#_UpperArm Bip01_#_Forearm Bip01_#_Hand \
     Bip01_#_Thigh Bip01_#_Calf Bip01_#_Foot",
    "b1 b2 b3 b4 b5 b6 b7 b8 b9 b10 b11",
];
/// Bone `n` has vertices `4n` to `4n + 3`.
pub const HEAD: usize = 3;
pub const LEFT_ARM: usize = 5;
pub const LEFT_HAND: usize = 7;
pub const RIGHT_HAND: usize = 14;
const CORNERS: [Vec3; 4] = [vec3(0.05, -0.1, 0.0), vec3(-0.05, -0.1, 0.0), vec3(0.0, -0.1, 0.1), vec3(0.0, 0.1, 0.0)];
const FACES: [[usize; 3]; 4] = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]];
/// glTF's component types.
pub const SHORT: u32 = 5123;
pub const FLOAT: u32 = 5126;

#[derive(Clone, Copy)]
pub struct Dummy {
    pub scheme: usize,
    /// From metres with y up to the file's own space.
    pub unit: f32,
    pub turn: Quat,
    /// How far below level the arms rest.
    pub droop: f32,
    pub has_mesh: bool,
    /// The name of an animation that holds the left arm a quarter turn above its rest.
    pub take: Option<&'static str>,
}

pub const PLAIN: Dummy = Dummy { scheme: 0, unit: 1.0, turn: Quat::IDENTITY, droop: 0.0, has_mesh: true, take: None };

struct Bone {
    name: String,
    parent: Option<usize>,
    at: Vec3,
    from_parent: Vec3,
}

pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

pub fn data_address(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let encode = |bytes: &[u8]| {
        let bits = (0..3).fold(0, |bits, index| bits << 8 | usize::from(bytes.get(index).copied().unwrap_or(0)));
        [0, 1, 2, 3].map(|digit| if digit > bytes.len() { '=' } else { DIGITS[bits >> (18 - 6 * digit) & 63].into() })
    };
    format!("data:application/octet-stream;base64,{}", bytes.chunks(3).flat_map(encode).collect::<String>())
}

impl Dummy {
    fn bones(&self) -> Vec<Bone> {
        let names: Vec<_> = SCHEMES[self.scheme].split_whitespace().collect();
        let mut bones: Vec<Bone> = Vec::new();
        let mut add = |name: String, parent: Option<usize>, at: Vec3| {
            let at = self.turn * at * self.unit;
            let from_parent = at - parent.map_or(Vec3::ZERO, |parent| bones[parent].at);
            bones.push(Bone { name, parent, at, from_parent });
        };
        for (index, height) in [1.0, 1.3, 1.5, 1.7].into_iter().enumerate() {
            add(names[index].into(), index.checked_sub(1), Vec3::Y * height);
        }
        for (first, side, letter, word) in [(4, 1.0, "L", "Left"), (11, -1.0, "R", "Right")] {
            let arm = |along: f32| vec3(0.2, 1.4, 0.0) + Quat::from_rotation_z(-self.droop) * Vec3::X * along;
            let leg = |height: f32| vec3(0.1, height, 0.0);
            let places = [vec3(0.05, 1.4, 0.0), arm(0.0), arm(0.3), arm(0.6), leg(0.95), leg(0.5), leg(0.1)];
            let parents = [1, first, first + 1, first + 2, 0, first + 4, first + 5];
            for ((name, at), parent) in names[4..].iter().zip(places).zip(parents) {
                add(name.replace('#', letter).replace('*', word), Some(parent), at * vec3(side, 1.0, 1.0));
            }
        }
        bones
    }

    pub fn joints(&self) -> Vec<Vec3> {
        self.bones().iter().map(|bone| bone.at).collect()
    }

    pub fn vertices(&self) -> Vec<f32> {
        let corners = |bone: Bone| CORNERS.map(|corner| (bone.at + self.turn * corner * self.unit).to_array());
        self.bones().into_iter().flat_map(corners).flatten().collect()
    }

    fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        (0..self.bones().len()).flat_map(|bone| FACES.map(|face| face.map(|corner| 4 * bone + corner)))
    }

    /// The buffer, and the JSON of its accessors.
    fn accessors(&self) -> (Vec<u8>, Vec<String>) {
        let bones = self.bones();
        let mut buffer = Vec::new();
        let mut accessors = Vec::new();
        let mut add = |shape: &str, width: usize, kind: u32, numbers: Vec<f32>| {
            let start = buffer.len();
            let count = numbers.len() / width;
            accessors.push(format!(
                r#"{{"bufferView":0,"byteOffset":{start},"count":{count},"type":"{shape}","componentType":{kind}}}"#
            ));
            for number in numbers {
                match kind {
                    SHORT => buffer.extend((number as u16).to_le_bytes()),
                    _ => buffer.extend(number.to_le_bytes()),
                }
            }
        };
        let count = 4 * bones.len();
        let raised = Quat::from_axis_angle(self.turn * Vec3::Z, FRAC_PI_2).to_array();
        let joints = (0..count).flat_map(|vertex| [(vertex / 4) as f32, 0.0, 0.0, 0.0]).collect();
        let weights = [1.0, 0.0, 0.0, 0.0].repeat(count);
        let indices = self.triangles().flatten().map(|index| index as f32).collect();
        let inverse_binds = bones.iter().flat_map(|bone| Mat4::from_translation(-bone.at).to_cols_array()).collect();
        let key_times = vec![0.0, 1.0];
        add("VEC3", 3, FLOAT, self.vertices());
        add("VEC4", 4, SHORT, joints);
        add("VEC4", 4, FLOAT, weights);
        add("SCALAR", 1, SHORT, indices);
        add("MAT4", 16, FLOAT, inverse_binds);
        add("SCALAR", 1, FLOAT, key_times);
        add("VEC4", 4, FLOAT, raised.repeat(2));
        (buffer, accessors)
    }

    /// The document and its buffer. `uri` and `image` are JSON members, or empty.
    pub fn gltf(&self, uri: &str, image: &str) -> (String, Vec<u8>) {
        let bones = self.bones();
        let (buffer, accessors) = self.accessors();

        let node = |(index, bone): (usize, &Bone)| {
            let children = list((0..bones.len()).filter(|&child| bones[child].parent == Some(index)));
            format!(
                r#"{{"name":"{}","translation":[{}],"children":[{children}]}}"#,
                bone.name,
                list(bone.from_parent.to_array())
            )
        };
        let nodes =
            list(bones.iter().enumerate().map(node).chain(self.has_mesh.then(|| r#"{"mesh":0,"skin":0}"#.into())));
        let take = |name| {
            format!(
                r#"{{"name":"{name}","samplers":[{{"input":5,"output":6}}],"channels":[{{"sampler":0,"target":{{"node":{LEFT_ARM},"path":"rotation"}}}}]}}"#
            )
        };
        let texture = if image.is_empty() { "" } else { r#","baseColorTexture":{"index":0}"# };
        let length = buffer.len();
        let joints = list(0..bones.len());
        let accessors = list(accessors);
        let takes = list(self.take.map(take));
        let document = format!(
            r#"{{"asset":{{"version":"2.0"}},"nodes":[{nodes}],"accessors":[{accessors}],"animations":[{takes}],
            "buffers":[{{{uri}"byteLength":{length}}}],"bufferViews":[{{"buffer":0,"byteLength":{length}}}],
            "skins":[{{"joints":[{joints}],"inverseBindMatrices":4}}],"images":[{{{image}}}],"textures":[{{"source":0}}],
            "materials":[{{"pbrMetallicRoughness":{{"baseColorFactor":[1,0.25,1,1]{texture}}}}}],
            "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}},"indices":3,"material":0}}]}}]}}"#
        );
        (document, buffer)
    }

    /// A document with its buffer in a `data:` address.
    pub fn embedded(&self, image: &str) -> String {
        let (document, _) = self.gltf(&format!(r#""uri":"{}","#, data_address(&self.buffer())), image);
        document
    }

    pub fn buffer(&self) -> Vec<u8> {
        let (buffer, _) = self.accessors();
        buffer
    }

    pub fn glb(&self) -> Vec<u8> {
        let (document, buffer) = self.gltf("", "");
        let document = format!("{document:0$}", document.len().next_multiple_of(4));
        let length = |length: usize| (length as u32).to_le_bytes();
        let total = length(28 + document.len() + buffer.len());
        let header: [&[u8]; 5] = [b"glTF", &length(2), &total, &length(document.len()), b"JSON"];
        [&header.concat(), document.as_bytes(), &length(buffer.len()), b"BIN\0", &buffer].concat()
    }

    /// In the text form, with a layout for a picture and no picture.
    pub fn fbx(&self) -> String {
        let array =
            |name: &str, numbers: String| format!("{name}: *{} {{\na: {numbers}\n}}\n", numbers.split(',').count());
        let corners = self.triangles().flat_map(|[a, b, c]| [a as i32, b as i32, !(c as i32)]);
        let mut objects = format!(
            "Geometry: 1, \"Geometry::\", \"Mesh\" {{\n{}{}LayerElementUV: 0 {{\nMappingInformationType: \"AllSame\"\n\
             ReferenceInformationType: \"Direct\"\n{}}}\n}}\nModel: 2, \"Model::body\", \"Mesh\" {{\n}}\n\
             Deformer: 3, \"Deformer::\", \"Skin\" {{\n}}\n",
            array("Vertices", list(self.vertices())),
            array("PolygonVertexIndex", list(corners)),
            array("UV", "0.5,0.5".into()),
        );
        let mut links = vec![(1, 2), (2, 0), (3, 1)];
        for (index, bone) in self.bones().iter().enumerate() {
            let model = 100 + index;
            let cluster = 200 + index;
            let shift = |name, by: Vec3| array(name, list(Mat4::from_translation(by).to_cols_array()));
            objects += &format!(
                "Model: {model}, \"Model::{}\", \"LimbNode\" {{\nProperties70: {{\n\
                 P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\", {}\n}}\n}}\n\
                 Deformer: {cluster}, \"SubDeformer::\", \"Cluster\" {{\n{}{}{}{}}}\n",
                bone.name,
                list(bone.from_parent.to_array()),
                array("Indexes", list(4 * index..4 * index + 4)),
                array("Weights", list([1; 4])),
                shift("Transform", -bone.at),
                shift("TransformLink", bone.at),
            );
            links.extend([(model, bone.parent.map_or(0, |parent| 100 + parent)), (cluster, 3), (model, cluster)]);
        }
        let links: Vec<_> = links.iter().map(|(from, to)| format!("C: \"OO\", {from}, {to}\n")).collect();
        format!(
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nObjects: {{\n{objects}}}\nConnections: {{\n{}}}\n",
            links.concat()
        )
    }
}
