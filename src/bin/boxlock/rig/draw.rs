//! A posed rig as SVG: one view of a planar rig, three of a spatial one, all to one scale.

use std::fmt::{self, Display};

use boxlock::math::{DFrame3, DMat3, DVec2, DVec3};
use boxlock::rig::{Bone, Capsule, Segment};

use super::{Posed, summary};
use crate::failure::Failure;

/// In pixels: the border around a view, and the bands above and below the views.
const PADDING: f64 = 36.0;
const HEADER: f64 = 56.0;
const FOOTER: f64 = 52.0;

const STYLE: &str = "text{font:12px sans-serif;fill:#334155}.title{font-size:17px;font-weight:600}\
.index{font-size:11px;text-anchor:middle;paint-order:stroke;stroke:#fff;stroke-width:3px}\
path,circle,rect{fill:none;stroke-linecap:round;stroke-linejoin:round}\
.paper{fill:#fff}.view{stroke:#e2e8f0}.scale{stroke:#334155}.box{stroke:#94a3b8}\
.limits{fill:#16a34a;fill-opacity:.15;stroke:#16a34a;stroke-opacity:.6}\
.offset{stroke:#64748b;stroke-dasharray:2 4}.bone{stroke:#1d4ed8;stroke-width:3}\
.outside{stroke:#dc2626;stroke-width:3}.joint{fill:#fff;stroke:#0f172a;stroke-width:1.5}";

/// A caption, and the world directions that point right and up on the page.
type View = (&'static str, DVec3, DVec3);

const VIEWS: [View; 3] = [
    ("x right, y up", DVec3::X, DVec3::Y),
    ("z right, y up", DVec3::Z, DVec3::Y),
    ("x right, z down", DVec3::X, DVec3::new(0.0, 0.0, -1.0)),
];

/// A line through points of the world.
struct Stroke {
    class: &'static str,
    points: Vec<DVec3>,
}

struct Drawing<'a> {
    posed: &'a Posed,
    views: &'static [View],
    /// Back to front.
    strokes: Vec<Stroke>,
    radius: f64,
    center: DVec3,
    /// Pixels per unit of length.
    scale: f64,
    /// The side of one view, in pixels.
    side: f64,
}

pub(super) fn svg(posed: &Posed, radius: Option<f64>) -> Result<String, Failure> {
    let bones = posed.rig.bones();
    let mean: f64 = bones.iter().map(|bone| bone.length.abs() / bones.len() as f64).sum();
    let mean = if mean > 0.0 { mean } else { 1.0 };
    // To two digits, since the drawing states it.
    let radius = radius.unwrap_or_else(|| format!("{:.1e}", mean / 10.0).parse().unwrap_or(0.0));

    let planar = posed.rig.is_planar();
    let (mut boxes, mut sectors, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (bone, [base, tip])) in bones.iter().zip(posed.ends()).enumerate() {
        let frame = &posed.frames[index];
        let outline =
            if planar { planar_box(base, tip, radius)? } else { spatial_box(bone, frame, radius) };
        boxes.push(Stroke { class: "box", points: outline });
        let parent = bone.parent.map_or(DFrame3::IDENTITY, |parent| posed.frames[parent]);
        let reach = 0.4 * bone.length.abs().clamp(mean / 2.0, mean);
        let points = sector(bone, &DFrame3::new(base, parent.rotation), reach);
        sectors.push(Stroke { class: "limits", points });
        if bone.parent.is_some() {
            lines.push(Stroke { class: "offset", points: vec![parent.position, base] });
        }
        let class = if posed.fits(index) { "bone" } else { "outside" };
        lines.push(Stroke { class, points: vec![base, tip] });
    }
    lines.sort_by_key(|line| line.class != "offset");
    let strokes: Vec<Stroke> = [sectors, boxes, lines].into_iter().flatten().collect();

    let points = || strokes.iter().flat_map(|stroke| &stroke.points);
    let bound = |pick: fn(f64, f64) -> f64| {
        let both = |a: DVec3, b: &DVec3| DVec3::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z));
        points().fold(DVec3::ZERO, both) // The root sits at the origin.
    };
    let (min, max) = (bound(f64::min), bound(f64::max));
    let size = max - min;
    let (views, side) = if planar { (&VIEWS[..1], 640.0) } else { (&VIEWS[..], 420.0) };
    let scale = (side - 2.0 * PADDING) / size.x.max(size.y).max(size.z);
    if !scale.is_normal() || !points().all(|point| point.is_finite()) {
        return Err(Failure::refused("the pose is too large or too small to draw to scale"));
    }
    Ok(Drawing { posed, views, strokes, radius, center: min + size / 2.0, scale, side }.to_string())
}

fn planar_box(base: DVec3, tip: DVec3, radius: f64) -> Result<Vec<DVec3>, Failure> {
    let segment = Segment { base: base.truncate(), tip: tip.truncate() };
    let corners = Capsule::new(segment, radius).map_err(Failure::usage)?.obb().corners();
    Ok([0, 1, 2, 3, 0].map(|corner| corners[corner].extend(0.0)).into())
}

/// One line over all twelve edges of the box around a bone's capsule.
fn spatial_box(bone: &Bone, frame: &DFrame3, radius: f64) -> Vec<DVec3> {
    let ends = [bone.length.min(0.0) - radius, bone.length.max(0.0) + radius];
    let sides = [-radius, radius];
    let corner = |i: usize| frame.point([ends[i >> 2], sides[i >> 1 & 1], sides[i & 1]]);
    [0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4].map(corner).into()
}

/// What the bone sweeps between its limits. `rest` is its frame at the value 0.
fn sector(bone: &Bone, rest: &DFrame3, reach: f64) -> Vec<DVec3> {
    let axis = bone.axis.normalized().unwrap_or(DVec3::Z);
    // A bone that twists about itself sweeps nothing, so its y shows the range.
    let twists = axis.cross(DVec3::X).length() < 0.1;
    let hand = if twists { DVec3::Y * reach } else { DVec3::X * reach.copysign(bone.length) };
    let sweep = (bone.upper - bone.lower).min(1.0);
    let steps = (sweep * 48.0).ceil().max(1.0);
    let arc = (0..=steps as u32).map(|step| {
        let turns = bone.lower.fract() + sweep * f64::from(step) / steps;
        rest.point(DMat3::from_axis_turns(axis, turns) * hand)
    });
    [rest.position].into_iter().chain(arc).chain([rest.position]).collect()
}

impl Drawing<'_> {
    fn view(&self, f: &mut fmt::Formatter<'_>, (caption, right, up): View) -> fmt::Result {
        let side = self.side;
        let project = |point: DVec3| {
            let from_center = (point - self.center) * self.scale;
            DVec2::new(side / 2.0 + from_center.dot(right), side / 2.0 - from_center.dot(up))
        };
        let inner = side - 16.0;
        writeln!(f, r#"<rect class="view" x="8" y="8" width="{inner}" height="{inner}"/>"#)?;
        writeln!(f, r#"<text x="16" y="26">{caption}</text>"#)?;
        for Stroke { class, points } in &self.strokes {
            write!(f, r#"<path class="{class}" d="M"#)?;
            for DVec2 { x, y } in points.iter().copied().map(project) {
                write!(f, " {x:.1},{y:.1}")?;
            }
            writeln!(f, r#""/>"#)?;
        }
        for (index, [base, tip]) in self.posed.ends().enumerate() {
            let (value, bone) = (self.posed.values[index], &self.posed.rig.bones()[index]);
            let DVec2 { x, y } = project(base);
            write!(f, r#"<circle class="joint" cx="{x:.1}" cy="{y:.1}" r="3.5"><title>"#)?;
            write!(f, "bone {index}: {value} turns, limits {} to {}", bone.lower, bone.upper)?;
            writeln!(f, "</title></circle>")?;
            let (from, along) = (project(base), project(tip) - project(base));
            let beside = along.normalized().unwrap_or(DVec2::X).perp() * 11.0;
            let DVec2 { x, y } = from + along * 0.6 - beside + DVec2::new(0.0, 4.0);
            writeln!(f, r#"<text class="index" x="{x:.1}" y="{y:.1}">{index}</text>"#)?;
        }
        Ok(())
    }

    fn legend(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The largest power of ten that is at most 150 pixels long.
        let exponent = libm::log10(150.0 / self.scale).floor();
        let unit = libm::exp10(exponent);
        let length = match exponent as i32 {
            -4..=6 => unit.to_string(),
            exponent => format!("1e{exponent}"),
        };
        let bar = format!("0,-4v8v-4h{:.1}v-4v8", unit * self.scale);
        let entries = [
            (16, "bone", "0,0h20", "bone"),
            (92, "outside", "0,0h20", "outside its limits"),
            (232, "limits", "0,4h20l-4,-10z", "limits"),
            (308, "box", "0,-5h20v10h-20z", "box"),
            (376, "offset", "0,0h20", "offset"),
        ];
        for (x, class, shape, label) in entries {
            writeln!(f, r#"<path class="{class}" d="M{x},14m{shape}"/>"#)?;
            writeln!(f, r#"<text x="{}" y="18">{label}</text>"#, x + 26)?;
        }
        writeln!(f, r#"<path class="scale" d="M464,14m{bar}"/>"#)?;
        writeln!(f, r#"<text x="464" y="34">length {length}</text>"#)
    }
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.side * self.views.len() as f64, HEADER + self.side + FOOTER);
        let name = escape(&self.posed.name);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#)?;
        writeln!(f, r#" viewBox="0 0 {width} {height}">"#)?;
        writeln!(f, "<title>{name}</title>\n<style>{STYLE}</style>")?;
        writeln!(f, r#"<rect class="paper" width="{width}" height="{height}"/>"#)?;
        writeln!(f, r#"<text class="title" x="16" y="28">{name}</text>"#)?;
        let (summary, radius) = (summary(&self.posed.rig), self.radius);
        writeln!(f, r#"<text x="16" y="48">{summary}, capsule radius {radius}</text>"#)?;
        for (column, &view) in self.views.iter().enumerate() {
            writeln!(f, r#"<g transform="translate({},{HEADER})">"#, self.side * column as f64)?;
            self.view(f, view)?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, r#"<g transform="translate(0,{})">"#, HEADER + self.side)?;
        self.legend(f)?;
        writeln!(f, "</g>\n</svg>")
    }
}

/// A rig's name as XML text. Of the characters that XML cannot hold, a name may have two.
fn escape(name: &str) -> String {
    let text = name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
