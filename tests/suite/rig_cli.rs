//! `boxlock rig`, run as a user runs it.

#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::rig_format::{ARM, habits};
use crate::scratch::Scratch;

fn example(name: &str) -> Scratch {
    Scratch::new(
        fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name)).unwrap(),
    )
}

impl Scratch {
    /// The exit status, with standard output after a success and standard error otherwise.
    fn rig(&self, arguments: &str) -> (i32, String) {
        let (status, out, errors) = self.run(&format!("rig {arguments}"));
        let (said, silent) = if status == 0 { (out, errors) } else { (errors, out) };
        assert_eq!(silent, "");
        (status, said)
    }
}

#[test]
fn examples_are_admissible() {
    for (name, expected) in [
        ("arm.rig", "arm: admissible, planar, 2 bones\n"),
        ("figure.rig", "figure: admissible, planar, 11 bones\n"),
        ("figure3.rig", "figure3: admissible, spatial, 11 bones\n"),
    ] {
        assert_eq!(example(name).rig("check a"), (0, expected.into()));
    }
}

#[test]
fn inadmissible_rig_is_refused_with_its_line() {
    let scratch = Scratch::new(ARM.replace("parent 0", "parent 7"));
    let message = "error: a: line 3: bone 1: parent is 7, must be an earlier bone\n";
    for call in ["check a", "pose a --json", "draw a"] {
        assert_eq!(scratch.rig(call), (1, message.into()));
    }
}

#[test]
fn wrong_call_ends_with_status_2() {
    let scratch = Scratch::new(ARM);
    for (call, cause) in [
        ("check absent.rig", "cannot read absent.rig"),
        ("pose a --values 0,nan", "must be a finite number"),
        ("pose a --values 0,0,0", "must be at most 2"),
        ("draw a --radius -1", "must be at least 0"),
        ("draw a -o ./a", "the rig file itself"),
        ("fmt a -o absent/b.rig", "cannot write absent/b.rig"),
    ] {
        let (status, message) = scratch.rig(call);
        assert!(status == 2 && message.contains(cause), "{call}: {status} {message}");
    }
    assert_eq!(scratch.read("a"), ARM);
}

#[test]
fn pose_prints_base_and_tip() {
    let scratch = example("arm.rig");
    let (status, text) = scratch.rig("pose a --values -0.25,0.25 --json");
    let point = |x: f64, y: f64| json!({"x": x, "y": y, "z": 0.0});
    let expected = json!({"bones": [
        {"base": point(0.0, 0.0), "tip": point(0.0, -3.0)},
        {"base": point(0.0, -3.0), "tip": point(2.0, -3.0)},
    ]});
    assert_eq!((status, serde_json::from_str::<Value>(&text).unwrap()), (0, expected));
    let (_, table) = scratch.rig("pose a --values 0,0.5");
    assert!(
        table.ends_with("1.0000     0.0000     0.0000  outside its limits, 0 to 0.4\n"),
        "{table}"
    );
}

#[test]
fn json_notes_a_value_outside_its_limits() {
    let (_, text) = example("arm.rig").rig("pose a --values 0,0.5 --json");
    let bones = &serde_json::from_str::<Value>(&text).unwrap()["bones"];
    assert_eq!(bones[0].get("outside_limits"), None);
    assert_eq!(bones[1]["outside_limits"], json!({"lower": 0.0, "upper": 0.4}));
}

#[test]
fn pose_and_draw_read_a_file_as_editors_save_it() {
    for call in ["pose a --values 0,0.1", "draw a"] {
        let clean = Scratch::new(ARM).rig(call);
        assert_eq!(clean.0, 0);
        for (bytes, cause) in habits() {
            assert_eq!(Scratch::new(bytes).rig(call), clean, "{cause}");
        }
    }
    let spaced = ARM.replace("parent 0", "parent 7").replace('\n', "\r\n\r\n");
    assert!(Scratch::new(spaced).rig("pose a").1.contains("line 5: bone 1: parent is 7"));
}

#[test]
fn offset_on_the_root_gets_a_warning_and_moves_nothing() {
    let moved = Scratch::new(ARM.replace("parent -1 at 0 0", "parent -1 at 0 2"));
    for call in ["check a", "pose a --json", "draw a"] {
        let (status, out, errors) = moved.run(&format!("rig {call}"));
        assert_eq!((status, out), Scratch::new(ARM).rig(call));
        assert!(errors.starts_with("warning: a: line 2: bone 0 has an offset"), "{errors}");
    }
}

#[test]
fn fmt_mends_whatever_check_sends_to_it() {
    for (bytes, cause) in habits() {
        let scratch = Scratch::new(bytes);
        let (status, message) = scratch.rig("check a");
        assert!(status == 1 && message.contains(cause) && message.contains("rig fmt"), "{message}");
        assert_eq!(scratch.rig("fmt a"), (0, String::new()));
        assert_eq!(scratch.read("a"), ARM);
        assert_eq!(fs::read_dir(&scratch.0).unwrap().count(), 1);
    }
}

#[test]
fn fmt_leaves_the_file_alone_when_it_refuses_or_writes_elsewhere() {
    let commented = format!("{ARM} # forearm\n");
    let scratch = Scratch::new(&commented);
    assert_eq!(scratch.rig("fmt a").0, 1);
    assert_eq!(scratch.read("a"), commented);

    let loose = format!("{ARM}\n");
    let scratch = Scratch::new(&loose);
    assert_eq!(scratch.rig("fmt -"), (0, ARM.into()));
    assert_eq!(scratch.rig("fmt a -o -"), (0, ARM.into()));
    assert_eq!(scratch.rig("fmt a -o b.rig").0, 0);
    assert_eq!(scratch.read("b.rig"), ARM);
    assert_eq!(scratch.read("a"), loose);
}

#[cfg(unix)]
#[test]
fn fmt_replaces_the_file_whole_and_keeps_its_mode_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let loose = format!("{ARM}\n");
    let scratch = Scratch::new(&loose);
    let link = scratch.0.path().join("link.rig");
    symlink("a", &link).unwrap();
    fs::set_permissions(scratch.0.path().join("a"), fs::Permissions::from_mode(0o440)).unwrap();
    assert_eq!(scratch.rig("fmt link.rig").0, 2);

    fs::set_permissions(scratch.0.path().join("a"), fs::Permissions::from_mode(0o640)).unwrap();
    let old = fs::File::open(scratch.0.path().join("a")).unwrap();
    assert_eq!(scratch.rig("fmt link.rig").0, 0);
    assert_eq!(scratch.read("a"), ARM);
    assert_eq!(std::io::read_to_string(old).unwrap(), loose, "it was written in place");
    assert!(link.is_symlink());
    assert_eq!(
        fs::metadata(scratch.0.path().join("a")).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn drawing_has_the_pose_to_scale() {
    let (_, svg) = example("arm.rig").rig("draw a --values 0,0.25 --radius 0.5");
    let paths = |class: &str| -> Vec<Vec<(f64, f64)>> {
        let start = format!(r#"<path class="{class}" d="M "#);
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',').unwrap();
            (x.parse().unwrap(), y.parse().unwrap())
        };
        let data = svg.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix("\"/>"));
        data.map(|data| data.split(' ').map(point).collect()).collect()
    };
    let bones = paths("bone");
    let (origin, elbow) = (bones[0][0], bones[0][1]);
    let scale = (elbow.0 - origin.0) / 3.0;
    let is_at = |(x, y): (f64, f64), [world_x, world_y]: [f64; 2]| {
        f64::hypot(origin.0 + scale * world_x - x, origin.1 - scale * world_y - y) < 0.3
    };
    assert!(scale > 100.0 && is_at(bones[1][1], [3.0, 2.0]));
    assert!(is_at(paths("box")[1][0], [2.5, 2.5]) && is_at(paths("box")[1][2], [3.5, -0.5]));
    let sector = &paths("limits")[1];
    let turns = |(x, y): (f64, f64)| f64::atan2(elbow.1 - y, x - elbow.0) / std::f64::consts::TAU;
    assert!(turns(sector[1]).abs() < 1e-3 && (turns(sector[sector.len() - 2]) - 0.4).abs() < 1e-3);
}

#[test]
fn name_stays_text_in_the_drawing() {
    let (_, svg) = Scratch::new(ARM.replace("arm", "<b>R&D</b>\u{ffff}")).rig("draw a");
    assert!(svg.contains(">&lt;b&gt;R&amp;D&lt;/b&gt;\u{fffd}</text>") && !svg.contains("<b>"));
}

#[test]
fn closed_pipe_ends_quietly() {
    let scratch = Scratch::new(ARM);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = scratch.command("rig draw a").stdout(Stdio::from(writer)).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
