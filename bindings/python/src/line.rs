//! Spells Python's values as the JSON of a script.
//!
//! The `json` module would spell a float's 64 bits, and reading those digits as 32 bits can round a
//! tie otherwise than numpy does. It also could not say at which key a value was refused.

use std::fmt::Display;

use boxlock::script::limits::{MAX_DEPTH, MAX_ITEMS, MAX_LINE_BYTES};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};

use crate::failure::{Failure, Outcome};

#[pyfunction]
pub fn encode(value: &Bound<'_, PyAny>) -> Outcome<String> {
    let mut line = Line::default();
    line.value(value, 0)?;
    Ok(line.text)
}

#[derive(Default)]
struct Line {
    text: String,
    /// To the value that is being spelt.
    path: Vec<Step>,
}

enum Step {
    Key(String),
    Index(usize),
}

impl Line {
    fn value(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> Outcome {
        let py = value.py();
        if depth > MAX_DEPTH {
            return Err(self.refuse("limit", format!("nested too deep: the limit is {MAX_DEPTH}")));
        } else if self.text.len() > MAX_LINE_BYTES {
            return Err(
                self.refuse("limit", format!("too large: the limit is {MAX_LINE_BYTES} bytes"))
            );
        }

        if let Ok(float) = value.cast::<PyFloat>() {
            // The reader refuses by name what does not fit, so that is spelt as it is.
            let (wide, narrow) = (float.value(), float.value() as f32);
            self.text +=
                &if narrow.is_finite() { format!("{narrow:?}") } else { format!("{wide:?}") };
        } else if let Ok(flag) = value.cast::<PyBool>() {
            self.text += if flag.is_true() { "true" } else { "false" };
        } else if value.is_instance_of::<PyInt>() {
            let whole =
                value.extract::<i128>().map_err(|_| self.refuse("syntax", "is too large"))?;
            self.text += &whole.to_string();
        } else if let Ok(text) = value.cast::<PyString>() {
            self.text += &serde_json::to_string(text.to_str()?)?;
        } else if value.is_none() {
            self.text += "null";
        } else if value.is_exact_instance_of::<PyList>() || value.is_exact_instance_of::<PyTuple>()
        {
            self.array(value, depth)?;
        } else if let Ok(mapping) = value.cast::<PyMapping>() {
            self.object(mapping, depth)?;
        } else if let Some(method) = value.getattr_opt(intern!(py, "_asdict"))? {
            // A named tuple, such as a `Rot2`, which has no spelling as an array.
            self.value(&method.call0()?, depth + 1)?;
        } else if let Some(method) = value.getattr_opt(intern!(py, "tolist"))? {
            // An array or a scalar of numpy's, or of a library like it.
            self.value(&method.call0()?, depth + 1)?;
        } else {
            self.array(value, depth)?;
        }
        Ok(())
    }

    fn array(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> Outcome {
        let items = value.try_iter().ok().filter(|_| !value.is_instance_of::<PyBytes>());
        let Some(items) = items else {
            let name = value.get_type().name()?;
            return Err(self.refuse("syntax", format!("cannot be of type `{name}`")));
        };
        self.text.push('[');
        for (index, item) in items.enumerate() {
            if index == MAX_ITEMS {
                return Err(
                    self.refuse("limit", format!("too many items: the limit is {MAX_ITEMS}"))
                );
            }
            self.text += if index == 0 { "" } else { "," };
            self.member(Step::Index(index), &item?, depth)?;
        }
        self.text.push(']');
        Ok(())
    }

    fn object(&mut self, mapping: &Bound<'_, PyMapping>, depth: usize) -> Outcome {
        self.text.push('{');
        for (index, item) in mapping.items()?.iter().enumerate() {
            let pair = item.extract::<(String, Bound<'_, PyAny>)>();
            let (key, value) = pair.map_err(|_| self.refuse("syntax", "keys must be strings"))?;
            self.text += if index == 0 { "" } else { "," };
            self.text += &serde_json::to_string(&key)?;
            self.text.push(':');
            self.member(Step::Key(key), &value, depth)?;
        }
        self.text.push('}');
        Ok(())
    }

    fn member(&mut self, step: Step, value: &Bound<'_, PyAny>, depth: usize) -> Outcome {
        self.path.push(step);
        self.value(value, depth + 1)?;
        self.path.pop();
        Ok(())
    }

    fn refuse(&self, code: &'static str, reason: impl Display) -> Failure {
        let spell = |step: &Step| match step {
            Step::Key(key) => format!(".{key}"),
            Step::Index(index) => format!("[{index}]"),
        };
        let path: String = self.path.iter().map(spell).collect();
        Failure::new(code, reason).within(path.trim_start_matches('.'))
    }
}
