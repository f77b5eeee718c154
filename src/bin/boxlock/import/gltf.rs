//! glTF 2.0 files, as text or binary: the triangles of one scene, each where its node puts it.

use std::collections::BTreeSet;
use std::path::Path;

use boxlock::math::{DFrame3, DMat3, DVec3};
use gltf::Glb;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Node, Root};
use serde::Deserialize;

use super::Outcome;
use super::accessor::Accessor;
use super::buffers::Buffers;
use super::model::Model;

/// Extensions without which the geometry would be wrong. Any other concerns only how it looks.
const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

pub(super) fn read_binary(bytes: &[u8], folder: &Path, model: &mut Model) -> Outcome {
    // The crate subtracts its header from this length without looking.
    let length =
        bytes.get(8..).and_then(<[u8]>::first_chunk).map_or(0, |it| u32::from_le_bytes(*it));
    let Some(bytes) = bytes.get(..length as usize).filter(|_| length >= 12) else {
        let found = bytes.len();
        return Err(format!("is cut short or damaged: it has {found} bytes, and says {length}"));
    };
    let glb = Glb::from_slice(bytes).map_err(|error| format!("is not glTF 2.0: {error}"))?;
    read(&glb.json, glb.bin.as_deref(), folder, model)
}

fn parse(json: &[u8]) -> Outcome<Root> {
    #[derive(Deserialize)]
    struct Front {
        asset: gltf::json::Asset,
    }
    let damaged = |error| format!("is not valid glTF: {error}");
    let version = serde_json::from_slice::<Front>(json).map_err(damaged)?.asset.version;
    if !version.starts_with('2') {
        return Err(format!("is glTF {version:.20}, must be 2.0"));
    }
    let root: Root = serde_json::from_slice(json).map_err(damaged)?;
    let compression =
        root.extensions_required.iter().find(|it| COMPRESSIONS.contains(&it.as_str()));
    match compression.or(root.extensions_used.iter().find(|it| *it == INSTANCING)) {
        Some(name) => Err(format!("uses {name}, which cannot be read: export it without that")),
        None => Ok(root),
    }
}

/// The nodes at the top of the default scene, or of the first, or of a file that has none.
fn top_nodes(root: &Root) -> Outcome<Vec<usize>> {
    if root.scenes.is_empty() {
        let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
        let children: BTreeSet<_> = children.map(|child| child.value()).collect();
        return Ok((0..root.nodes.len()).filter(|node| !children.contains(node)).collect());
    }
    let index = root.scene.map_or(0, |scene| scene.value());
    let scene = root.scenes.get(index).ok_or_else(|| format!("there is no scene {index}"))?;
    Ok(scene.nodes.iter().map(|node| node.value()).collect())
}

/// Its `rotation` is any linear map, with the scale in it.
fn transform(node: &Node) -> DFrame3 {
    let vector = |xyz: [f32; 3]| DVec3::from(xyz.map(f64::from));
    if let Some(matrix) = node.matrix {
        let [x, y, z, origin] = [0, 4, 8, 12].map(|at| vector([0, 1, 2].map(|it| matrix[at + it])));
        return DFrame3::new(origin, DMat3::from_columns(x, y, z));
    }
    let turn = DMat3::from_quaternion(node.rotation.unwrap_or_default().0.map(f64::from));
    let DVec3 { x, y, z } = vector(node.scale.unwrap_or([1.0; 3]));
    let map = DMat3::from_columns(turn.x_axis * x, turn.y_axis * y, turn.z_axis * z);
    DFrame3::new(vector(node.translation.unwrap_or_default()), map)
}

pub(super) fn read(json: &[u8], chunk: Option<&[u8]>, folder: &Path, model: &mut Model) -> Outcome {
    let root = parse(json)?;
    let buffers = Buffers::new(&root, chunk, folder);
    let top = top_nodes(&root)?.into_iter().rev();
    let mut pending: Vec<_> = top.map(|index| (index, DFrame3::IDENTITY, false)).collect();
    let mut visited = BTreeSet::new();
    while let Some((index, outer, is_inside_wanted)) = pending.pop() {
        let node = root.nodes.get(index).ok_or_else(|| format!("there is no node {index}"))?;
        if !visited.insert(index) {
            return Err(format!("node {index} has two parents, or is its own ancestor"));
        }
        let frame = outer * transform(node);
        let is_wanted = is_inside_wanted || model.wants(node.name.as_deref());
        let children = node.children.iter().flatten().rev();
        pending.extend(children.map(|child| (child.value(), frame, is_wanted)));
        if let Some(mesh) = node.mesh.filter(|_| is_wanted) {
            // glTF places a skinned mesh by its joints, and not by its node.
            let frame = if node.skin.is_some() { DFrame3::IDENTITY } else { frame };
            let found = root.get(mesh).ok_or_else(|| format!("there is no mesh {mesh}"))?;
            (found.primitives.iter())
                .try_for_each(|primitive| add(&root, &buffers, primitive, frame, model))
                .map_err(|cause| format!("mesh {mesh}: {cause}"))?;
        }
    }
    Ok(())
}

fn add(
    root: &Root,
    buffers: &Buffers<'_>,
    primitive: &Primitive,
    frame: DFrame3,
    model: &mut Model,
) -> Outcome {
    let Checked::Valid(mode) = primitive.mode else { return Err("has an unknown `mode`".into()) };
    let has_faces = matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
    let places = primitive.attributes.get(&Checked::Valid(Semantic::Positions));
    let Some(places) = places.filter(|_| has_faces) else { return model.expect(0) };
    let places = Accessor::<3>::new(root, buffers, places.value())?;
    let indices = primitive.indices.map(|it| Accessor::<1>::new(root, buffers, it.value()));
    let indices = indices.transpose()?;
    let corner = |at: usize| {
        let (index, count) = (indices.as_ref().map_or(at as f64, |it| it.get(at)[0]), places.count);
        match (0.0..count as f64).contains(&index) {
            true => Ok(frame.point(places.get(index as usize))),
            false => Err(format!("a triangle names vertex {index}, but there are only {count}")),
        }
    };

    let corners = indices.as_ref().map_or(places.count, |indices| indices.count);
    let count = if mode == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) };
    model.expect(count)?;
    let DMat3 { x_axis, y_axis, z_axis } = frame.rotation;
    let is_mirrored = x_axis.cross(y_axis).dot(z_axis) < 0.0;
    (0..count).try_for_each(|n| {
        let [a, b, c] = match mode {
            Mode::Triangles => [3 * n, 3 * n + 1, 3 * n + 2],
            Mode::TriangleStrip => [n, n + 1 + n % 2, n + 2 - n % 2],
            _ => [0, n + 1, n + 2],
        };
        let [a, b, c] = [corner(a)?, corner(b)?, corner(c)?];
        model.add(if is_mirrored { [a, c, b] } else { [a, b, c] })
    })
}
