//! Cuts a concave model into convex parts, with parry's V-HACD.

use std::panic;

use boxlock::Vec3;
use clap::value_parser;
use parry3d::math::Vector;
use parry3d::transformation::vhacd::{VHACD, VHACDParameters};

use super::{Outcome, hull, positive};

/// The voxels in all triangles' bounds together, which the time follows.
const MAX_TESTS: f64 = 1e9;
/// The voxels that all triangles' areas cover, which the memory follows.
const MAX_COVERED: f64 = 1e7;

#[derive(clap::Args)]
#[command(next_help_heading = "With --as parts")]
pub(super) struct Settings {
    /// The most hulls to make, from 4 to 256
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = value_parser!(u32).range(4..=256))]
    max_parts: u32,
    /// Voxels along the model's longest side, from 8 to 256. A smaller hollow is filled in
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(8..=256))]
    resolution: u32,
    /// A part is cut again if its hull adds more than this share of the whole hull's volume
    #[arg(long, value_name = "SHARE", default_value_t = 0.01, value_parser = positive)]
    concavity: f64,
}

/// The corners of each part.
pub(super) fn decompose(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
    settings: &Settings,
) -> Outcome<Vec<Vec<Vec3>>> {
    // parry's tolerances suit a model of about this size, at the origin.
    let [low, high] = hull::bounds(vertices);
    let (middle, size) =
        (low.lerp(high, 0.5), (high - low).to_xyz().into_iter().fold(0.0, f32::max));
    let unit: Vec<Vec3> = vertices.iter().map(|&vertex| (vertex - middle) / size).collect();
    check_work(&unit, triangles, settings.resolution)?;
    let unit: Vec<Vector> = unit.iter().map(|vertex| vertex.to_xyz().into()).collect();

    let attempt = |resolution| {
        let parameters = VHACDParameters {
            resolution,
            concavity: settings.concavity as f32,
            // It halves the parts once more than this asks for.
            max_convex_hulls: 1 << (settings.max_parts.ilog2() - 1),
            ..Default::default()
        };
        let parts = VHACD::decompose(&parameters, &unit, triangles, true);
        parts.compute_exact_convex_hulls(&unit, triangles)
    };
    // parry panics where rounding defeats its hulls. Another grid rounds another way.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let hulls =
        (0..3).find_map(|more| panic::catch_unwind(|| attempt(settings.resolution + more)).ok());
    panic::set_hook(hook);

    let restore = |corner: Vector| Vec3::from(corner.to_array()) * size + middle;
    let hulls = hulls.into_iter().flatten().filter(|(corners, _)| !corners.is_empty());
    let parts: Vec<_> =
        hulls.map(|(corners, _)| corners.into_iter().map(restore).collect()).collect();
    if parts.is_empty() {
        return Err("cannot be cut into parts: try another --resolution, or `--as hull`".into());
    }
    Ok(parts)
}

fn check_work(vertices: &[Vec3], triangles: &[[u32; 3]], resolution: u32) -> Outcome {
    let (mut tests, mut covered) = (0.0, 0.0);
    for corners in triangles {
        let corners @ [a, b, c] = corners.map(|index| vertices[index as usize] * resolution as f32);
        let [low, high] = hull::bounds(&corners);
        tests += (high - low).to_xyz().iter().map(|side| f64::from(side + 2.0)).product::<f64>();
        covered += f64::from(0.5 * (b - a).cross(c - a).length() + low.distance(high));
    }
    if tests > MAX_TESTS || covered > MAX_COVERED {
        return Err("has too many large triangles to cut up: lower --resolution".into());
    }
    Ok(())
}
