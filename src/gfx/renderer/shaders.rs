//! Each program's source, put together from the files in `data/shaders`.

macro_rules! glsl {
    ($name:literal) => {
        include_str!(concat!("../../../data/shaders/", $name))
    };
}

/// How models are lit, from the cheapest to the finest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shading {
    /// For a GPU that can run neither of the others. The CPU does the posing.
    Plain,
    ByVertex,
    /// With the sun's shadows.
    ByPixel,
}

impl Shading {
    pub fn simpler(self) -> Option<Self> {
        match self {
            Self::ByPixel => Some(Self::ByVertex),
            Self::ByVertex => Some(Self::Plain),
            Self::Plain => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shader {
    Models {
        shading: Shading,
        skinned: bool,
    },
    Shadows {
        skinned: bool,
    },
    Canvas,
    /// Stretches a scene that was drawn small.
    Enlarger,
}

pub struct ShaderText {
    pub vertex: String,
    pub fragment: String,
}

impl Shader {
    /// In GLSL ES 1.00 if `embedded`, and otherwise in GLSL 1.20.
    pub fn source(self, embedded: bool) -> ShaderText {
        const ES_VERTEX: &str = "#version 100\n#define PRECISE highp";
        const ES_FRAGMENT: &str = "#version 100\nprecision mediump float;\n#ifdef GL_FRAGMENT_PRECISION_HIGH\n\
                                   #define PRECISE highp\n#else\n#define PRECISE mediump\n#endif";
        const DESKTOP: &str = "#version 120\n#define mediump\n#define PRECISE";
        let (vertex, fragment): (&[&str], &[&str]) = match self {
            Self::Models { shading: Shading::Plain, .. } => (&[glsl!("plain.vert")], &[glsl!("plain.frag")]),
            Self::Models { .. } => (
                &[glsl!("light.glsl"), glsl!("joint.glsl"), glsl!("scene.vert")],
                &[glsl!("light.glsl"), glsl!("scene.frag")],
            ),
            Self::Shadows { .. } => (&[glsl!("joint.glsl"), glsl!("shadow.vert")], &[glsl!("shadow.frag")]),
            Self::Canvas => (&[glsl!("canvas.vert")], &[glsl!("canvas.frag")]),
            Self::Enlarger => (&[glsl!("canvas.vert")], &[glsl!("picture.frag")]),
        };
        let high = u8::from(matches!(self, Self::Models { shading: Shading::ByPixel, .. }));
        let skinned = if self.is_skinned() { "#define SKINNED" } else { "" };
        let whole =
            |header: &str, files: &[&str]| format!("{header}\n#define HIGH {high}\n{skinned}\n{}", files.join("\n"));
        ShaderText {
            vertex: whole(if embedded { ES_VERTEX } else { DESKTOP }, vertex),
            fragment: whole(if embedded { ES_FRAGMENT } else { DESKTOP }, fragment),
        }
    }

    pub fn is_skinned(self) -> bool {
        matches!(self, Self::Models { skinned: true, .. } | Self::Shadows { skinned: true })
    }
}
