//! Any bytes, through both rig readers, the writer and posing.

#![no_main]

use boxlock::rig::{self, RigError};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let strict = rig::read(bytes);
    if let Err(error) = &strict {
        assert!(!error.to_string().contains(char::is_control), "unprintable message: {error:?}");
    }
    let Ok(named) = rig::read_lenient(bytes) else {
        assert!(strict.is_err(), "only the strict reader accepts this");
        return;
    };

    let text = rig::write(&named.name, &named.rig).expect("a name that was read can be written");
    assert_eq!(rig::read(&text).as_ref(), Ok(&named));
    assert_eq!(strict.is_ok(), text.as_bytes() == bytes, "strict means the writer's bytes");

    let values: Vec<f64> = named.rig.bones().iter().map(|bone| bone.upper).collect();
    match named.rig.frames(&values) {
        Ok(frames) => assert!(frames.iter().all(|frame| frame.position.is_finite())),
        Err(error) => {
            assert!(matches!(error, RigError::Inadmissible(_) | RigError::Overflow { .. }))
        }
    }
});
