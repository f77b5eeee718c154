//! Wavefront OBJ files.

use boxlock::math::DVec3;
use tobj::{LoadError, LoadOptions};

use super::Outcome;
use super::model::Model;

/// Cutting a concave face into triangles can take time in the square of this.
const MAX_CORNERS: usize = 10_000;

/// The same lines with only what shapes need, so that no fault in a colour, a texture coordinate or
/// a material stops the import.
fn geometry_of(text: &str) -> String {
    let (mut kept, mut statement) = (String::new(), String::new());
    for line in text.lines().flat_map(|line| line.split('\r')).chain([""]) {
        let line = line.split('#').next().unwrap_or_default().trim();
        statement.extend([line.trim_end_matches('\\'), " "]);
        if !line.ends_with('\\') {
            let words: Vec<_> = statement.split_whitespace().collect();
            kept += &match words[..] {
                ["v", x, y, z, _, _, ..] => ["v", x, y, z].join(" "),
                ["v" | "f" | "o" | "g", ..] => words.join(" "),
                _ => String::new(),
            };
            statement.clear();
        }
        kept.push('\n');
    }
    kept
}

pub(super) fn read(text: &str, model: &mut Model) -> Outcome {
    let text = geometry_of(text);
    if !text.lines().any(|line| line.starts_with("v ")) {
        return Err("is not glTF, and has none of the `v` lines of an OBJ file".into());
    }
    let mut rest = text.as_bytes();
    let loaded = tobj::load_obj_buf(&mut rest, &LoadOptions::default(), |_| Ok(Default::default()));
    let (objects, _) = loaded.map_err(|error| {
        let (index, line) = text[..text.len() - rest.len()].lines().enumerate().last().unzip();
        let place = format!("line {}: `{:.80}`", index.unwrap_or(0) + 1, line.unwrap_or(""));
        match error {
            LoadError::FaceVertexOutOfBounds => {
                "a face names a vertex that the file does not have; they count from 1".into()
            }
            LoadError::PositionParseError => {
                format!("{place}: a vertex must be three numbers, as in `v 1.5 0 -2`")
            }
            LoadError::FaceParseError => {
                format!("{place}: a face must be whole numbers, as in `f 1 2 3`")
            }
            other => format!("{place}: {other}"),
        }
    })?;

    let mut corners = Vec::new();
    for tobj::Model { mesh, name } in objects {
        if !model.wants(Some(&name)) {
            continue;
        }
        let (places, _) = mesh.positions.as_chunks::<3>();
        let place = |&index: &u32| DVec3::from(places[index as usize].map(f64::from));
        let (mut indices, mut sizes) = (mesh.indices.iter(), mesh.face_arities.iter());
        while indices.len() > 0 {
            corners.clear();
            let size = sizes.next().map_or(3, |&size| size as usize);
            corners.extend(indices.by_ref().take(size).map(place));
            add_face(&corners, model)?;
        }
    }
    Ok(())
}

fn add_face(corners: &[DVec3], model: &mut Model) -> Outcome {
    let count = corners.len();
    if !(3..=MAX_CORNERS).contains(&count) {
        return Err(format!("a face has {count} corners, must have from 3 to {MAX_CORNERS}"));
    }
    model.expect(count - 2)?;
    let normal_of = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a);
    let fan = || (2..count).map(|index| [0, index - 1, index].map(|it| corners[it]));
    let normal = fan().map(normal_of).fold(DVec3::ZERO, |sum, part| sum + part);
    // A fan covers a face rightly unless one of its triangles faces the other way.
    if !fan().any(|triangle| normal_of(triangle).dot(normal) < 0.0) || !normal.is_finite() {
        return fan().try_for_each(|triangle| model.add(triangle));
    }
    let across = normal.cross(if normal.x.abs() > normal.y.abs() { DVec3::Y } else { DVec3::X });
    let axes = [across, normal.cross(across)].map(|axis| axis.normalized().unwrap_or_default());
    let flat = corners.iter().map(|&corner| axes.map(|axis| axis.dot(corner - corners[0])));
    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    indices.as_chunks::<3>().0.iter().try_for_each(|indices| {
        let [a, b, c] = indices.map(|index| corners[index as usize]);
        model.add(if normal_of([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] })
    })
}
