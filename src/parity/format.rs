//! A record as a file: one JSON object, written with a law on each line.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::json;

use super::{Law, Record};
use crate::engine::FloatMode;
use crate::text::to_utf8;

/// Rises only when an older release would misread a file. Every earlier version stays readable.
const VERSION: u64 = 1;

/// Why some bytes are not a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

/// Read first, since a later version may have any other keys.
#[derive(Deserialize)]
#[serde(expecting = "a parity record, which is a JSON object")]
struct Header {
    boxlock_parity: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "boxlock_parity")]
    _version: u64,
    box2d: String,
    box3d: String,
    laws: Vec<Law>,
}

impl Record {
    /// Reads a record in any JSON layout, in UTF-8 or, after a byte-order mark, UTF-16.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        // One recorded value is a denormal.
        let _mode = FloatMode::enter();
        let text = String::from_utf8(to_utf8(bytes)).ok().filter(|text| !text.contains('\0'));
        let text = text.ok_or_else(|| {
            ReadError("the text is not UTF-8, or UTF-16 with a byte-order mark".to_owned())
        })?;
        let text = text.trim_start_matches('\u{feff}');
        let malformed = |error: serde_json::Error| ReadError(error.to_string());
        match serde_json::from_str::<Header>(text).map_err(malformed)?.boxlock_parity {
            Some(VERSION) => {}
            Some(other) => {
                let problem =
                    format!("the record has version {other}, and this release reads {VERSION}");
                return Err(ReadError(problem));
            }
            None => {
                return Err(ReadError("not a parity record: no key `boxlock_parity`".to_owned()));
            }
        }

        let File { box2d, box3d, laws, .. } = serde_json::from_str(text).map_err(malformed)?;
        let mut seen = BTreeSet::new();
        for Law { name, dimension, .. } in &laws {
            if name.is_empty() || !name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_') {
                let problem =
                    format!("the law name {name:?} is not letters, digits and underscores");
                return Err(ReadError(problem));
            }
            if !matches!(dimension, 2 | 3) {
                return Err(ReadError(format!(
                    "law `{name}` has dimension {dimension}, not 2 or 3"
                )));
            }
            if !seen.insert((name, dimension)) {
                return Err(ReadError(format!("law `{name}` stands twice in {dimension}D")));
            }
        }
        Ok(Self { commits: [box2d, box3d], laws })
    }

    /// The text of a file that [`read`](Self::read) turns back into this record.
    pub fn to_json(&self) -> String {
        let _mode = FloatMode::enter();
        let [box2d, box3d] = self.commits.each_ref().map(|commit| json!(commit));
        let line = |law| serde_json::to_string(law).expect("plain data serializes");
        let laws: Vec<String> = self.laws.iter().map(line).collect();
        format!(
            "{{\"boxlock_parity\":{VERSION},\n\"box2d\":{box2d},\n\"box3d\":{box3d},\n\"laws\":[\n{}\n]}}\n",
            laws.join(",\n")
        )
    }
}
