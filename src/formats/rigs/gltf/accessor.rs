//! Reading numbers from a glTF file's buffers. The gltf crate's own readers panic on a damaged file.

use gltf::json::accessor::{Accessor, ComponentType};
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;
use gltf::json::validation::USize64;
use gltf::json::{Index, Root};

pub(super) struct Buffers<'a> {
    pub root: &'a Root,
    pub bytes: Vec<Vec<u8>>,
}

impl Buffers<'_> {
    pub fn view(&self, view: Index<View>) -> Option<&[u8]> {
        let view = self.root.get(view)?;
        let start = usize::try_from(view.byte_offset.unwrap_or_default().0).ok()?;
        self.bytes.get(view.buffer.value())?.get(start..)?.get(..usize::try_from(view.byte_length.0).ok()?)
    }

    fn view_from(&self, view: Index<View>, offset: USize64) -> Option<&[u8]> {
        self.view(view)?.get(usize::try_from(offset.0).ok()?..)
    }

    pub fn count(&self, accessor: Index<Accessor>) -> Option<usize> {
        self.root.get(accessor)?.count.0.try_into().ok()
    }

    /// The first `N` numbers of each element, whatever their type. Those that it lacks are zero.
    pub fn read<const N: usize>(&self, index: Index<Accessor>) -> Option<Vec<[f32; N]>> {
        self.pick(index, 0..self.count(index)?)
    }

    /// The same, for only the elements at `places`.
    pub fn pick<const N: usize>(
        &self,
        index: Index<Accessor>,
        places: impl Iterator<Item = usize>,
    ) -> Option<Vec<[f32; N]>> {
        let accessor = self.root.get(index)?;
        let Valid(kind) = accessor.component_type else { return None };
        let Valid(shape) = accessor.type_ else { return None };
        let count = self.count(index)?;
        let length = kind.0.size() * shape.multiplicity();
        let element = |place: usize| {
            if place >= count {
                return None;
            }
            let bytes = self.element(accessor, place, length)?;
            let mut numbers = bytes.chunks(kind.0.size()).map(|bytes| number(bytes, kind.0, accessor.normalized));
            Some(std::array::from_fn(|_| numbers.next().unwrap_or_default()))
        };
        places.map(element).collect()
    }

    /// The bytes of one element, which are none where the accessor stores none.
    fn element(&self, accessor: &Accessor, place: usize, length: usize) -> Option<&[u8]> {
        // A sparse accessor lists, in rising order, the elements that it replaces.
        if let Some(sparse) = &accessor.sparse {
            let Valid(kind) = sparse.indices.component_type else { return None };
            let listed = self.view_from(sparse.indices.buffer_view, sparse.indices.byte_offset)?;
            let listed = listed.get(..usize::try_from(sparse.count.0).ok()?.checked_mul(kind.0.size())?)?;
            let order = |bytes: &[u8]| (number(bytes, kind.0, false) as usize).cmp(&place);
            let found = match kind.0.size() {
                1 => listed.as_chunks::<1>().0.binary_search_by(|bytes| order(bytes)),
                2 => listed.as_chunks::<2>().0.binary_search_by(|bytes| order(bytes)),
                _ => listed.as_chunks::<4>().0.binary_search_by(|bytes| order(bytes)),
            };
            if let Ok(found) = found {
                return self
                    .view_from(sparse.values.buffer_view, sparse.values.byte_offset)?
                    .chunks_exact(length)
                    .nth(found);
            }
        }
        let Some(view) = accessor.buffer_view else { return Some(&[]) };
        let stride = self.root.get(view)?.byte_stride.map_or(length, |stride| stride.0.max(length));
        self.view_from(view, accessor.byte_offset.unwrap_or_default())?.get(place.checked_mul(stride)?..)?.get(..length)
    }
}

fn number(bytes: &[u8], kind: ComponentType, normalized: bool) -> f32 {
    let scaled = |value: f32, full: f32| if normalized { value / full } else { value };
    match kind {
        ComponentType::I8 => scaled(f32::from(bytes[0] as i8), 127.0),
        ComponentType::U8 => scaled(f32::from(bytes[0]), 255.0),
        ComponentType::I16 => scaled(f32::from(i16::from_le_bytes([bytes[0], bytes[1]])), 32767.0),
        ComponentType::U16 => scaled(f32::from(u16::from_le_bytes([bytes[0], bytes[1]])), 65535.0),
        ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as f32,
        ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
    }
}
