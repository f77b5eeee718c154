//! How the lines of a script are read, and why they are refused.

use std::io::{self, BufReader, Read};

use boxlock::script::limits::MAX_LINE_BYTES;
use boxlock::script::{Error, Options, Runner};
use boxlock::{D2, Rot2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::script::{PLANE, SPACE, answers, fixture, output};

fn opened(lines: &[&str]) -> Runner {
    let mut runner = Runner::new(Options::default());
    lines.iter().for_each(|line| runner.answer(line, io::sink()).unwrap());
    runner
}

/// Each case is a line, then ` => `, then how its code and message begin.
#[track_caller]
fn assert_refusals(before: &[&str], cases: &str) {
    for case in cases.trim().lines() {
        let (line, expected) = case.trim().split_once(" => ").unwrap();
        let Err(Error::Refused(refusal)) = opened(before).answer(line, io::sink()) else {
            panic!("accepted: {line}");
        };
        let said = format!("{}: {}", refusal.code, refusal.message);
        assert!(said.starts_with(expected), "{line}\n  said {said}\n  not  {expected}");
    }
}

#[test]
fn a_refusal_names_the_key_and_the_cause() {
    assert_refusals(
        &[PLANE],
        r#"
        {"spwan":{}} => syntax: unknown operation `spwan`; did you mean `spawn`?
        {"spawn":{"entiy":1}} => syntax: spawn: unknown key `entiy`; did you mean `entity`?
        {"spawn":{"entity":1,"Position":[0,0]}} => syntax: spawn: unknown key `Position`; did you mean `position`?
        {"spawn":{"entity":1,"pos":[0,0]}} => syntax: spawn: unknown key `pos`; did you mean `position`?
        {"remove":{"id":1}} => syntax: remove: unknown key `id`; expected one of `entity`
        {"spawn":{"entity":1,"kind":"statik"}} => syntax: spawn.kind: unknown name `statik`; did you mean `static`?
        {"spawn":{"entity":1,"shapes":[{"geometry":{"ball":{"raduis":1}}}]}} => syntax: spawn.shapes[0].geometry.ball: unknown key `raduis`; did you mean `radius`?
        {"spawn":{"entity":1,"entity":1}} => syntax: spawn: repeated key `entity`
        {"spawn":{"entity":1,"position":{"x":1,"y":1,"x":1}}} => syntax: spawn.position: repeated key `x`
        {"step":{},"step":{}} => syntax: repeated key `step`
        {"step":{},"state":{}} => syntax: unexpected key `state` beside `step`
        {"spawn":{}} => syntax: spawn: missing key `entity`
        {"spawn":{"entity":1,"position":[1]}} => syntax: spawn.position: expected 2 items, found 1
        {"spawn":{"entity":1,"position":[1,2,3]}} => syntax: spawn.position: expected 2 items, found 3
        {"spawn":{"entity":1,"position":{"x":1,"y":2,"z":3}}} => syntax: spawn.position: unknown key `z`
        {"spawn":{"entity":1,"position":[1,"2"]}} => syntax: spawn.position[1]: expected a number, found the string "2"
        {"spawn":{"entity":1,"position":[1e39,0]}} => syntax: spawn.position[0]: 1e39 does not fit a 32-bit float
        {"spawn":{"entity":1,"position":[NaN,0]}} => syntax: spawn.position[0]: expected a number, found `NaN`
        {"spawn":{"entity":1,"position":[.5,0]}} => syntax: spawn.position[0]: expected a number, found `.5`
        {"spawn":{"entity":1,"position":null}} => syntax: spawn.position: expected a vector, found `null`
        {"spawn":{"entity":1,"rotation":1e39}} => syntax: spawn.rotation: 1e39 does not fit
        {"spawn":{"entity":1,"rotation":[1,0]}} => syntax: spawn.rotation: expected an angle in radians
        {"spawn":{"entity":1,"rotation":{"cos":2,"sin":0}}} => invalid: entity 1: rotation has length 2
        {"spawn":{"entity":1,"bullet":1}} => syntax: spawn.bullet: expected true or false, found `1`
        {"spawn":{"entity":1,"locks":[true]}} => syntax: spawn.locks: expected an object, found an array
        {"spawn":{"entity":1,"shapes":[{"geometry":"ball"}]}} => syntax: spawn.shapes[0].geometry: expected an object with one key
        {"remove":[1]} => syntax: remove: expected an object, found an array
        {"remove":{"entity":-1}} => syntax: remove.entity: is -1, must be a whole number from 0
        {"remove":{"entity":1.5}} => syntax: remove.entity: is 1.5, must be a whole number
        {"remove":{"entity":18446744073709551616}} => syntax: remove.entity: is 18446744073709551616, must be
        {"remove":{"entity":"0x10000000000000000"}} => syntax: remove.entity: is "0x10000000000000000", must be
        {"remove":{"entity":"+1"}} => syntax: remove.entity: is "+1", must be
        {"step":{"ticks":"5"}} => syntax: step.ticks: expected a whole number, found the string "5"
        {"step":{"ticks":10000001}} => limit: step.ticks: is 10000001, and the limit is 10000000
        {"step":{"digest":"12"}} => syntax: step.digest: expected 16 hexadecimal digits
        {"step":{"ticks":1,}} => syntax: step: expected a key in double quotes, found `}` (column 20)
        {"step":{} => syntax: expected `,` or `}`, found the end of the line
        {"step":{}} {"step":{}} => syntax: expected the end of the line
        {"save":{"name":"\ud800"}} => syntax: save.name: bad escape
        [{"step":{}}] => syntax: expected one JSON object on each line, found an array
        {"boxlock":1,"dimension":2} => syntax: `boxlock` belongs to the header
        {"raycast":{"origin":[0,0],"end":[0,0]}} => invalid: raycast:
        {"state":{"entities":[4]}} => unknown_entity: entity 4
        "#,
    );
    assert_refusals(
        &[SPACE],
        r#"
        {"spawn":{"entity":1,"rotation":[0,0,1]}} => syntax: spawn.rotation: expected an array of length 4, found 3 items
        {"spawn":{"entity":1,"rotation":[0,0,0,1,0]}} => syntax: spawn.rotation: expected 4 items, found 5
        {"spawn":{"entity":1,"rotation":0.5}} => syntax: spawn.rotation: expected a quaternion
        {"spawn":{"entity":1,"rotation":{"axis":[0,1,0],"angel":1}}} => syntax: spawn.rotation: unknown key `angel`; did you mean `angle`?
        {"add_shape":{"entity":1,"shape":{"geometry":{"mesh":{"vertices":[],"triangles":[[0,1,2],[0,1,2,3]]}}}}} => syntax: add_shape.shape.geometry.mesh.triangles[1]: expected 3 items, found 4
        "#,
    );
}

#[test]
fn a_wrong_header_says_what_is_wrong_with_it() {
    assert_refusals(
        &[],
        r#"
        {"step":{}} => syntax: a script must begin with a header
        {"boxlock":2,"dimension":2,"new":true} => invalid: boxlock: is 2, and this release reads format 1
        {"boxlock":1,"dimension":4} => invalid: dimension: is 4, must be 2 or 3
        {"boxlock":1} => syntax: missing key `dimension`
        {"boxlock":1,"dimensions":3} => syntax: unknown key `dimensions`; did you mean `dimension`?
        {"boxlock":1,"dimension":2,"dimension":2} => syntax: repeated key `dimension`
        {"config":{"gravity":[0,1]},"boxlock":1,"dimension":3} => syntax: config.gravity: expected 3 items, found 2
        {"boxlock":1,"dimension":2,"config":{"substeps":2}} => syntax: config: unknown key `substeps`; did you mean `sub_steps`?
        {"boxlock":1,"dimension":2,"config":{"tick_rate":0}} => invalid: config: tick_rate is 0
        "#,
    );
    assert_eq!(answers("// nothing\n")[0]["error"]["code"], "syntax");
}

#[test]
fn a_file_is_read_however_an_editor_saved_it() {
    let clean = fixture("drop");
    let habits = format!("\n  // ½ 🙂\n# b\n\t\n{}", clean.trim_end().replace('\n', " \r\n\r\n"));
    let marked = format!("\u{feff}{habits}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let respelt = clean
        .replace(PLANE, r#"{ "dimension" : 2 , "boxloc\u006b" : 1 }"#)
        .replace(r#""entity":2,"position":[0,4]"#, r#""position":{"y":4.0,"x":0e0},"entity":"0x2""#)
        .replace(r#""entity":1"#, r#""entity":"1""#)
        .replace("ball", "circle");
    let latin_comment = [b"# caf\xe9\n", clean.as_bytes()].concat();
    let files: [Vec<u8>; 6] = [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        habits.into(),
        marked.clone().into(),
        respelt.into(),
        latin_comment,
    ];
    for file in files {
        assert_eq!(output(file), output(&clean));
    }
    let unmarked: Vec<u8> = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(output(unmarked).contains("UTF-16 with a byte-order mark"));
    assert!(output(format!("# a\n{clean}").replace('\n', "\r")).contains("bare CR"));
}

#[test]
fn a_stream_is_read_no_further_than_its_line_in_any_encoding() {
    // In UTF-16, each of these three letters has a byte that is a newline in UTF-8.
    let (read, rest) = (format!("\u{feff}# \u{a0a}\u{a05}\u{10a}🙂\n{PLANE}\n{{}}\n"), "# rest\n");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        for capacity in [1, 2, 3, 7, 4096] {
            let file = [encode(&read), encode(rest)].concat();
            let mut input = std::io::BufReader::with_capacity(capacity, &file[..]);
            let mut runner = boxlock::script::Runner::new(Default::default());
            let error = runner.run(&mut input, std::io::sink(), |_| {}).unwrap_err();
            assert!(error.to_string().starts_with("line 3: "), "{error}");
            assert_eq!([input.buffer(), input.get_ref()].concat(), encode(rest));
        }
    }
}

#[test]
fn broken_utf16_spoils_only_its_own_line() {
    let units = |text: &str| text.encode_utf16().collect::<Vec<_>>();
    let parts = [units("\u{feff}#"), units(&format!("\n{PLANE}\n{{")), units("\n{\"state\":{}}")];
    let file: Vec<u8> = parts.join(&0xD800).into_iter().flat_map(u16::to_le_bytes).collect();
    let answers = answers(file);
    assert!(answers[1]["error"]["message"].as_str().unwrap().contains("not valid text"));
    assert_eq!((&answers[1]["error"]["line"], &answers[2]["bodies"]), (&json!(3), &json!([])));
}

#[test]
fn every_physical_line_counts() {
    let answers = answers(format!("\n// a\r\n{PLANE}\n\n{{}}\n#\n{{"));
    assert_eq!([&answers[1]["error"]["line"], &answers[2]["error"]["line"]], [5, 7]);
}

#[test]
fn a_float_is_rounded_once() {
    // Just above the midpoint of 1 and the next f32. As an f64 it is the midpoint, which rounds to 1.
    let text = "1.00000005960464477539062500000000001";
    let spawn = format!(r#"{{"spawn":{{"entity":1,"position":[{text},-0.0],"rotation":{text}}}}}"#);
    let body = opened(&[PLANE, &spawn]).timeline::<D2>().unwrap().body(1).unwrap();
    assert_eq!(body.position.x, 1f32.next_up());
    assert!(body.position.y.is_sign_negative());
    assert_eq!(body.rotation, Rot2::from_angle(1f32.next_up()));
}

#[test]
fn the_largest_id_keeps_every_bit() {
    let script = [PLANE, r#"{"spawn":{"entity":"0xFFFFFFFFFFFFFFFF"}}"#, r#"{"state":{}}"#];
    assert_eq!(answers(script.join("\n"))[2]["bodies"][0]["entity"], json!(u64::MAX));
}

#[test]
fn deep_nesting_is_refused_and_not_followed() {
    let compounds = r#"{"compound":{"children":["#.repeat(100_000);
    let line = format!(r#"{{"add_shape":{{"entity":1,"shape":{{"geometry":{compounds}"#);
    assert_eq!(answers(format!("{SPACE}\n{line}"))[1]["error"]["code"], "limit");
    let header = format!(r#"{{"boxlock":1,"dimension":2,"engines":{}"#, "[".repeat(100_000));
    assert_eq!(answers(header)[0]["error"]["code"], "limit");
}

#[test]
fn an_endless_line_is_refused_at_the_limit() {
    let mut endless = io::repeat(b'x').take(u64::MAX);
    let outcome = opened(&[PLANE]).run(BufReader::new(&mut endless), io::sink(), |_| {});
    assert!(matches!(outcome, Err(Error::Refused(refusal)) if refusal.code == "limit"));
    assert!(u64::MAX - endless.limit() < MAX_LINE_BYTES as u64 + 100_000);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_float_is_written_to_read_back_the_same(bits in 0..1e6f32.to_bits()) {
        let x = f32::from_bits(bits);
        let spawn = format!(r#"{{"spawn":{{"entity":1,"position":[{x:e},0]}}}}"#);
        let printed = output([PLANE, &spawn, r#"{"definition":{"entity":1}}"#].join("\n"));
        let written = printed.split(r#""position":{"x":"#).nth(1).unwrap().split(',').next().unwrap();
        prop_assert_eq!(written.parse::<f32>().unwrap().to_bits(), bits);
    }

    /// `serde_json` is the judge of what is JSON.
    #[test]
    fn a_damaged_line_is_answered_and_never_taken_for_json(
        line: prop::sample::Index,
        place: prop::sample::Index,
        damage in r#"[\]\[{}",:\\0-9a-e. é-]{0,2}"#,
        cut in 0..3usize,
    ) {
        let script = fixture("every-operation-3d");
        let mut line = line.get(&script.lines().skip(2).collect::<Vec<_>>()).to_string();
        let place = place.index(line.len());
        line.replace_range(place..line.len().min(place + cut), &damage);
        let answers = answers(format!("{SPACE}\n{line}"));
        if serde_json::from_str::<serde_json::Value>(&line).is_err() {
            prop_assert_eq!(&answers[1]["error"]["code"], "syntax");
        }
    }
}
