//! The benchmark's findings, as a table or as JSON.

use super::workload::Cost;
use nanoserde::SerJson;
use std::fmt::{self, Display};

/// What a frame has at 60 a second.
const FRAME_MS: f32 = 1000.0 / 60.0;

#[derive(SerJson)]
struct Spread {
    mean: f32,
    p99: f32,
    worst: f32,
}

impl Spread {
    fn of(values: impl Iterator<Item = f32>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f32::total_cmp);
        let at =
            |share: f32| values.get((values.len().saturating_sub(1) as f32 * share) as usize).copied().unwrap_or(0.0);
        Self { mean: values.iter().sum::<f32>() / values.len().max(1) as f32, p99: at(0.99), worst: at(1.0) }
    }
}

impl Display for Spread {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:6.2} {:5.2} {:5.1}", self.mean, self.p99, self.worst)
    }
}

#[derive(SerJson)]
pub struct Row {
    scene: String,
    tick_ms: Spread,
    /// Drawing and sound, on the CPU.
    frame_ms: Spread,
    /// A tick, a frame, and the wait for the GPU.
    whole_ms: Spread,
    draw_calls: f32,
    triangles: f32,
    /// In a tick and its frame.
    own_allocations: f32,
    library_allocations: f32,
    heap_mb: f32,
    build_ms: f32,
}

impl Row {
    pub fn of(scene: &str, built: Cost, costs: &[Cost]) -> Self {
        let drawn = || costs.iter().filter_map(|cost| Some((cost, cost.frame?)));
        Self {
            scene: scene.into(),
            tick_ms: Spread::of(costs.iter().map(|cost| cost.tick_ms)),
            frame_ms: Spread::of(drawn().map(|(cost, frame)| cost.sound_ms + frame.own_ms)),
            whole_ms: Spread::of(drawn().map(|(cost, frame)| cost.tick_ms + cost.sound_ms + frame.whole_ms)),
            draw_calls: Spread::of(drawn().map(|(_, frame)| frame.calls as f32)).mean,
            triangles: Spread::of(drawn().map(|(_, frame)| frame.triangles as f32)).mean,
            own_allocations: Spread::of(drawn().map(|(cost, _)| cost.own_allocations as f32)).mean,
            library_allocations: Spread::of(drawn().map(|(cost, _)| cost.library_allocations as f32)).mean,
            heap_mb: Spread::of(costs.iter().map(|cost| cost.heap_bytes as f32 / 1e6)).worst,
            build_ms: built.tick_ms + built.frame.unwrap_or_default().own_ms,
        }
    }
}

/// What the scenes were timed on, and with.
pub struct Conditions {
    pub gpu: Option<String>,
    pub size: [u32; 2],
    pub players: usize,
    pub beans: usize,
}

#[derive(SerJson)]
pub struct Sheet {
    /// None with `--headless`.
    gpu: Option<String>,
    size: Vec<u32>,
    players: usize,
    beans: usize,
    launch_ms: f32,
    save_10000_profiles_ms: f32,
    scenes: Vec<Row>,
    holds_60_fps: bool,
    verdict: String,
}

impl Sheet {
    pub fn new(
        Conditions { gpu, size, players, beans }: Conditions,
        launch_ms: f32,
        save_ms: f32,
        scenes: Vec<Row>,
    ) -> Self {
        let slowest =
            scenes.iter().max_by(|a, b| a.whole_ms.mean.total_cmp(&b.whole_ms.mean)).expect("the menu is always there");
        let whole = slowest.whole_ms.mean;
        let own = slowest.tick_ms.mean + slowest.frame_ms.mean;
        let pace =
            format!("The slowest scene, {}, takes {whole:.1} ms of the {FRAME_MS:.1} that a frame has", slowest.scene);
        let verdict = match whole {
            ..=FRAME_MS if gpu.is_none() => {
                format!("This CPU is fast enough for 60 fps; the GPU was not tried. {pace}.")
            }
            ..=FRAME_MS => format!("This device holds 60 fps. {pace}."),
            _ if own <= FRAME_MS => format!(
                "This device manages about {:.0} fps. {pace}, mostly on the GPU. Pick low quality, which in play also lowers its resolution to keep up.",
                1000.0 / whole
            ),
            _ => format!(
                "This device manages about {:.0} fps. {pace}, mostly on the CPU. Try low quality, fewer CPU beans or a frame cap of 30.",
                1000.0 / whole
            ),
        };
        Self {
            gpu,
            size: size.into(),
            players,
            beans,
            launch_ms,
            save_10000_profiles_ms: save_ms,
            scenes,
            holds_60_fps: whole <= FRAME_MS,
            verdict,
        }
    }

    pub fn to_json(&self) -> String {
        self.serialize_json() + "\n"
    }
}

impl Display for Sheet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { gpu, size, players, beans, launch_ms, save_10000_profiles_ms: save_ms, scenes, verdict, .. } = self;
        writeln!(
            out,
            "{}, {}x{}, {players} of {beans} beans on screen\n",
            gpu.as_deref().unwrap_or("No GPU"),
            size[0],
            size[1]
        )?;
        writeln!(
            out,
            "                    tick, ms           frame, ms     with GPU   draw  trian-  allocations   heap  build"
        )?;
        writeln!(
            out,
            "                mean   99% worst    mean   99% worst  mean, ms  calls    gles   own   libs     MB     ms"
        )?;
        for row in scenes {
            write!(out, "{:<14}{}  {}  {:8.2}", row.scene, row.tick_ms, row.frame_ms, row.whole_ms.mean)?;
            write!(
                out,
                " {:6.0} {:7.0} {:5.1} {:6.1}",
                row.draw_calls, row.triangles, row.own_allocations, row.library_allocations
            )?;
            writeln!(out, " {:6.1} {:6.1}", row.heap_mb, row.build_ms)?;
        }
        writeln!(
            out,
            "\nLaunch to the first frame: {launch_ms:.0} ms. Saving 10,000 profiles: {save_ms:.0} ms.\n\n{verdict}"
        )
    }
}
