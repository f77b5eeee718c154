//! The strict and lenient readers, and the writer.

use boxlock::rig::{self, Bone, ReadCause, Rig, RigError};
use proptest::prelude::*;

use crate::rig::seeded;

pub(crate) const ARM: &str = include_str!("../data/rigs/arm.rig");
const LID: &str = include_str!("../data/rigs/lid.rig");

fn arm_with(old: &str, new: &str) -> Vec<u8> {
    assert!(ARM.contains(old));
    ARM.replacen(old, new, 1).into_bytes()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// [`ARM`] as editors save it, each with the start of the strict reader's message.
pub(crate) fn habits() -> Vec<(Vec<u8>, &'static str)> {
    let marked = format!("\u{feff}{ARM}");
    let notepad = format!("{marked}\n").replace('\n', "\r\n");
    let spatial = "bone3 0 parent -1 at 0 0 0 len 1.5 axis 0 0 1";
    vec![
        (ARM.replace('\n', "\r\n").into(), "line 1: the line ends in a carriage return (CRLF"),
        (arm_with("0.5\n", "0.5\r"), "line 2: the line ends in a carriage return"),
        (utf16(&notepad, u16::to_le_bytes), "line 1: the file is UTF-16"),
        (utf16(&marked, u16::to_be_bytes), "line 1: the file is UTF-16"),
        (marked.into(), "line 1: the file starts with a byte-order mark"),
        (format!("{ARM}\n").into(), "line 3: the file has a final newline"),
        (format!("{ARM}\n\n").into(), "line 4: the line is blank"),
        (format!(" \n{ARM}").into(), "line 1: the line is blank"),
        (arm_with(" len", "\tlen"), "line 2: there is a tab"),
        (arm_with(" len", "\u{a0}len"), "line 2: there is a special space"),
        (arm_with(" len", "  len"), "line 2: there are two spaces"),
        (arm_with("bone 1", " bone 1"), "line 3: there is a leading space"),
        (arm_with("2\n", "2 \n"), "line 1: there is a trailing space"),
        (arm_with("at 0 0", "at 0.0 0"), r#"line 2: at.x: "0.0" must be spelt "0""#),
        (arm_with("at 0 0", "at 0 -0"), r#"line 2: at.y: "-0" must be spelt "0""#),
        (arm_with("1.5", "+1.5"), r#"line 2: len: "+1.5" must be spelt "1.5""#),
        (arm_with("1.5", "01.50"), r#"line 2: len: "01.50" must be spelt "1.5""#),
        (arm_with("1.5", "1.5e0"), r#"line 2: len: "1.5e0" must be spelt "1.5""#),
        (arm_with("-0.5", "\u{2212}.5"), "line 2: lim.lower: "),
        (arm_with("bones 2", "bones 02"), r#"line 1: bones: "02" must be spelt "2""#),
        (arm_with("bone 1", "bone +1"), r#"line 3: index: "+1" must be spelt "1""#),
        (arm_with("parent -1", "parent -1.0"), r#"line 2: parent: "-1.0" must be spelt "-1""#),
        (arm_with("parent 0", "parent -0"), r#"line 3: parent: "-0" must be spelt "0""#),
        (arm_with("bone 1", "Bone 1"), r#"line 3: record: "Bone" must be spelt "bone""#),
        (
            arm_with("bone 0 parent -1 at 0 0 len 1.5", spatial),
            "line 2: record: the bone is planar",
        ),
    ]
}

fn bits(rig: &Rig) -> Vec<(Option<usize>, [u64; 9])> {
    let numbers = |&Bone { offset: o, length, axis: a, lower, upper, .. }: &Bone| {
        [o.x, o.y, o.z, length, a.x, a.y, a.z, lower, upper].map(f64::to_bits)
    };
    rig.bones().iter().map(|bone| (bone.parent, numbers(bone))).collect()
}

#[test]
fn both_records_have_one_spelling() {
    let forearm = Bone::planar(0, [3f64.sqrt() / 2.0, 0.25], 0.37).limits(-0.125, 0.125);
    let mut lid = Bone::root(1.5).axis([1.0, 0.0, 0.0]);
    lid.offset.z = 0.3;
    for (name, bones, text) in [
        ("arm", vec![Bone::root(1.5), forearm], ARM),
        ("lid", vec![lid], LID),
        ("none", vec![], "rig none bones 0"),
    ] {
        let rig = Rig::from_bones(bones).unwrap();
        assert_eq!(rig::write(name, &rig).unwrap(), text);
        let named = rig::read(text).unwrap();
        assert_eq!((named.name.as_str(), named.rig), (name, rig));
    }
}

#[test]
fn editor_habit_is_named_when_strict_and_passed_when_lenient() {
    for (bytes, expected) in habits() {
        let message = rig::read(&bytes).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}, not {expected}");
        assert_eq!(rig::read_lenient(&bytes), rig::read(ARM), "{expected}");
    }
}

#[test]
fn doubtful_meaning_is_refused_by_both_readers() {
    for (bytes, expected) in [
        (vec![], "line 1: the file is empty"),
        (b"rig arm bones 1\nbone\xe9".to_vec(), "line 2: the bytes are not valid text"),
        (utf16(ARM, u16::to_le_bytes), "line 1: there is a NUL byte"),
        (arm_with("arm", "left arm"), r#"line 1: bones: found "arm", expected "bones""#),
        (arm_with("arm", "a\x1b[0m"), r#"line 1: name: found "a\u{1b}[0m""#),
        (arm_with("bones 2", "bones 1"), "line 1: bones: the header says 1, but the file has 2"),
        (arm_with("bones 2", "bones -2"), r#"line 1: bones: found "-2", expected a count"#),
        (arm_with("bone 1", "bone 2"), r#"line 3: index: found "2", expected 1"#),
        (arm_with("bone 1", "bone4 1"), r#"line 3: record: found "bone4", expected "bone" or"#),
        (arm_with("bone 1", "bone3 1"), r#"line 3: at.z: found "len", expected a number"#),
        (arm_with("0.25", "0.25 1"), r#"line 3: len: found "1", expected "len""#),
        (arm_with("parent 0", "parent -2"), r#"line 3: parent: found "-2""#),
        (arm_with("parent 0", "parent 0.5"), r#"line 3: parent: found "0.5""#),
        (arm_with("1.5", "NaN"), r#"line 2: len: "NaN" is not a finite number"#),
        (arm_with("1.5", "inf"), r#"line 2: len: "inf" is not a finite number"#),
        (arm_with("1.5", "1e999"), r#"line 2: len: "1e999" is not a finite number"#),
        (arm_with("1.5", "1,5"), r#"line 2: len: found "1,5", expected a number with a decimal"#),
        (arm_with(" 0.5\n", "\n"), "line 2: lim.upper: missing"),
        (arm_with("0.5\n", "0.5 7\n"), r#"line 2: found "7", expected the end of the line"#),
        (arm_with("0.5\n", "0.5 # upper arm\n"), "line 2: the format has no comments"),
    ] {
        let message = rig::read(&bytes).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}, not {expected}");
        assert_eq!(rig::read_lenient(&bytes), rig::read(&bytes));
    }
}

#[test]
fn broken_utf16_is_not_patched_up() {
    let whole = utf16(&format!("\u{feff}{ARM}"), u16::to_le_bytes);
    for tail in [&[b'5'][..], &[0x00, 0xd8]] {
        let error = rig::read_lenient([&whole, tail].concat()).unwrap_err();
        assert_eq!((error.line, error.cause), (3, ReadCause::Encoding));
    }
}

/// Reserving room for either count would abort or panic.
#[test]
fn lying_bone_count_allocates_nothing() {
    for declared in [usize::MAX, usize::MAX / 256] {
        let error = rig::read(arm_with("bones 2", &format!("bones {declared}"))).unwrap_err();
        assert_eq!(error.cause, ReadCause::BoneCount { declared, found: 2 });
    }
}

#[test]
fn reader_does_not_judge_parents() {
    for parent in ["parent -1", "parent 1", "parent 99"] {
        let text = arm_with("parent 0", parent);
        let rig = rig::read(&text).unwrap().rig;
        assert_eq!(rig.check().unwrap_err().bone(), Some(1));
        assert_eq!(rig::write("arm", &rig).unwrap().into_bytes(), text);
    }
}

#[test]
fn name_that_could_not_be_read_back_is_refused() {
    for name in ["", "left arm", "a\nb", "a\r", "a\tb", "a\0", "a\u{a0}b", "\u{feff}a"] {
        assert_eq!(rig::write(name, &Rig::new()), Err(RigError::BadName(name.into())));
    }
    for name in ["bones", "#1", "épaule", "腕", "<&>"] {
        assert_eq!(rig::read(rig::write(name, &Rig::new()).unwrap()).unwrap().name, name);
    }
}

fn any_rig() -> impl Strategy<Value = Rig> {
    use prop::num::f64::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    let number = prop_oneof![POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO, -2.0..2.0];
    let bone = (any::<Option<usize>>(), any::<bool>(), prop::array::uniform9(number)).prop_map(
        |(parent, planar, [x, y, z, length, ax, ay, az, lower, upper])| {
            let spatial = Bone::child(0, [x, y, z], length).axis([ax, ay, az]);
            let mut bone = if planar { Bone::planar(0, [x, y], length) } else { spatial };
            bone.parent = parent;
            bone.limits(lower, upper)
        },
    );
    prop::collection::vec(bone, 0..6).prop_map(|bones| Rig::from_bones(bones).unwrap())
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn whatever_is_written_reads_back_to_the_same_bits(rig in any_rig()) {
        let named = rig::read(rig::write("any", &rig).unwrap()).unwrap();
        prop_assert_eq!(bits(&named.rig), bits(&rig));
    }
}

/// Every text one byte away from a sample, which is where a lax reader would slip.
#[test]
fn whatever_is_accepted_is_written_back_to_the_same_bytes() {
    let mut accepted = 0;
    for sample in [ARM, LID].map(str::as_bytes) {
        for at in 0..=sample.len() {
            let (before, after) = sample.split_at(at);
            let insertions = b"0139-+.eEb# \t\r\n\0\xff".chunks(1).chain([&[][..]]);
            for (new, cut) in insertions.flat_map(|new| [(new, 0), (new, after.len().min(1))]) {
                let text = [before, new, &after[cut..]].concat();
                let Ok(named) = rig::read(&text) else { continue };
                assert_eq!(rig::write(&named.name, &named.rig).unwrap().into_bytes(), text);
                accepted += usize::from(text != sample);
            }
        }
    }
    assert!(accepted > 500, "only {accepted} changed texts were accepted");
}
