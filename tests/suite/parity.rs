//! The laws, their record, and the table of them in the docs.

#![cfg(feature = "parity")]

use std::fmt::Write;
use std::fs;

use boxlock::parity::{Law, Record, Value};

pub(crate) const RECORD: &str = include_str!("../../src/parity/record.json");
/// As the first release wrote it.
pub(crate) const FIRST_RECORD: &str = include_str!("../data/parity/first-release.json");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The laws, such as `cast_slop 2`, that this build does not meet as a record has them.
fn broken(record: &str) -> Vec<String> {
    let verdicts = Record::read(record.as_bytes()).unwrap().compare(&Record::measure().unwrap());
    let broken = verdicts.iter().filter(|law| !law.holds);
    broken.map(|law| format!("{} {}", law.name, law.dimension)).collect()
}

#[test]
fn the_engines_give_the_committed_record() {
    assert_eq!(broken(RECORD), [""; 0]);
    assert_eq!(Record::measure().unwrap().to_json(), RECORD.replace('\r', ""));
    assert_eq!(Record::pinned().to_json(), RECORD.replace('\r', ""));
}

/// A record is made by the probes, so this checks them against something else.
#[test]
fn recorded_values_agree_with_arithmetic() {
    use std::f32::consts::PI;
    let record = Record::pinned();
    let value = |name: &str, dimension, key| {
        let law = record.laws.iter().find(|law| law.name == name && law.dimension == dimension);
        law.unwrap().values.get(key).unwrap().clone()
    };
    // A ball of radius 0.5 and density 1, as a disc and as a sphere.
    let mass = [PI / 4.0, PI / 6.0];
    let inertia = [mass[0] / 8.0, mass[1] / 10.0];
    let slop = 0.005;
    for (name, key, expected) in [
        ("overlap_slop", "balls_overlap_up_to", [1.0 + slop / 10.0; 2]),
        ("capsule_overlap", "cap_overlaps_up_to", [0.75 + slop / 10.0; 2]),
        ("cast_slop", "fraction", [(4.0 + slop) / 10.0; 2]),
        ("cast_from_contact", "travels_up_to_overlap", [0.75 * slop; 2]),
        ("begin_after_step", "begins_up_to_distance", [1.0 + 4.0 * slop, 1.0]),
        ("restitution", "of_0.25_and_0.75", [0.75; 2]),
        ("hit_speed", "no_hit_up_to", [1.0; 2]),
        ("bullet_event", "x_after_step_1", [slop - 0.6; 2]),
        ("torque_lifetime", "spin_after_2_steps", inertia.map(|inertia| 1.0 / 60.0 / inertia)),
        ("massless_body", "mass_of_sensor", mass),
        ("pair_capacity", "begins", [40.0 * 39.0 / 2.0, 40.0 * 16.0]),
    ] {
        for (dimension, expected) in [2, 3].into_iter().zip(expected) {
            let Value::Number(found) = value(name, dimension, key) else { panic!("{name}") };
            assert!((found - expected).abs() < 3e-7, "{name} {dimension}: {found}, not {expected}");
        }
    }
    for dimension in [2, 3] {
        assert_eq!(
            value("replay", dimension, "first_run"),
            value("replay", dimension, "second_run")
        );
    }
}

#[test]
fn a_changed_record_is_caught_by_name() {
    let edited = |from: &str, to: &str| broken(&RECORD.replacen(from, to, 1));
    let next_float = format!(r#""fraction":{}"#, 0.4005_f32.next_up());
    assert_eq!(edited(r#""fraction":0.4005"#, &next_float), ["cast_slop 2"]);
    assert_eq!(edited(r#""locked":true"#, r#""locked":false"#), ["kind_change_locks_world 3"]);
    assert_eq!(edited(r#""first_run":""#, r#""first_run":"0"#), ["replay 2"]);
    assert_eq!(edited(r#""outward_hits":false,"#, ""), ["cast_from_contact 2"]);
    assert_eq!(edited(r#""fraction":"#, r#""more":1,"fraction":"#), ["cast_slop 2"]);
    // One law that nothing measures, and one that the record lacks.
    assert_eq!(edited("speed_limit", "speed_cap"), ["speed_cap 2", "speed_limit 2"]);
    assert_eq!(edited("Overlap has", "Overlap may have"), [""; 0]);
}

#[test]
fn the_first_releases_record_holds_but_a_later_one_may_lack_no_law() {
    assert_eq!(broken(FIRST_RECORD), [""; 0]);
    assert_eq!(broken(&FIRST_RECORD.replacen("0.4005", "0.4", 1)), ["cast_slop 2"]);
    let lines = RECORD.lines().filter(|line| !line.contains("fault_fast_wheel"));
    assert_eq!(broken(&String::from_iter(lines)), ["fault_fast_wheel 2", "fault_fast_wheel 3"]);
}

#[test]
fn each_fault_is_on_its_page() {
    let page = fs::read_to_string(format!("{ROOT}/docs/engine-faults.md")).unwrap();
    let record = Record::pinned();
    let faults = Vec::from_iter(record.laws.iter().filter(|law| law.name.starts_with("fault_")));
    assert!(!faults.is_empty());
    for Law { name, .. } in faults {
        assert!(page.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn a_record_reads_the_same_however_it_was_saved() {
    let sorted: serde_json::Value = serde_json::from_str(RECORD).unwrap();
    let marked = format!("\u{feff}{}", RECORD.replace('\n', "\r\n"));
    for bytes in [
        format!("{sorted:#}").into_bytes(),
        RECORD.replace(".0,", ",").trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
    ] {
        assert_eq!(Record::read(&bytes).unwrap(), Record::pinned());
    }
}

#[test]
fn a_record_of_version_1_stays_readable() {
    let text = br#"{"boxlock_parity":1,"box2d":"a","box3d":"b","laws":[{"name":"n","dimension":3,
        "values":{"x":1.5,"y":true,"z":"00ff"},"statement":"s","workaround":"w"}]}"#;
    let record = Record::read(text).unwrap();
    assert_eq!(record.commits, ["a", "b"]);
    let values: Vec<_> = record.laws[0].values.iter().map(|(_, value)| value.clone()).collect();
    assert_eq!(values, [Value::Number(1.5), Value::Flag(true), Value::Text("00ff".into())]);
}

#[test]
fn a_damaged_record_is_refused_with_its_cause() {
    let edited = |from: &str, to: &str| RECORD.replacen(from, to, 1).into_bytes();
    for (bytes, cause) in [
        (Vec::new(), "EOF"),
        (RECORD[..RECORD.len() / 2].into(), "EOF"),
        (b"7".into(), "expected a parity record"),
        (br#"{"boxlock":1,"dimension":2}"#.into(), "not a parity record"),
        (edited(r#"parity":1"#, r#"parity":2,"later":0"#), "version 2"),
        (edited(r#""values""#, r#""valus""#), "unknown field `valus`"),
        (edited("0.4005", "1e39"), "32-bit float or a string at line 9"),
        (edited("0.4005", "null"), "a value must be"),
        (edited(r#""fraction":"#, r#""fraction":1,"fraction":"#), "`fraction` is repeated"),
        (edited(r#""dimension":2"#, r#""dimension":3"#), "`overlap_slop` stands twice in 3D"),
        (edited(r#""dimension":2"#, r#""dimension":4"#), "dimension 4"),
        (edited("cast_slop", "cast_slop "), r#"name "cast_slop " is not"#),
        (b"\xff\xfe{".into(), "not UTF-8"),
        (b"{\0}\0".into(), "not UTF-8"),
    ] {
        let message = Record::read(&bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn probes_and_sessions_run_side_by_side() {
    use boxlock::{Config, Session2, Session3};
    let measure = || assert_eq!(Record::measure().unwrap(), Record::pinned());
    std::thread::scope(|scope| {
        let probes = [scope.spawn(measure), scope.spawn(measure)];
        while !probes.iter().all(|probe| probe.is_finished()) {
            Session2::new(Config::default()).unwrap().step().unwrap();
            Session3::new(Config::default()).unwrap().step().unwrap();
        }
    });
}

/// A law's values, once if both engines agree.
fn cell(both: &[Law]) -> String {
    let entries = both[0].values.iter().map(|(name, value)| match both {
        [_, spatial] if spatial.values.get(name) != Some(value) => {
            format!("`{name}` {value} (2D), {} (3D)", spatial.values.get(name).unwrap())
        }
        _ => format!("`{name}` {value}"),
    });
    entries.collect::<Vec<_>>().join("<br>")
}

fn tables(record: &Record) -> String {
    let mut plain = "| law | statement | measured |\n|---|---|---|\n".to_owned();
    let mut faults = plain.clone();
    let mut hidden =
        "| law | statement | measured | what boxlock does |\n|---|---|---|---|\n".to_owned();
    for both in record.laws.chunk_by(|a, b| a.name == b.name) {
        let Law { name, dimension, statement, workaround, .. } = &both[0];
        let only = if both.len() == 1 { format!(" ({dimension}D)") } else { String::new() };
        let row = format!("| `{name}`{only} | {statement} | {} |", cell(both));
        match workaround {
            None if name.starts_with("fault_") => writeln!(faults, "{row}").unwrap(),
            None => writeln!(plain, "{row}").unwrap(),
            Some(workaround) => writeln!(hidden, "{row} {workaround} |").unwrap(),
        }
    }
    [
        ("Laws that a game meets", plain),
        ("Faults", faults),
        ("Laws that boxlock works around", hidden),
    ]
    .map(|(heading, table)| format!("\n## {heading}\n\n{table}"))
    .concat()
}

#[test]
fn the_docs_tables_are_those_of_the_record() {
    const MARK: &str = "<!-- The rest is generated from src/parity/record.json. -->\n";
    let path = format!("{ROOT}/docs/laws.md");
    let page = fs::read_to_string(&path).unwrap().replace('\r', "");
    let fresh = [page.split_once(MARK).unwrap().0, MARK, &tables(&Record::pinned())].concat();
    if std::env::var_os("BOXLOCK_UPDATE_DOCS").is_some() {
        fs::write(path, fresh).unwrap();
    } else {
        assert!(page == fresh, "docs/laws.md is stale: run this test with BOXLOCK_UPDATE_DOCS=1");
    }
}
