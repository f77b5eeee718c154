//! The numbers of a glTF accessor. The `gltf` crate's own readers panic on a damaged file.

use gltf::json::accessor::{ComponentType, Type};
use gltf::json::buffer::View;
use gltf::json::validation::{Checked, USize64};
use gltf::json::{Index, Root};

use super::Outcome;
use super::buffers::Buffers;

/// Items in a buffer view, all of which are known to lie inside it.
struct Items<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
}

impl Items<'_> {
    fn number(&self, item: usize, component: usize) -> f64 {
        let size = self.component.size();
        let mut bytes = [0; 4];
        bytes[..size].copy_from_slice(&self.bytes[item * self.stride + component * size..][..size]);
        let bits = u32::from_le_bytes(bytes);
        match self.component {
            ComponentType::I8 => (bits as i8).into(),
            ComponentType::I16 => (bits as i16).into(),
            ComponentType::F32 => f32::from_bits(bits).into(),
            _ => bits.into(),
        }
    }
}

/// A list of items, each of `N` numbers.
pub(super) struct Accessor<'a, const N: usize> {
    pub(super) count: usize,
    /// `None` is all zeros.
    base: Option<Items<'a>>,
    /// How many items are replaced, which they are in rising order, and their values.
    sparse: Option<(usize, Items<'a>, Items<'a>)>,
    /// The number that stands for 1, if they are normalised.
    unit: Option<f64>,
}

fn size(number: USize64) -> usize {
    number.0.try_into().unwrap_or(usize::MAX)
}

fn valid<T: Copy>(value: &Checked<T>) -> Outcome<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err("has an unknown `type` or `componentType`".into()),
    }
}

impl<'a, const N: usize> Accessor<'a, N> {
    pub(super) fn new(root: &Root, buffers: &'a Buffers<'_>, index: usize) -> Outcome<Self> {
        let json = root.accessors.get(index).ok_or(format!("there is no accessor {index}"))?;
        Self::open(root, buffers, json).map_err(|cause| format!("accessor {index}: {cause}"))
    }

    fn open(root: &Root, buffers: &'a Buffers<'_>, json: &gltf::json::Accessor) -> Outcome<Self> {
        let items = |view: Index<View>, offset, count: usize, component: ComponentType, width| {
            let view = root.get(view).ok_or_else(|| format!("there is no buffer view {view}"))?;
            let (buffer, item) = (buffers.get(view.buffer.value())?, width * component.size());
            let stride = view.byte_stride.map_or(item, |stride| stride.0.max(item));
            let span = count.saturating_sub(1).saturating_mul(stride).saturating_add(item);
            let bytes = (buffer.get(view.byte_offset.map_or(0, size)..))
                .and_then(|rest| rest.get(..size(view.byte_length))?.get(offset..)?.get(..span))
                .ok_or("reaches past the end of its data: the file is cut short or damaged")?;
            Outcome::Ok(Items { bytes, stride, component })
        };
        let (component, count) = (valid(&json.component_type)?.0, size(json.count));
        if valid(&json.type_)? != if N == 1 { Type::Scalar } else { Type::Vec3 } {
            return Err(format!("must be of type {}", if N == 1 { "SCALAR" } else { "VEC3" }));
        }
        let offset = json.byte_offset.map_or(0, size);
        let base = json.buffer_view.map(|view| items(view, offset, count, component, N));
        let sparse = json.sparse.as_ref().map(|sparse| {
            let (count, which, values) = (size(sparse.count), &sparse.indices, &sparse.values);
            let index = valid(&which.component_type)?.0;
            let which = items(which.buffer_view, size(which.byte_offset), count, index, 1)?;
            let values = items(values.buffer_view, size(values.byte_offset), count, component, N)?;
            Outcome::Ok((count, which, values))
        });
        let unit = match component {
            ComponentType::I8 => 127.0,
            ComponentType::U8 => 255.0,
            ComponentType::I16 => 32767.0,
            _ => 65535.0,
        };
        let unit = (json.normalized && component.size() < 4).then_some(unit);
        Ok(Self { count, base: base.transpose()?, sparse: sparse.transpose()?, unit })
    }

    /// `index` must be below the count.
    pub(super) fn get(&self, index: usize) -> [f64; N] {
        let source = self.replacement(index).or(self.base.as_ref().map(|base| (base, index)));
        std::array::from_fn(|component| {
            let number = source.map_or(0.0, |(items, item)| items.number(item, component));
            self.unit.map_or(number, |unit| (number / unit).max(-1.0))
        })
    }

    fn replacement(&self, index: usize) -> Option<(&Items<'a>, usize)> {
        let (count, which, values) = self.sparse.as_ref()?;
        let (mut low, mut high) = (0, *count);
        while low < high {
            let middle = low.midpoint(high);
            match (which.number(middle, 0) as usize).cmp(&index) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some((values, middle)),
            }
        }
        None
    }
}
