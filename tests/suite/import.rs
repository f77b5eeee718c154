//! `boxlock import`, with models that are written here and results that follow from arithmetic.

#![cfg(feature = "import")]

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use base64::prelude::{BASE64_STANDARD, Engine};
use boxlock::*;
use proptest::prelude::Rng;
use serde_json::{Value, json};

use crate::common::*;
use crate::scratch::Scratch;

const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

/// The body that a call spawns, in a script that `boxlock run` accepts.
fn imported(scratch: &Scratch, arguments: &str) -> Body<D3> {
    let (status, _, errors) = scratch.run(format!("import a -o out {arguments}").trim());
    assert_eq!(status, 0, "{errors}");
    assert_eq!(scratch.run("run out").0, 0);
    let line = serde_json::from_str(scratch.read("out").lines().nth(1).unwrap()).unwrap();
    let Command::Spawn { body, .. } = line else { panic!("{line:?}") };
    body
}

fn triangles(file: impl AsRef<[u8]>, arguments: &str) -> Vec<[Vec3; 3]> {
    let body = imported(&Scratch::new(file), arguments);
    let Geometry::Mesh(mesh) = &body.shapes[0].geometry else { panic!("{body:?}") };
    mesh.triangles().iter().map(|corners| corners.map(|i| mesh.vertices()[i as usize])).collect()
}

/// Each triangle's area along its normal.
fn areas(triangles: &[[Vec3; 3]]) -> Vec<Vec3> {
    triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0).collect()
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, arguments: &str, words: &str) {
    let scratch = Scratch::new(file);
    scratch.write("out", "old");
    let (status, _, errors) = scratch.run(format!("import a -o out {arguments}").trim());
    assert!(status == 1 && errors.starts_with("error: a: ") && errors.contains(words), "{errors}");
    assert_eq!(scratch.read("out"), "old");
}

/// The solid that an outline of radii and heights makes as it turns about y.
fn lathe(outline: &[[f32; 2]], sides: usize) -> String {
    let mut text = String::new();
    for (row, [radius, y]) in outline.iter().enumerate() {
        for side in 0..sides {
            let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
            text += &format!("v {} {y} {}\n", radius * cos, radius * sin);
        }
        for side in (0..sides).filter(|_| row > 0) {
            let [a, b] = [side, (side + 1) % sides].map(|side| row * sides + side + 1);
            text += &format!("f {} {a} {b} {}\n", a - sides, b - sides);
        }
    }
    text
}

#[test]
fn a_bucket_in_parts_rests_on_a_mesh_and_holds_a_ball_that_its_hull_keeps_out() {
    let outline = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.85, 1.0], [0.85, 0.15], [0.0, 0.15]];
    let bucket = Scratch::new(lathe(&outline, 12));
    let floor = imported(&Scratch::new(FLOOR), "");
    for (arguments, height) in [("--as parts --resolution 24", 0.15), ("--as hull", 1.0)] {
        let mut world = Session3::new(Config::default()).unwrap();
        let prop = imported(&bucket, &format!("{arguments} --at 0,0.3,0"));
        assert!(prop.shapes.len() <= 32);
        world.spawn(1, floor.clone()).unwrap();
        world.spawn(2, prop).unwrap();
        let ball = Shape::ball(0.2).density(0.1);
        world.spawn(3, Body::dynamic().at([0.0, 2.0, 0.0]).shape(ball)).unwrap();
        steps(&mut world, 90);
        assert_near(position(&world, 2)[1], 0.0, 0.01);
        assert_near(position(&world, 3)[1], height + 0.2, 0.06);

        // Only walls can keep a ball that is thrown sideways.
        for turn in 0..8 {
            let (sin, cos) = (turn as f32 * 2.4).sin_cos();
            world.set_linear_velocity(3, [2.0 * cos, 0.0, 2.0 * sin]).unwrap();
            steps(&mut world, 60);
        }
        let [prop, ball] = [2, 3].map(|entity| world.body(entity).unwrap().position);
        assert_eq!(ball.distance(prop) < 0.85, height < 1.0, "{ball:?} {prop:?}");
    }
}

#[test]
fn a_moving_mesh_falls_through_a_mesh_as_the_manual_says_and_is_not_made() {
    let scratch = Scratch::new(FLOOR);
    let (floor, mut world) = (imported(&scratch, ""), Session3::new(Config::default()).unwrap());
    let falling = Body::dynamic().at([0.0, 1.0, 0.0]).shape(floor.shapes[0].clone());
    // Far from the floor, and there to give it a mass.
    let weight = Shape::new(Geometry::ball(0.5).placed(Pose::at([0.0, 99.0, 0.0])));
    world.spawn(1, floor).and(world.spawn(2, falling.shape(weight))).unwrap();
    steps(&mut world, 60);
    assert!(position(&world, 2)[1] < -3.0);
    let (status, _, errors) = scratch.run("import a --kind dynamic");
    assert!(status == 2 && errors.contains("--as parts"), "{errors}");
}

#[test]
fn a_flat_tiny_or_dense_model_still_gives_a_hull() {
    let needle = "v 0 0 0\nv 50 0 0\nv 0 0.01 0\nf 1 2 3";
    for (file, arguments) in [(FLOOR, ""), (FLOOR, " --scale 0.0001"), (needle, "")] {
        for form in ["hull", "parts --resolution 8"] {
            imported(&Scratch::new(file), &format!("--as {form}{arguments}"));
        }
    }
    assert!(Scratch::new(FLOOR).run("import a --as hull").2.contains("thickened"));

    let arc = Vec::from_iter((0..=300).map(|i| (i as f32 * TAU / 600.0).sin_cos().into()));
    let arc = Vec::from_iter(arc.into_iter().map(|[sin, cos]: [f32; 2]| [sin, -cos]));
    let mut world = weightless::<D3>();
    world.spawn(1, imported(&Scratch::new(lathe(&arc, 240)), "--as hull")).unwrap();
    // 44 corners on a sphere hold at most 88% of it.
    assert_near(world.mass(1).unwrap().mass / (TAU * 2.0 / 3.0), 0.85, 0.03);
}

#[test]
fn a_concave_face_keeps_its_outline_and_its_side() {
    let corners = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\n";
    for (face, side) in
        [("f 1 2 3 4 5 6", 1.0), ("f -2 -3 -4 -5 -6 -1", -1.0), ("f 1 6 5 4 3 2", -1.0)]
    {
        let areas = areas(&triangles(format!("{corners}{face}"), ""));
        assert!(areas.iter().all(|area| area.z * side >= 0.0));
        assert_eq!(areas.iter().map(|area| area.z).sum::<f32>(), 3.0 * side);
    }
}

#[test]
fn an_obj_file_reads_the_same_however_it_was_saved() {
    let dressed = "# caf\u{e9}\nmtllib gone.mtl\no floor\nv -9 0 -9 1 0 0 1\nv\t-9 0 9 # a corner\n\
                   v 9 0 \\\n 9\nv 18 0 -18 2\nvt 0.5\nvn 0 1 0\nusemtl\nl 1 2\nf 1/1/1 2//1 3/1 4\n";
    let wide = |unit: u16| unit.to_le_bytes();
    let files: [Vec<u8>; 5] = [
        dressed.into(),
        dressed.replace('\n', "\r\n").into(),
        dressed.replace('\n', "\r").into(),
        dressed.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{dressed}").encode_utf16().flat_map(wide).collect(),
    ];
    let plain = triangles(FLOOR, "");
    assert_eq!(areas(&plain), [Vec3::Y * 162.0; 2]);
    files.into_iter().for_each(|file| assert_eq!(triangles(file, ""), plain));
}

#[test]
fn options_choose_turn_and_scale() {
    let file = "o a\nv 0 0 100\nv 100 0 100\nv 0 100 100\nf 1 2 3\no b c\nf 3 2 1";
    let expected = [[0.0, 1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, -1.0]].map(Vec3::from);
    assert_eq!(triangles(file, "--only a --z-up --scale 0.01"), [expected]);
    assert_refused(file, "--only d", r#"nothing named "d"; its names include {"a", "b c"}"#);
    let scratch = Scratch::new(file);
    let (_, line, _) = scratch.run("import - --no-header --entity 7 --kind kinematic --at -1,2,3");
    assert!(
        line.starts_with(r#"{"spawn":{"entity":7,"kind":"kinematic","position":[-1.0,2.0,3.0]"#)
    );
    assert_eq!((scratch.run("import a -o a").0, scratch.read("a")), (2, file.into()));
}

#[test]
fn a_bad_obj_file_is_refused_with_its_cause() {
    for (file, words) in [
        ("", "is empty"),
        ("solid cube\nfacet normal 0 0 1", "none of the `v` lines"),
        ("v 0 0 0", "has no faces"),
        ("# one\r\nv 0 0 0\r\nv 0,5 1 2\r\nv 1 1 1", "line 3: `v 0,5 1 2`: a vertex must be"),
        ("v 0 0 0\nf 1 x 1", "line 2: `f 1 x 1`: a face must be"),
        ("v 0 0 0\nf 0 1 2", "names a vertex that the file does not have"),
        ("v 0 0 0\nf 1 1 -9223372036854775808", "names a vertex"),
        ("v 0 0 0\nv 1 0 0\nf 1 2", "a face has 2 corners"),
        ("v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3", "no face of even a square millimetre"),
        ("v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3", "is not finite"),
        ("v 0 0 0\nv 1 0 0\nv 0 1e6 0\nf 1 2 3", "--scale"),
    ] {
        assert_refused(file, "", words);
    }
    let heap = FLOOR.to_owned() + &"f 1 2 3\n".repeat(5000);
    assert_refused(heap, "--as parts --resolution 256", "lower --resolution");
}

/// A unit square in the x–y plane, facing +z, under a node within a node.
fn square() -> (Value, Vec<u8>) {
    let places = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0];
    let mut bytes = places.map(f32::to_le_bytes).as_flattened().to_vec();
    bytes.extend([0_u16, 1, 2, 2, 1, 3].map(u16::to_le_bytes).as_flattened());
    let json = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "outer", "children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 6, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "buffers": [{"byteLength": 60}],
    });
    (json, bytes)
}

/// The square as text, after a change.
fn gltf(change: impl FnOnce(&mut Value)) -> String {
    let (mut json, bytes) = square();
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes));
    json["buffers"][0]["uri"] = uri.into();
    change(&mut json);
    json.to_string()
}

fn glb() -> Vec<u8> {
    let (json, bytes) = square();
    let json = format!("{:600}", json.to_string());
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + 60), word(json.len()), *b"JSON"];
    [header.as_flattened(), json.as_bytes(), &word(60), b"BIN\0", &bytes].concat()
}

#[test]
fn gltf_reads_the_same_from_every_container_and_mode() {
    let plain = triangles(gltf(|_| {}), "");
    assert_eq!(areas(&plain), [Vec3::Z / 2.0; 2]);
    assert_eq!(triangles(glb(), ""), plain);
    let scratch = Scratch::new(gltf(|json| json["buffers"][0]["uri"] = "my%20data.bin".into()));
    scratch.write("my data.bin", square().1);
    assert_eq!(imported(&scratch, ""), imported(&Scratch::new(glb()), ""));

    let strip = json!({"attributes": {"POSITION": 0}, "mode": 5});
    let strip = gltf(|json| json["meshes"][0]["primitives"][0] = strip);
    assert_eq!(areas(&triangles(strip, "")), areas(&plain));

    // Vertex 1 takes the value of vertex 3, which leaves one triangle with any area.
    let indices = json!({"bufferView": 0, "byteOffset": 50, "componentType": 5123});
    let sparse =
        json!({"count": 1, "indices": indices, "values": {"bufferView": 0, "byteOffset": 36}});
    let found = triangles(gltf(|json| json["accessors"][0]["sparse"] = sparse), "");
    assert_eq!(found, [[Vec3::ZERO, Vec3::new(1.0, 1.0, 0.0), Vec3::Y]]);
}

#[test]
fn nodes_move_turn_scale_and_mirror_their_meshes() {
    let file = gltf(|json| {
        json["nodes"][0]["translation"] = json!([10, 0, 0]);
        json["nodes"][0]["rotation"] = json!([0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2]);
        json["nodes"][0]["scale"] = json!([2, 1, 1]);
        json["nodes"][1]["matrix"] = json!([-1, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1]);
    });
    // x is mirrored, doubled and then turned to -z. The square still faces its own +z, now +x.
    let found = triangles(file, "--only outer");
    let expected = [[10.0, 5.0, 0.0], [10.0, 8.0, 0.0], [10.0, 5.0, 2.0]].map(Vec3::from);
    assert!(found[0].iter().zip(expected).all(|(a, b)| a.distance(b) < 1e-5), "{found:?}");
    assert!(areas(&found).iter().all(|area| area.distance(Vec3::X * 3.0) < 1e-5));
}

#[test]
fn a_bad_gltf_file_is_refused_with_its_cause() {
    let zeros = json!({"componentType": 5123, "count": 1_u64 << 60, "type": "SCALAR"});
    for (pointer, value, words) in [
        ("/asset/version", json!("1.0"), "is glTF 1.0"),
        ("/nodes/1", json!({"children": [0]}), "node 0 has two parents, or is its own ancestor"),
        ("/nodes/1/mesh", json!(7), "there is no mesh 7"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(7), "there is no accessor 7"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(1), "must be of type VEC3"),
        ("/accessors/0/count", json!(u64::MAX), "accessor 0: reaches past the end"),
        ("/accessors/0/count", json!(3), "names vertex 3, but there are only 3"),
        ("/accessors/1", zeros, "more triangles than the limit"),
        ("/buffers/0/uri", json!("gone.bin"), "cannot read gone.bin"),
        ("/buffers/0/uri", json!("../a"), "must be a file in the model's folder"),
        ("/buffers/0/uri", json!("data:;base64,!"), "base64 is damaged"),
        ("/scenes", json!("x"), "is not valid glTF"),
    ] {
        assert_refused(gltf(|json| *json.pointer_mut(pointer).unwrap() = value), "", words);
    }
    let draco = "KHR_draco_mesh_compression";
    assert_refused(gltf(|json| json["extensionsRequired"] = json!([draco])), "", draco);
    assert_refused(&glb()[..100], "", "cut short");
    assert_refused(b"glTF\x02\0\0\0\x01\0\0\0", "", "damaged");
}

#[test]
fn no_damage_to_a_file_does_worse_than_a_refusal() {
    let (scratch, mut random, mut accepted) = (Scratch::new(""), seeded(7), 0);
    for round in 0..200 {
        let mut bytes = [glb(), lathe(&[[1.0, 0.0], [2.0, 1.0]], 4).into()][round % 2].clone();
        let digits = Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at] < b'A'));
        for _ in 0..2 {
            let at = digits[random.next_u32() as usize % digits.len()];
            bytes[at] = b"0123456789 -\n\x7f"[random.next_u32() as usize % 14];
        }
        scratch.write("a", bytes);
        let form = ["mesh", "hull", "parts --resolution 8"][round % 3];
        let (status, _, errors) = scratch.run(&format!("import a --as {form}"));
        assert!(status <= 1 && !errors.contains("panic"), "{round}: {errors}");
        accepted += usize::from(status == 0);
    }
    assert!((10..190).contains(&accepted), "{accepted}");
}
