//! Checks this build against the recorded laws and the committed digests. `.ci/matrix` builds and
//! runs it in many ways.
//!
//! Its arguments are numbers of workers. `--digests` prints the newest version's digests instead.

#[cfg_attr(target_family = "wasm", path = "console_node.rs")]
mod console;
#[path = "../../../tests/suite/determinism_run.rs"]
mod determinism_run;
#[path = "../../../tests/suite/scenes/mod.rs"]
mod scenes;

use std::process::ExitCode;

use boxlock::Simd;
use boxlock::parity::Record;
use console::print;
use determinism_run::{Way, differences, digests};

fn main() -> ExitCode {
    let arguments = console::start();
    if arguments == ["--digests"] {
        let way = Way { simd: Simd::Baseline, workers: 1, rollbacks: false };
        print(&digests(boxlock::SIMULATION_VERSION, way));
        return ExitCode::SUCCESS;
    }

    let verdicts = Record::pinned().compare(&Record::measure().unwrap());
    let broken = verdicts.iter().filter(|law| !law.holds);
    let mut faults: Vec<_> =
        broken.map(|law| format!("law {}D {}", law.dimension, law.name)).collect();
    for workers in &arguments {
        let workers = workers.parse().expect("an argument is a number of workers");
        let different = differences(Way { simd: Simd::Auto, workers, rollbacks: true });
        faults.extend(different.iter().map(|scene| format!("scene {scene}, workers {workers}")));
    }

    print(&format!("ran {}\n", boxlock::identity().simd));
    for fault in &faults {
        print(&format!("differs: {fault}\n"));
    }
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
