//! What to draw of a session, and the lines and triangles that result.

use serde::{Deserialize, Serialize};

use super::figure::Sketch;
use crate::math::Dimension;
use crate::model::{ContactPoint, ShapeRef, setters};

/// What [`Session::draw`](crate::Session::draw) draws. The default is every outline and joint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options<D: Dimension> {
    /// The edges of shapes, as lines. On by default.
    pub outlines: bool,
    /// The surfaces of shapes in 3D, or their insides in 2D, as triangles.
    pub surfaces: bool,
    /// The axis-aligned box around each shape.
    pub bounds: bool,
    /// Each joint's two frames, and lines from them to each other and to their bodies. On by
    /// default.
    pub joints: bool,
    /// A cross at each point where two bodies touch, with the normal.
    pub contacts: bool,
    /// The size of the marks for joints and contacts, in metres. The default is 0.2.
    pub mark_size: f32,
    /// Draws only these bodies.
    pub entities: Option<Vec<u64>>,
    /// Two opposite corners of a box. Draws only the shapes that an
    /// [overlap](crate::Session::overlap_aabb) finds there, and only the part of a mesh, height
    /// field or compound that is near it.
    pub region: Option<[D::Vector; 2]>,
    /// Gives each point in the frame of its entity, and not in the world.
    pub local: bool,
}

impl<D: Dimension> Default for Options<D> {
    fn default() -> Self {
        Self {
            outlines: true,
            surfaces: false,
            bounds: false,
            joints: true,
            contacts: false,
            mark_size: 0.2,
            entities: None,
            region: None,
            local: false,
        }
    }
}

impl<D: Dimension> Options<D> {
    setters! {
        outlines: bool,
        surfaces: bool,
        bounds: bool,
        joints: bool,
        contacts: bool,
        mark_size: f32,
        entities: some into Vec<u64>,
        local: bool,
    }

    /// Sets [`region`](field@Self::region).
    #[must_use]
    pub fn region(self, corner: impl Into<D::Vector>, opposite: impl Into<D::Vector>) -> Self {
        Self { region: Some([corner.into(), opposite.into()]), ..self }
    }
}

/// What a line or a triangle stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Style {
    /// A solid shape of a static body.
    Static,
    /// One of a kinematic body.
    Kinematic,
    /// One of a dynamic body that is awake.
    Awake,
    /// One of a dynamic body that is asleep.
    Asleep,
    /// Any shape of a disabled body.
    Disabled,
    /// A sensor.
    Sensor,
    /// The box around a shape.
    Bounds,
    /// Part of a joint.
    Joint,
    /// A contact's point or normal.
    Contact,
}

impl Style {
    /// A colour for it that reads on a dark background, as sRGB red, green and blue.
    pub const fn color(self) -> [u8; 3] {
        match self {
            Self::Static => [140, 148, 160],
            Self::Kinematic => [225, 230, 240],
            Self::Awake => [245, 170, 70],
            Self::Asleep => [150, 115, 70],
            Self::Disabled => [85, 90, 100],
            Self::Sensor => [80, 210, 130],
            Self::Bounds => [175, 130, 235],
            Self::Joint => [250, 225, 130],
            Self::Contact => [250, 80, 80],
        }
    }
}

/// A line of a [`Drawing`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Line<D: Dimension> {
    /// The body that it belongs to.
    pub entity: u64,
    /// What it stands for.
    pub style: Style,
    /// Its ends.
    pub points: [D::Vector; 2],
}

/// A triangle of a [`Drawing`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Triangle<D: Dimension> {
    /// The body that it belongs to.
    pub entity: u64,
    /// What it stands for.
    pub style: Style,
    /// Its corners, counter-clockwise as seen from outside.
    pub points: [D::Vector; 3],
}

/// Lines and triangles that show a session. Keep one from frame to frame, and once it has grown to
/// the scene, drawing into it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Drawing<D: Dimension> {
    /// Body by body, in the order of their ids.
    pub lines: Vec<Line<D>>,
    /// In the same order.
    pub triangles: Vec<Triangle<D>>,
    pub(super) room: Room<D>,
}

/// What drawing needs along the way.
#[derive(Clone, Debug, Default)]
pub(super) struct Room<D: Dimension> {
    pub(super) sketch: Sketch<D>,
    pub(super) entities: Vec<u64>,
    pub(super) found: Vec<ShapeRef>,
    pub(super) contacts: Vec<ContactPoint<D>>,
}
