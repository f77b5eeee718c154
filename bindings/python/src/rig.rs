//! A tree of bones, with its name.

use boxlock::math::DFrame3;
use boxlock::rig::{self, Bone};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::failure::Outcome;

#[pyclass(frozen, module = "boxlock._native")]
pub struct Rig {
    #[pyo3(get)]
    name: String,
    pub rig: rig::Rig,
}

/// A bone's parent, offset, length, axis, and lower and upper limit.
type Fields = (Option<usize>, [f64; 3], f64, [f64; 3], f64, f64);

#[pymethods]
impl Rig {
    #[new]
    fn new(name: String, bones: Vec<Fields>) -> Outcome<Self> {
        let bones = bones.into_iter().map(|(parent, offset, length, axis, lower, upper)| {
            let mut bone = Bone::root(length).axis(axis).limits(lower, upper);
            (bone.parent, bone.offset) = (parent, offset.into());
            bone
        });
        let rig = Self { name, rig: rig::Rig::from_bones(bones)? };
        rig.write().map(|_| rig)
    }

    #[staticmethod]
    fn read(text: &[u8], strict: bool) -> Outcome<Self> {
        let file = if strict { rig::read(text) } else { rig::read_lenient(text) }?;
        Ok(Self { name: file.name, rig: file.rig })
    }

    fn write(&self) -> Outcome<String> {
        Ok(rig::write(&self.name, &self.rig)?)
    }

    fn bones(&self) -> Vec<Fields> {
        let fields = |it: &Bone| {
            (it.parent, it.offset.into(), it.length, it.axis.into(), it.lower, it.upper)
        };
        self.rig.bones().iter().map(fields).collect()
    }

    fn check(&self) -> Outcome {
        Ok(self.rig.check().map_err(rig::RigError::from)?)
    }

    /// Five vectors for each bone: its base, its tip and its three axes.
    fn pose<'py>(&self, py: Python<'py>, values: Vec<f64>) -> Outcome<Bound<'py, PyArray1<f64>>> {
        let vectors = |(bone, frame): (&Bone, DFrame3)| {
            let (ends, axes) = (bone.segment(&frame), frame.rotation);
            [ends.base, ends.tip, axes.x_axis, axes.y_axis, axes.z_axis]
        };
        let bones = self.rig.bones().iter().zip(self.rig.frames(&values)?);
        Ok(PyArray1::from_iter(py, bones.flat_map(vectors).flat_map(<[f64; 3]>::from)))
    }
}
