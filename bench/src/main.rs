//! Measures boxlock beside upstream's own build and Rapier. docs/performance.md has the method.

mod check;
mod contender;
mod engine_clock;
mod game_scenes;
mod level;
mod measure;
#[cfg(feature = "rapier")]
mod rapier;
mod scene;
mod sections;
mod table;
mod walkers;

use boxlock::{D2, D3, Dimension};
use clap::Parser;
use clap::builder::PossibleValuesParser;

use sections::{SECTIONS, scenes};

/// Measures boxlock beside upstream's own build and Rapier, and prints Markdown tables.
#[derive(Parser)]
pub struct Options {
    /// The sections or scenes to run [default: all]
    #[arg(value_parser = names())]
    only: Vec<String>,
    /// Run one dimension
    #[arg(long, value_parser = clap::value_parser!(u8).range(2..=3))]
    dimension: Option<u8>,
    /// Run the scenes alone, and print JSON
    #[arg(long)]
    json: bool,
    /// Run small worlds once, to see that everything works. The times mean nothing
    #[arg(long)]
    smoke: bool,
}

fn names() -> PossibleValuesParser {
    SECTIONS.iter().map(|section| section.name).chain(scenes::NAMES).into()
}

impl Options {
    fn picks(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|picked| picked == name)
    }

    fn picks_scene(&self, name: &str) -> bool {
        self.picks("scenes") || self.picks(name)
    }

    fn picks_dimension<D: Dimension>(&self) -> bool {
        self.dimension.is_none_or(|n| usize::from(n) == D::N)
    }

    fn rounds(&self, full: usize) -> usize {
        if self.smoke { 1 } else { full }
    }

    fn bodies(&self, full: usize) -> usize {
        if self.smoke { full.min(100) } else { full }
    }
}

fn main() {
    let options = Options::parse();
    let (planar, spatial) = (options.picks_dimension::<D2>(), options.picks_dimension::<D3>());
    if options.json {
        let planar = planar.then(|| scenes::json::<D2>(&options));
        let spatial = spatial.then(|| scenes::json::<D3>(&options));
        let scenes: Vec<_> = planar.into_iter().chain(spatial).flatten().collect();
        return println!("{}", serde_json::json!({ "scenes": scenes }));
    }

    println!("Measured on {}.", machine());
    let any_scene = scenes::NAMES.iter().any(|name| options.picks(name));
    for section in SECTIONS {
        if options.picks(section.name) || (section.name == "scenes" && any_scene) {
            table::begin(section.title, section.caption, section.columns);
            for (picked, rows) in [planar, spatial].into_iter().zip(section.rows) {
                if picked {
                    rows(&options);
                }
            }
        }
    }
}

fn machine() -> String {
    let cpus = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpus.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let model = model.map_or(std::env::consts::ARCH, |(_, name)| name);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{model}, {cores} cores, {}", std::env::consts::OS)
}
