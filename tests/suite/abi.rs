//! The C header against its released baselines, and `boxlock abi` against the header. The library's
//! functions are tested by real hosts: see .ci/capi.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use boxlock::capi::{ABI_VERSION, build_id, records};

const HEADER: &str = include_str!("../../native/include/boxlock.h");

/// Each constant, type and prototype on one line, without comments.
fn declarations(header: &str) -> BTreeSet<String> {
    let lines = header.lines().skip_while(|line| !line.starts_with("// ----"));
    let lines = lines.take_while(|line| !line.starts_with("#ifdef")).map(str::trim);
    let (mut all, mut open) = (BTreeSet::new(), Vec::new());
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with("//")) {
        open.push(line);
        let in_struct = open[0].ends_with('{') && !line.starts_with('}');
        if line.starts_with('#') || line.ends_with(';') && !in_struct {
            all.insert(std::mem::take(&mut open).join(" ").replace("( ", "("));
        }
    }
    all.retain(|line| !line.starts_with("#define BOXLOCK_ABI_VERSION "));
    all
}

/// The first thing that makes a header unfit to be the present version.
fn breach(header: &str) -> Option<String> {
    let now = declarations(header);
    for version in 1..=ABI_VERSION {
        let name = format!("tests/data/abi/v{version}.txt");
        let released = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(&name));
        let Ok(released) = released else {
            let draft = Path::new(env!("CARGO_TARGET_TMPDIR")).join("abi.txt");
            fs::write(&draft, now.iter().map(|line| format!("{line}\n")).collect::<String>())
                .unwrap();
            return Some(format!("there is no baseline: copy {} to {name}", draft.display()));
        };
        let released: BTreeSet<String> = released.lines().map(String::from).collect();
        if let Some(lost) = released.difference(&now).next() {
            return Some(format!("released in version {version}, and changed or gone: {lost}"));
        }
        if let Some(new) = now.difference(&released).next().filter(|_| version == ABI_VERSION) {
            return Some(format!("new, so BOXLOCK_ABI_VERSION must rise: {new}"));
        }
    }
    None
}

#[test]
fn nothing_released_has_changed() {
    assert_eq!(breach(HEADER), None);
}

#[test]
fn a_changed_record_constant_or_signature_is_a_breach() {
    for (from, to, named) in [
        ("uint32_t sub_steps;", "uint64_t sub_steps;", "gone: typedef struct boxlock_config {"),
        ("float snap;", "float snap;\nfloat more;", "gone: typedef struct boxlock_character_move"),
        ("BOXLOCK_LIMIT 11", "BOXLOCK_LIMIT 12", "gone: #define BOXLOCK_LIMIT 11"),
        ("boxlock_ball(float", "boxlock_ball(double", "boxlock_ball(float radius);"),
        ("BOXLOCK_OK 0", "BOXLOCK_OK 0\n#define BOXLOCK_NEW 1", "must rise: #define BOXLOCK_NEW"),
    ] {
        let found = breach(&HEADER.replace(from, to)).unwrap_or_default();
        assert!(found.contains(named), "{to}: {found}");
    }
}

#[test]
fn the_table_has_the_records_and_fields_of_the_header() {
    let declared: BTreeSet<(String, Vec<String>)> = declarations(HEADER)
        .iter()
        .filter_map(|line| {
            let (name, rest) = line.strip_prefix("typedef struct ")?.split_once(" { ")?;
            let fields = rest.split_once("; }")?.0.split("; ");
            let fields = fields.map(|field| field.rsplit([' ', '*']).next().unwrap().to_owned());
            Some((name.to_owned(), fields.collect()))
        })
        .collect();
    let listed = records().iter().map(|record| {
        (record.name.to_string(), record.fields.iter().map(|it| it.name.to_string()).collect())
    });
    assert_eq!(listed.collect::<BTreeSet<_>>(), declared);
}

#[cfg(feature = "cli")]
mod command_line {
    use std::process::Command;

    use serde_json::{Value, json};

    use super::*;

    /// The exit status, standard output and standard error.
    fn abi(arguments: &[&str]) -> (i32, String, String) {
        let boxlock = env!("CARGO_BIN_EXE_boxlock");
        let output = Command::new(boxlock).arg("abi").args(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    fn report() -> Value {
        serde_json::from_str(&abi(&["--json"]).1).unwrap()
    }

    fn check(contents: impl AsRef<[u8]>) -> (i32, String, String) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, contents).unwrap();
        abi(&["--check", file.path().to_str().unwrap()])
    }

    /// As a host would write it, from the header.
    fn host() -> Value {
        let fields = [("entity", 0), ("shape_index", 8), ("part", 12)];
        let fields = fields.map(|(name, offset)| json!({"name": name, "offset": offset}));
        json!({"abi_version": 1, "records": [
            {"name": "boxlock_shape_ref", "size": 16, "fields": fields}
        ]})
    }

    #[test]
    fn it_names_the_build_and_the_records() {
        let (report, pins) = (report(), include_str!("../../extern/pins.toml"));
        assert_eq!(report["abi_version"], ABI_VERSION);
        assert_eq!(report["simulation_version"], boxlock::SIMULATION_VERSION);
        assert!(["avx2", "baseline"].contains(&report["simd"].as_str().unwrap()));
        for (index, name) in ["box2d", "box3d"].into_iter().enumerate() {
            let Value::Object(engine) = &report["engines"][index] else { panic!("{report}") };
            let (commit, digest) = (&engine["commit"], &engine["digest"]);
            assert_eq!(engine["name"], name);
            assert!(
                pins.contains(&format!("commit = {commit}")) && pins.contains(&digest.to_string())
            );
        }
        assert!(build_id().split(' ').all(|part| HEADER.contains(part)));
        let for_people = abi(&[]).1;
        assert!(
            for_people.contains("\nboxlock_vec3: size 12, alignment 4\n     0  x\n     4  y\n")
        );
    }

    /// The item of a list in the report that has this name.
    fn named<'a>(list: &'a mut Value, name: &str) -> &'a mut Value {
        list.as_array_mut().unwrap().iter_mut().find(|item| item["name"] == name).unwrap()
    }

    #[test]
    fn the_report_is_enough_to_write_every_declaration_of_the_baseline() {
        let report = report();
        let list = |value: &Value| value.as_array().unwrap().clone();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let declare =
            |c_type: &Value, name: &str| format!("{} {name}", text(c_type)).replace("* ", "*");
        let members = |members: &Value| -> Vec<String> {
            list(members).iter().map(|it| declare(&it["type"], &text(&it["name"]))).collect()
        };
        let mut written = BTreeSet::from(["typedef int32_t boxlock_status;".to_owned()]);
        for handle in list(&report["handles"]).iter().map(text) {
            written.insert(format!("typedef struct {handle} {handle};"));
        }
        for constant in list(&report["constants"]) {
            written.insert(format!("#define {} {}", text(&constant["name"]), constant["value"]));
        }
        for record in list(&report["records"]) {
            let (name, fields) = (text(&record["name"]), members(&record["fields"]).join("; "));
            written.insert(format!("typedef struct {name} {{ {fields}; }} {name};"));
        }
        for function in list(&report["functions"]) {
            let head =
                declare(&function["returns"], &format!("BOXLOCK_CALL {}", text(&function["name"])));
            let parameters = members(&function["parameters"]).join(", ");
            written.insert(format!("BOXLOCK_API {head}({parameters});").replace("()", "(void)"));
        }
        assert_eq!(written, declarations(HEADER));
    }

    #[test]
    fn a_wrong_type_constant_or_signature_is_refused_by_name() {
        fn remove(all: &mut Value) -> &mut Value {
            named(&mut all["functions"], "boxlock_remove")
        }
        type Change = fn(&mut Value);
        let cases: [(Change, &str); 11] = [
            (
                |all| {
                    named(&mut all["records"], "boxlock_vec3")["fields"][1]["type"] =
                        json!("int32_t")
                },
                "boxlock_vec3.y has type `int32_t` in the host and `float` in the library",
            ),
            (
                |all| named(&mut all["constants"], "BOXLOCK_LIMIT")["value"] = json!(12),
                "BOXLOCK_LIMIT is 12 in the host and 11",
            ),
            (|all| all["constants"][0]["name"] = json!("X"), "X is missing in the library"),
            (|all| all["constants"][0]["valeu"] = json!(1), "constants: unknown field `valeu`"),
            (|all| all["Functions"] = json!([]), "did you mean `functions`?"),
            (|all| remove(all)["name"] = json!("erase"), "erase is missing in the library"),
            (|all| remove(all)["returns"] = json!("void"), "boxlock_remove returns `void` in the"),
            (|all| remove(all)["parameters"] = json!([]), "has parameters: 0 in the host and 2"),
            (
                |all| remove(all)["parameters"][1]["type"] = json!("void *"),
                "entity has type `void *`",
            ),
            (|all| remove(all)["parameters"][0]["type"] = json!("void **"), "session has type"),
            (
                |all| remove(all)["parameters"][0]["type"] = json!("boxlock_rig *"),
                "session has type",
            ),
        ];
        for (change, named) in cases {
            let mut table = report();
            change(&mut table);
            let (status, _, err) = check(table.to_string());
            assert!(status == 1 && err.contains(named), "{named}: {status} {err}");
        }
    }

    #[test]
    fn a_host_may_spell_types_as_its_language_can() {
        let mut host = host();
        host["functions"] = json!([{"name": "boxlock_create", "returns": "int32_t", "parameters": [
            {"type": "struct boxlock_host*"}, {"type": "void*"}, {"name": "out", "type": "void * *"}
        ]}]);
        host["constants"] = json!("a key of its own, from before version 3");
        let (status, out, err) = check(host.to_string());
        assert!(status == 0 && out.contains("matches"), "{out}{err}");
        host["functions"][0]["returns"] = json!("uint32_t");
        assert_eq!(check(host.to_string()).0, 1);
    }

    #[test]
    fn a_right_table_passes_however_it_was_saved() {
        let text = format!("\u{feff}{:#}\r\n", host());
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [report().to_string().into_bytes(), text.into_bytes(), utf16] {
            let (status, out, err) = check(file);
            assert!(status == 0 && out.contains("matches"), "{out}{err}");
        }
    }

    #[test]
    fn a_table_of_another_build_is_refused_by_name() {
        type Change = fn(&mut Value);
        let cases: [(Change, &str); 9] = [
            (|all| all["engines"][0]["commit"] = json!("abc"), "box2d has commit abc in the host"),
            (|all| all["engines"][1]["digest"] = json!("abc"), "box3d has digest abc in the host"),
            (|all| all["engines"][1]["name"] = json!("jolt"), "jolt is missing in the library"),
            (|all| all["engines"][0]["comit"] = json!("abc"), "unknown field `comit`"),
            (|all| all["simulation_version"] = json!(99), "simulation_version is 99 in the host"),
            (|all| all["simulation_version"] = json!(0), "simulation_version is 0 in the host"),
            (|all| all["simulation_version"] = json!(1), "is 1, but build_id is of version"),
            (|all| all["simulationVersion"] = json!(99), "mean `simulation_version`?"),
            (|all| all["id"] = all["build_id"].clone(), "mean `build_id`?"),
        ];
        for (change, named) in cases {
            let mut table = report();
            change(&mut table);
            let (status, _, err) = check(table.to_string());
            assert!(status == 1 && err.contains(named), "{named}: {status} {err}");
        }
        for key in ["buildid", "biuld_id", "build-id", "buildId", "BUILD_ID", "build_ids", "build"]
        {
            let mut host = host();
            host[key] = json!("anything");
            let (status, _, err) = check(host.to_string());
            assert!(status == 1 && err.contains(key) && err.contains("`build_id`?"), "{err}");
        }
    }

    #[test]
    fn a_table_may_name_an_older_version_and_have_keys_of_its_own() {
        let mut table = report();
        let (_, engines) = table["build_id"].as_str().unwrap().split_once(' ').unwrap();
        table["build_id"] = json!(format!("simulation=1 {engines}"));
        table["simulation_version"] = json!(1);
        table["simd"] = json!("another");
        table["engine"] = json!("Godot");
        table["build_date"] = json!("today");
        let (status, out, err) = check(table.to_string());
        assert!(status == 0 && out.contains("matches"), "{out}{err}");
    }

    #[test]
    fn a_wrong_table_is_refused_by_name() {
        type Change = fn(&mut Value);
        let cases: [(Change, &str); 11] = [
            (|host| host["abi_version"] = json!(99), "abi_version is 99 in the host and"),
            (|host| host["build_id"] = json!("simulation=1 box2d=abc"), "`box2d=abc` in the host"),
            (|host| host["records"] = json!([]), "lists no records"),
            (|host| host["records"] = json!(1), "not a table"),
            (|host| host["records"][0]["name"] = json!("ref"), "ref is missing in the library"),
            (|host| host["records"][0]["size"] = json!(24), "_ref has size 24 in the host and 16"),
            (|host| host["records"][0]["align"] = json!(1), "_ref has alignment 1 in the host"),
            (|host| host["records"][0]["fields"][2]["offset"] = json!(10), ".part has offset 10"),
            (|host| host["records"][0]["fields"][0]["size"] = json!(4), ".entity has size 4"),
            (|host| host["records"][0]["fields"][2]["name"] = json!("x"), ".part is missing in"),
            (
                |host| {
                    let fields = host["records"][0]["fields"].as_array_mut().unwrap();
                    fields.push(json!({"name": "extra", "offset": 14}));
                },
                "boxlock_shape_ref.extra is missing in the library",
            ),
        ];
        for (change, named) in cases {
            let mut host = host();
            change(&mut host);
            let (status, _, err) = check(host.to_string());
            assert!(status == 1 && err.contains(named), "{named}: {status} {err}");
        }
        assert_eq!(abi(&["--check", "no/such/file"]).0, 2);
    }
}
