//! What this build is made of, and whether its engines keep their laws. Both answer in JSON.

use boxlock::parity::Record;
use pyo3::prelude::*;

use crate::failure::Outcome;

#[pyfunction]
pub fn identity() -> Outcome<String> {
    Ok(serde_json::to_string(&boxlock::identity())?)
}

#[pyfunction]
pub fn parity(py: Python<'_>, record: Option<&[u8]>) -> Outcome<String> {
    py.detach(|| {
        let record = record.map_or_else(|| Ok(Record::pinned()), Record::read)?;
        Ok(serde_json::to_string(&record.compare(&Record::measure()?))?)
    })
}
