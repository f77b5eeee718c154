//! Puts the page together from its sources in `page/` and the films.

use boxlock::Difference;
use serde::Serialize;

use super::film::{Film, Print};
use super::words::MARKS;

macro_rules! sources {
    ($($name:literal),* $(,)?) => { concat!($(include_str!(concat!("page/", $name))),*) };
}

/// The scripts share one scope. At its top level, each uses only those before it.
const SCRIPT: &str = sources![
    "math.js",
    "theme.js",
    "tracks.js",
    "figures.js",
    "outlines.js",
    "solids.js",
    "run.js",
    "framing.js",
    "overlay.js",
    "plane.js",
    "painter.js",
    "space.js",
    "scrubber.js",
    "panels.js",
    "happenings.js",
    "input.js",
    "playback.js",
    "address.js",
    "main.js",
];

#[derive(Serialize)]
struct Data<'a> {
    marks: &'a [&'a str],
    runs: Vec<Print<'a>>,
    difference: Option<Parting>,
    /// What `boxlock diff` says of the settings and commands.
    cause: &'a str,
}

/// Ids are text, since JavaScript would round a number beyond 2⁵³.
#[derive(Serialize)]
struct Parting {
    tick: u64,
    entity: Option<String>,
    text: String,
}

pub(super) fn page(
    films: &[Film],
    difference: Option<Difference>,
    cause: &str,
) -> serde_json::Result<String> {
    let difference = difference.map(|difference| Parting {
        tick: difference.tick,
        entity: difference.entity.map(|entity| entity.to_string()),
        text: difference.to_string(),
    });
    let data =
        Data { marks: &MARKS, runs: films.iter().map(Film::print).collect(), difference, cause };
    // Only `<` can end a script element, and JSON has it only in strings. The data goes in last,
    // so that no text from a file is taken for a placeholder.
    let data = serde_json::to_string(&data)?.replace('<', "\\u003c");
    let page = sources!["page.html"].replace("/*STYLE*/", sources!["page.css"]);
    Ok(page.replace("/*SCRIPT*/", SCRIPT).replace("/*DATA*/", &data))
}
