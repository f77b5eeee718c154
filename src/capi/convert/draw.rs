//! The records of drawing.

use super::Flags;
use crate::capi::failure::Outcome;
use crate::capi::pointer::gather;
use crate::capi::records::*;
use crate::draw::{Line, Options, Style, Triangle};
use crate::limits::MAX_BODIES;
use crate::{Dimension, Pose};

impl boxlock_draw_options {
    pub(in crate::capi) fn decode<D: Dimension>(self) -> Outcome<Options<D>> {
        let flags = Flags::up_to("options.flags", self.flags, BOXLOCK_DRAW_LOCAL)?;
        // SAFETY: the count came with the pointer.
        let entities =
            || unsafe { self.entities.items("options.entities", self.entity_count, MAX_BODIES) };
        Ok(Options {
            outlines: flags.has(BOXLOCK_DRAW_OUTLINES),
            surfaces: flags.has(BOXLOCK_DRAW_SURFACES),
            bounds: flags.has(BOXLOCK_DRAW_BOUNDS),
            joints: flags.has(BOXLOCK_DRAW_JOINTS),
            contacts: flags.has(BOXLOCK_DRAW_CONTACTS),
            mark_size: self.mark_size,
            entities: flags.given(BOXLOCK_DRAW_ENTITIES, || gather(entities()?.map(Ok)))?,
            region: flags.has(BOXLOCK_DRAW_REGION).then(|| [self.min.vector(), self.max.vector()]),
            local: flags.has(BOXLOCK_DRAW_LOCAL),
        })
    }
}

fn style_and_color(style: Style) -> (u32, u32) {
    let [red, green, blue] = style.color();
    let constant = match style {
        Style::Static => BOXLOCK_STYLE_STATIC,
        Style::Kinematic => BOXLOCK_STYLE_KINEMATIC,
        Style::Awake => BOXLOCK_STYLE_AWAKE,
        Style::Asleep => BOXLOCK_STYLE_ASLEEP,
        Style::Disabled => BOXLOCK_STYLE_DISABLED,
        Style::Sensor => BOXLOCK_STYLE_SENSOR,
        Style::Bounds => BOXLOCK_STYLE_BOUNDS,
        Style::Joint => BOXLOCK_STYLE_JOINT,
        Style::Contact => BOXLOCK_STYLE_CONTACT,
    };
    (constant, u32::from_be_bytes([0, red, green, blue]))
}

impl<D: Dimension> From<Line<D>> for boxlock_line {
    fn from(Line { entity, style, points }: Line<D>) -> Self {
        let ((style, color), [a, b]) = (style_and_color(style), points.map(boxlock_vec3::of));
        Self { entity, style, color, a, b }
    }
}

impl<D: Dimension> From<Triangle<D>> for boxlock_triangle {
    fn from(Triangle { entity, style, points }: Triangle<D>) -> Self {
        let ((style, color), [a, b, c]) = (style_and_color(style), points.map(boxlock_vec3::of));
        Self { entity, style, color, a, b, c, reserved: 0 }
    }
}

impl<D: Dimension> From<Pose<D>> for boxlock_pose {
    fn from(Pose { position, rotation }: Pose<D>) -> Self {
        Self { position: boxlock_vec3::of(position), rotation: boxlock_rotation::of(rotation) }
    }
}

impl<D: Dimension> From<&(u64, Pose<D>)> for boxlock_drawn_body {
    fn from(&(entity, pose): &(u64, Pose<D>)) -> Self {
        Self { entity, pose: pose.into(), reserved: 0 }
    }
}
