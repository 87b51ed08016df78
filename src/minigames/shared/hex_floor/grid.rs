//! Where the tiles are.

use crate::minigames::prelude::*;

pub const TILE_RADIUS: f32 = 1.05;
/// Between neighbours' middles.
pub const TILE_PITCH: f32 = TILE_RADIUS * 1.732_050_8;
pub(super) const HALF_THICKNESS: f32 = 0.22;
/// How far apart rows are, in pitches: the sine of 60°.
const ROW_SPACING: f32 = 0.866_025_4;
/// A floor loses a ring for each of these head counts that the field is under.
const SMALL_FIELDS: [usize; 2] = [4, 8];
/// It gets another for each so many beans past a small party.
const SMALL_PARTY: usize = 8;
const BEANS_PER_EXTRA_RING: usize = 10;

/// A place on the grid, in steps along x and along the diagonal that leans toward it.
#[derive(Clone, Copy)]
struct Cell {
    across: i32,
    up: i32,
}

impl Cell {
    /// From the middle of the floor, in pitches.
    fn offset(self) -> Vec2 {
        let up = self.up as f32;
        vec2(self.across as f32 + up / 2.0, up * ROW_SPACING)
    }
}

const NEIGHBOURS: [Cell; 6] = [
    Cell { across: 1, up: 0 },
    Cell { across: 0, up: 1 },
    Cell { across: -1, up: 1 },
    Cell { across: -1, up: 0 },
    Cell { across: 0, up: -1 },
    Cell { across: 1, up: -1 },
];

/// Tiles are numbered from the middle outwards, ring by ring.
pub struct HexFloor {
    pub rings: usize,
    pub centres: Vec<Vec2>,
    cells: Vec<Cell>,
    /// The tile at each cell, row by row.
    lookup: Vec<Option<usize>>,
}

pub const fn tiles_within(rings: usize) -> usize {
    3 * rings * (rings + 1) + 1
}

/// How many rings a field of beans gets, given how many the usual twelve do.
pub fn rings_for(usual_rings: usize, beans: usize) -> usize {
    let fewer = SMALL_FIELDS.iter().filter(|&&count| beans < count).count();
    let more = beans.saturating_sub(SMALL_PARTY) / BEANS_PER_EXTRA_RING;
    usual_rings + more - fewer
}

impl HexFloor {
    pub fn new(rings: usize) -> Self {
        let span = 2 * rings + 1;
        let mut floor = Self { rings, centres: Vec::new(), cells: Vec::new(), lookup: vec![None; span * span] };
        floor.add_tile(Cell { across: 0, up: 0 });
        for ring in 1..=rings as i32 {
            // Each side of a ring starts at a corner and runs toward the next.
            for side in 0..6 {
                let corner = NEIGHBOURS[side];
                let along = NEIGHBOURS[(side + 2) % 6];
                for step in 0..ring {
                    let across = corner.across * ring + along.across * step;
                    let up = corner.up * ring + along.up * step;
                    floor.add_tile(Cell { across, up });
                }
            }
        }
        floor
    }

    fn add_tile(&mut self, cell: Cell) {
        let index = self.lookup_index(cell).expect("every ring is in the table");
        self.lookup[index] = Some(self.centres.len());
        self.cells.push(cell);
        self.centres.push(cell.offset() * TILE_PITCH);
    }

    fn lookup_index(&self, Cell { across, up }: Cell) -> Option<usize> {
        let rings = self.rings as i32;
        if across.abs() > rings || up.abs() > rings {
            return None;
        }
        let span = 2 * rings + 1;
        Some(((up + rings) * span + across + rings) as usize)
    }

    pub fn tile_at(&self, spot: Vec2) -> Option<usize> {
        let up = spot.y / (TILE_PITCH * ROW_SPACING);
        let across = spot.x / TILE_PITCH - up / 2.0;
        // Of the three axes, which sum to zero, the one that rounds worst is made from the other two.
        let exact = vec3(across, up, -across - up);
        let mut whole = exact.round();
        let worst = (exact - whole).abs().max_position();
        whole[worst] -= whole.element_sum();
        let index = self.lookup_index(Cell { across: whole.x as i32, up: whole.y as i32 })?;
        self.lookup[index]
    }

    pub fn ring_of(tile: usize) -> usize {
        let mut ring = 0;
        while tile >= tiles_within(ring) {
            ring += 1;
        }
        ring
    }

    /// Which of the six sides of its ring a tile is on. The middle tile counts as on the first.
    pub fn side_of(tile: usize) -> usize {
        let ring = Self::ring_of(tile);
        let Some(inner_ring) = ring.checked_sub(1) else { return 0 };
        (tile - tiles_within(inner_ring)) / ring
    }

    pub fn is_corner(tile: usize) -> bool {
        let ring = Self::ring_of(tile);
        ring > 0 && (tile - tiles_within(ring - 1)).is_multiple_of(ring)
    }

    /// The way from a tile to the next of its ring.
    pub fn way_round(tile: usize) -> Vec2 {
        NEIGHBOURS[(Self::side_of(tile) + 2) % 6].offset()
    }

    /// Whether a tile is one of an even sprinkling of one in seven, which takes in the middle.
    pub fn is_polka_dot(&self, tile: usize) -> bool {
        let Cell { across, up } = self.cells[tile];
        (across + 3 * up) % 7 == 0
    }

    /// Adds its tiles with their tops at a height, and returns the first.
    pub fn lay(&self, level: &mut Level, height: f32, surface_of: impl Fn(usize) -> Surface) -> PartId {
        let shape = Shape::Hexagon { radius: TILE_RADIUS, half_height: HALF_THICKNESS };
        let first = level.parts.len();
        for (tile, &centre) in self.centres.iter().enumerate() {
            let part = Part::new(shape, lift(centre, height - HALF_THICKNESS));
            level.add(part.role(Role::Removable).surfaced(surface_of(tile)));
        }
        first
    }
}
