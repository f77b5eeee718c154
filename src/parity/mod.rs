//! What the engines in this very program do, measured and compared with a record.
//!
//! A law is a fact about an engine that games depend on, such as the distance at which two shapes
//! overlap. Small probes measure each one on the raw engine, beneath everything that boxlock adds.
//!
//! ```
//! use boxlock::parity::Record;
//!
//! let verdicts = Record::pinned().compare(&Record::measure()?);
//! assert!(verdicts.iter().all(|verdict| verdict.holds));
//! # Ok::<(), boxlock::Error>(())
//! ```

mod format;
mod value;

use serde::{Deserialize, Serialize};

pub use format::ReadError;
pub use value::{Value, Values};

use crate::engine::FloatMode;
use crate::engine::probe::{self, Finding};
use crate::model::serial::sparse;
use crate::{Result, identity};

/// The laws that each release after the first has added. A record with none of a release's laws was
/// written before it, and is not held to them.
const LATER_LAWS: [&[&str]; 1] = [&[
    "fault_locked_axis",
    "fault_bounce_height",
    "fault_ghost_bump",
    "fault_sunken_capsule",
    "fault_thin_plank",
    "fault_creeping_ball",
    "fault_fast_wheel",
    "fault_spinning_top",
]];

/// The laws of both engines, as one build measured them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The commits of Box2D and Box3D that were measured. A comparison ignores them.
    pub commits: [String; 2],
    /// No two have the same name and dimension.
    pub laws: Vec<Law>,
}

/// One fact about one engine.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Law {
    /// Such as `overlap_slop`.
    pub name: String,
    /// 2 for Box2D, 3 for Box3D.
    pub dimension: u8,
    /// What the probe measured. Only these decide whether the law holds.
    pub values: Values,
    /// What the values mean.
    #[serde(default)]
    pub statement: String,
    /// What boxlock does to hide it, if it does.
    #[serde(default)]
    pub workaround: Option<String>,
}

sparse! { Law { name, dimension, values, statement, workaround if is_set } }

/// Whether a law is as it was recorded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The law's name.
    pub name: String,
    /// 2 for Box2D, 3 for Box3D.
    pub dimension: u8,
    /// Whether both sides have the law, with exactly the same values.
    pub holds: bool,
    /// What the values mean.
    pub statement: String,
    /// `None` if the record lacks the law.
    pub recorded: Option<Values>,
    /// `None` if no probe measured it.
    pub measured: Option<Values>,
}

impl Record {
    /// The record of the pinned engines, which every build of this release should meet.
    pub fn pinned() -> Self {
        Self::read(include_bytes!("record.json")).expect("a test reads the pinned record")
    }

    /// Runs every probe on the build of the engines that a session would use. Sessions may run
    /// meanwhile, but creating or dropping one waits for the probe in progress.
    pub fn measure() -> Result<Self> {
        let mut laws = Vec::new();
        for dimension in [2, 3] {
            for index in 0.. {
                let Some(finding) = probe::run(dimension, index)? else { break };
                laws.push(Law::found(dimension, finding));
            }
        }
        // Each law's two dimensions side by side, in the order of the probes.
        let names: Vec<String> = laws.iter().map(|law| law.name.clone()).collect();
        laws.sort_by_key(|law| names.iter().position(|name| *name == law.name));
        Ok(Self { commits: identity().engines.map(|engine| engine.commit.to_string()), laws })
    }

    /// A verdict on each law of this record, then on each that only `measured` has. Laws that
    /// were added after the release that wrote this record get none.
    pub fn compare(&self, measured: &Self) -> Vec<Verdict> {
        // A host that takes denormals for zero would find any two of them equal.
        let _mode = FloatMode::enter();
        let recorded = self.laws.iter().map(|law| (law, Some(law), measured.counterpart(law)));
        let new = measured.laws.iter().filter(|law| self.counterpart(law).is_none());
        let new = new.filter(|law| !self.predates(law));
        let pairs = recorded.chain(new.map(|law| (law, None, Some(law))));
        let verdicts = pairs.map(|(law, recorded, measured)| {
            let [recorded, measured] = [recorded, measured].map(|law| Some(law?.values.clone()));
            Verdict {
                name: law.name.clone(),
                dimension: law.dimension,
                holds: recorded == measured,
                statement: law.statement.clone(),
                recorded,
                measured,
            }
        });
        verdicts.collect()
    }

    fn predates(&self, law: &Law) -> bool {
        let release = LATER_LAWS.iter().find(|names| names.contains(&&*law.name));
        release.is_some_and(|names| !self.laws.iter().any(|law| names.contains(&&*law.name)))
    }

    fn counterpart(&self, other: &Law) -> Option<&Law> {
        self.laws.iter().find(|law| law.dimension == other.dimension && law.name == other.name)
    }
}

impl Law {
    fn found(dimension: u8, finding: Finding) -> Self {
        let Finding { name, statement, workaround, readings } = finding;
        Self {
            name,
            dimension,
            values: Values(
                readings.into_iter().map(|(name, value)| (name, value.into())).collect(),
            ),
            statement,
            workaround: Some(workaround).filter(|text| !text.is_empty()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// The length unit is one setting for a whole process, so this test runs again in its own.
    #[test]
    fn another_length_unit_breaks_the_laws_of_length_and_no_law_of_order() {
        const ALONE: &str = "BOXLOCK_TEST_ALONE";
        if std::env::var_os(ALONE).is_none() {
            let name =
                std::thread::current().name().expect("a test's thread has its name").to_owned();
            let mut child = Command::new(std::env::current_exe().unwrap());
            let output = child.args(["--exact", &name]).env(ALONE, "1").output().unwrap();
            let report = String::from_utf8_lossy(&output.stdout);
            return assert!(report.contains("ok. 1 passed"), "{report}");
        }

        probe::set_length_unit(2.0);
        let verdicts = Record::pinned().compare(&Record::measure().unwrap());
        let holds = |name: &str| -> Vec<bool> {
            verdicts.iter().filter(|law| law.name == name).map(|law| law.holds).collect()
        };
        for name in ["overlap_slop", "cast_slop", "hit_speed", "restitution", "speed_limit"] {
            assert_eq!(holds(name), [false; 2], "{name}");
        }
        for name in ["torque_lifetime", "group_filter", "end_lifetime", "restore_is_exact"] {
            assert_eq!(holds(name), [true; 2], "{name}");
        }
    }
}
