//! What tracks refer to by number, each stored once as JSON: forms, bodies' looks and names.

use std::collections::HashMap;

use boxlock::draw::Figure;
use boxlock::math::Vector;
use boxlock::{
    Body, Dimension, Geometry, JointKind, Pose, Rot3, Shape, Vec2, Vec3, Vehicle, Wheel,
};
use serde::Serialize;

use super::{coarse, figures};

/// Leaves most of a page to the frames.
const MAX_BYTES: usize = 4_000_000;
/// Entry 0 is `null`, and stands for whatever did not fit.
const LEFT_OUT: u32 = 0;

#[derive(Default)]
pub(super) struct Catalog {
    numbers: HashMap<String, u32>,
    bytes: usize,
    /// A ball and a capsule of radius 1, from which the page makes all others.
    models: [u32; 2],
    /// The small ball that stands for a body with nothing else to show.
    pub(super) dot: u32,
    pub(super) coarsened: bool,
    pub(super) overflowed: bool,
}

/// The meshes, height fields and compounds entered so far, which are slow to spell again.
pub(super) type Entered<D> = Vec<(Geometry<D>, u32)>;

#[derive(Serialize)]
struct Look {
    enabled: bool,
    solids: Vec<u32>,
    sensors: Vec<u32>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Form<V> {
    Figure {
        vertices: Vec<(i32, String)>,
        indices: u32,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        filled: bool,
    },
    Ball {
        model: u32,
        a: V,
        radius: f32,
    },
    Capsule {
        model: u32,
        a: V,
        b: V,
        radius: f32,
    },
    Compound {
        compound: Vec<u32>,
    },
}

/// A counter-clockwise loop keeps bodies out, so it is drawn as a solid.
fn is_island<D: Dimension>(geometry: &Geometry<D>) -> bool {
    let Geometry::Chain { points, closed: true, .. } = geometry else { return false };
    let at = |index: usize| Vec2::from_xyz((points[index % points.len()] - points[0]).to_xyz());
    (0..points.len()).map(|index| at(index).cross(at(index + 1))).sum::<f32>() > 0.0
}

impl Catalog {
    /// The entry for all of a body that is drawn and is not in its state.
    pub(super) fn look<D: Dimension>(&mut self, body: &Body<D>, entered: &mut Entered<D>) -> u32 {
        if self.dot == LEFT_OUT {
            let up = D::Vector::from_xyz([0.0, 1.0, 0.0]);
            let models = [Geometry::<D>::ball(1.0), Geometry::capsule(-up, up, 1.0)];
            self.models = models.map(|model| self.figure(&model));
            self.dot = self.form(&Geometry::ball(0.08), entered);
        }
        let mut look = Look { enabled: body.enabled, solids: Vec::new(), sensors: Vec::new() };
        for shape in &body.shapes {
            let forms = if shape.sensor { &mut look.sensors } else { &mut look.solids };
            forms.push(self.form(&shape.geometry, entered));
        }
        self.enter(&look)
    }

    /// The look of a wheel: a drum, with a bar across it that shows its turning.
    pub(super) fn wheel(&mut self, vehicle: &Vehicle, wheel: &Wheel) -> u32 {
        // The engine builds no cylinder that is far flatter or longer than this.
        let radius = wheel.radius.max(0.005);
        let half_width = (0.5 * wheel.width).clamp(0.05 * radius, 20.0 * radius);
        let axle = vehicle.forward.normalize().cross(vehicle.up.normalize());
        let pose = Pose::new(Vec3::ZERO, Rot3::from_arc(Vec3::Y, axle));
        let bar = Geometry::cuboid([0.7 * radius, half_width + 0.04 * radius, 0.12 * radius]);
        let forms = [Geometry::cylinder(half_width, radius), bar];
        let body = forms.map(|form| Shape::new(form.placed(pose)));
        self.look(&body.into_iter().fold(Body::dynamic(), Body::shape), &mut Entered::new())
    }

    /// The entry for a kind's name in a script.
    pub(super) fn joint_kind<D: Dimension>(&mut self, kind: &JointKind<D>) -> u32 {
        let spelt = serde_json::to_value(kind).unwrap_or_default();
        self.enter(&spelt.as_object().and_then(|kind| kind.keys().next()))
    }

    pub(super) fn text(&mut self, text: &str) -> u32 {
        self.enter(&text)
    }

    fn form<D: Dimension>(&mut self, geometry: &Geometry<D>, entered: &mut Entered<D>) -> u32 {
        match *geometry {
            Geometry::Ball { center, radius, .. } => {
                return self.enter(&Form::Ball { model: self.models[0], a: center, radius });
            }
            Geometry::Capsule { a, b, radius, .. } => {
                return self.enter(&Form::Capsule { model: self.models[1], a, b, radius });
            }
            Geometry::Mesh(_) | Geometry::HeightField(_) | Geometry::Compound(_) => {}
            _ => return self.figure(geometry),
        }
        if let Some((_, number)) = entered.iter().find(|(known, _)| known == geometry) {
            return *number;
        }
        let number = if let Geometry::Compound(compound) = geometry {
            let mut entered = Entered::new();
            let children = compound.children().iter().map(|child| self.form(child, &mut entered));
            let compound = children.collect();
            self.enter(&Form::<D::Vector>::Compound { compound })
        } else {
            let stand_in = coarse::stand_in(geometry);
            self.coarsened |= stand_in.is_some();
            self.figure(stand_in.as_ref().unwrap_or(geometry))
        };
        entered.push((geometry.clone(), number));
        number
    }

    fn figure<D: Dimension>(&mut self, geometry: &Geometry<D>) -> u32 {
        let Ok(mut figure) = Figure::of(geometry) else {
            self.overflowed = true;
            return LEFT_OUT;
        };
        if matches!(geometry, Geometry::Mesh(_) | Geometry::HeightField(_)) {
            figures::keep_creases(&mut figure);
        }
        let (vertices, indices) =
            (figures::vertices(&figure), self.enter(&figures::indices(&figure)));
        self.enter(&Form::<D::Vector>::Figure { vertices, indices, filled: is_island(geometry) })
    }

    fn enter(&mut self, value: &impl Serialize) -> u32 {
        let Ok(json) = serde_json::to_string(value) else { return LEFT_OUT };
        if let Some(number) = self.numbers.get(&json) {
            return *number;
        }
        // The page holds it as a string, and parses it when it is first drawn.
        let size = json.len() + json.matches('"').count() + 3;
        // A large form is turned away while there is still room for many small ones.
        if self.bytes + size + size / 8 > MAX_BYTES {
            self.overflowed = true;
            return LEFT_OUT;
        }
        self.bytes += size;
        let number = self.numbers.len() as u32 + 1;
        self.numbers.insert(json, number);
        number
    }

    pub(super) fn entries(&self) -> Vec<&str> {
        let mut entries = vec!["null"; self.numbers.len() + 1];
        for (json, number) in &self.numbers {
            entries[*number as usize] = json;
        }
        entries
    }
}
