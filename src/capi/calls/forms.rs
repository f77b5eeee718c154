//! Making forms.

use super::defaults::boxlock_default_shape;
use super::prelude::*;
use crate::capi::convert::{Flags, each};
use crate::capi::form::boxlock_form;
use crate::limits::{MAX_COMPOUND_CHILDREN, MAX_MESH_ELEMENTS};
use crate::model::check::Locate;
use crate::{Compound, D3, Dimension, Geometry, Material, Mesh, Shape, Subject};

/// The triangles of a mesh also share the vertices that are at exactly one place, so that bodies
/// slide smoothly over the seams of a mesh that was made to be drawn.
pub const BOXLOCK_FORM_WELDED: u32 = 0x1;

/// The material of the default shape.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_material() -> boxlock_material {
    boxlock_material { friction: Material::<D3>::default().friction, ..Default::default() }
}

fn finish<D: Dimension>(
    shape: Shape<D>,
    materials: In<boxlock_materials>,
) -> Outcome<boxlock_form> {
    let materials = materials.optional().unwrap_or_default();
    let shape = materials.apply_to(shape).map_err(|failure| failure.after("materials."))?;
    shape.check().of(Subject::Named("form"))?;
    Ok(shape.into())
}

/// Makes a form of any geometry, for sessions of dimension 2 or 3. `materials` may be NULL, and
/// `flags` are `BOXLOCK_FORM_*`. As in all calls that make one, `*form` is NULL after a failure.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_form_create(
    dimension: u32,
    geometry: In<boxlock_geometry>,
    materials: In<boxlock_materials>,
    flags: u32,
    form: Out<*mut boxlock_form>,
) -> boxlock_status {
    let make = || {
        let welded = Flags::up_to("flags", flags, BOXLOCK_FORM_WELDED)?.has(BOXLOCK_FORM_WELDED);
        in_dimension!(dimension, {
            let shape = geometry.read("geometry")?.shape::<D>();
            let mut shape = shape.map_err(|failure| failure.after("geometry."))?;
            if welded {
                shape.geometry = Geometry::Mesh(mesh(shape.geometry)?.welded());
            }
            finish(shape, materials)
        })
    };
    call(|| form.create(make))
}

fn mesh<D: Dimension>(geometry: Geometry<D>) -> Outcome<Mesh> {
    match geometry {
        Geometry::Mesh(mesh) => Ok(mesh),
        other => Err(Failure::invalid(format_args!(
            "kind is a {}, but only a mesh can be welded",
            other.name()
        ))),
    }
}

/// Makes a 3D form of a height field. `materials` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_form_create_height_field(
    height_field: In<boxlock_height_field>,
    materials: In<boxlock_materials>,
    form: Out<*mut boxlock_form>,
) -> boxlock_status {
    let make = || finish(Shape::<D3>::new(height_field.read("height_field")?.decode()?), materials);
    call(|| form.create(make))
}

/// Makes a 3D form in which balls, boxes, capsules, hulls, cylinders and meshes act as one shape of
/// a static body, with one material. A contact's `part` is the index of the child.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_form_create_compound(
    children: In<boxlock_geometry>,
    child_count: u32,
    form: Out<*mut boxlock_form>,
) -> boxlock_status {
    let make = || {
        // SAFETY: the count came with the pointer.
        let children = unsafe { children.items("children", child_count, MAX_COMPOUND_CHILDREN) }?;
        let children = each("children", children, |child| child.decode())?;
        finish(Shape::<D3>::new(Compound::new(children)), In::default())
    };
    call(|| form.create(make))
}

/// Makes one welded mesh of several, each at its pose, so that bodies slide smoothly over the
/// seams. The tiles must meet vertex to vertex, to within 1 mm. A tile that is a form keeps its
/// material indices, which then name the `extras` of `materials`. That may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_form_join_meshes(
    tiles: In<boxlock_geometry>,
    poses: In<boxlock_pose>,
    tile_count: u32,
    materials: In<boxlock_materials>,
    form: Out<*mut boxlock_form>,
) -> boxlock_status {
    let make = || {
        // SAFETY: the count came with the pointer.
        let tiles = unsafe { tiles.items("tiles", tile_count, MAX_MESH_ELEMENTS) }?;
        // SAFETY: the same.
        let poses = unsafe { poses.items("poses", tile_count, MAX_MESH_ELEMENTS) }?;
        let tiles = each("tiles", tiles, |tile| mesh(tile.decode::<D3>()?))?;
        let poses = each("poses", poses, boxlock_pose::decode)?;
        finish(Shape::<D3>::new(Mesh::joined(tiles.iter().zip(poses))?), materials)
    };
    call(|| form.create(make))
}

/// The default shape, with a form as its geometry. The form must live through each call that is
/// given that geometry, and need not live longer.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_form_shape(form: In<boxlock_form>) -> boxlock_shape {
    boxlock_shape { geometry: form.geometry(), ..boxlock_default_shape() }
}

/// Frees a form. NULL is allowed. The shapes that were made of it stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_form_destroy(form: Out<boxlock_form>) {
    // SAFETY: the header says that this call overlaps and precedes no other on the handle.
    unsafe { form.destroy() }
}
