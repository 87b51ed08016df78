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
        let (vertex_files, fragment_files): (&[&str], &[&str]) = match self {
            Self::Models { shading: Shading::Plain, .. } => (&[glsl!("plain.vert")], &[glsl!("plain.frag")]),
            Self::Models { .. } => (
                &[glsl!("light.glsl"), glsl!("joint.glsl"), glsl!("scene.vert")],
                &[glsl!("light.glsl"), glsl!("scene.frag")],
            ),
            Self::Shadows { .. } => (&[glsl!("joint.glsl"), glsl!("shadow.vert")], &[glsl!("shadow.frag")]),
            Self::Canvas => (&[glsl!("canvas.vert")], &[glsl!("canvas.frag")]),
            Self::Enlarger => (&[glsl!("canvas.vert")], &[glsl!("picture.frag")]),
        };
        let (vertex_header, fragment_header) = if embedded { (ES_VERTEX, ES_FRAGMENT) } else { (DESKTOP, DESKTOP) };
        ShaderText {
            vertex: self.assemble(vertex_header, vertex_files),
            fragment: self.assemble(fragment_header, fragment_files),
        }
    }

    /// One stage's source: the header, this shader's switches, and then the files.
    fn assemble(self, header: &str, files: &[&str]) -> String {
        let is_lit_by_pixel = matches!(self, Self::Models { shading: Shading::ByPixel, .. });
        let high = u8::from(is_lit_by_pixel);
        let skinned = if self.is_skinned() { "#define SKINNED" } else { "" };
        let body = files.join("\n");
        format!("{header}\n#define HIGH {high}\n{skinned}\n{body}")
    }

    pub fn is_skinned(self) -> bool {
        matches!(self, Self::Models { skinned: true, .. } | Self::Shadows { skinned: true })
    }
}
