//! Any bytes, as a script to run and as a replay file to verify and to play.

#![no_main]

mod asserts;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use boxlock::script::{self, Notice, Options, Player, Runner};

/// A short line may rightly ask for millions of ticks, which would pass for a hang.
const MAX_TICKS: usize = 150;

/// Runs `work`, and leaves it when it has made too many ticks.
fn briefly(work: impl FnOnce(&mut dyn FnMut(Notice<'_>))) {
    let mut ticks = 0;
    let mut notify = |notice: Notice<'_>| {
        ticks += usize::from(matches!(notice, Notice::Stepped { .. }));
        if ticks > MAX_TICKS {
            // Unlike a panic, this does not call the hook in which libFuzzer aborts.
            resume_unwind(Box::new(()));
        }
    };
    _ = catch_unwind(AssertUnwindSafe(|| work(&mut notify)));
}

libfuzzer_sys::fuzz_target!(init: asserts::report_once(), |bytes: &[u8]| {
    let options = Options::default();
    briefly(|notify| {
        let mut answers = Vec::new();
        _ = Runner::new(options.keep_going(true)).run(bytes, &mut answers, notify);
        for answer in str::from_utf8(&answers).expect("answers are UTF-8").lines() {
            serde_json::from_str::<serde_json::Value>(answer).expect(answer);
        }
    });
    briefly(|notify| _ = script::verify(bytes, options, notify));
    if let Ok(mut player) = Player::new(bytes, options) {
        (0..MAX_TICKS).map_while(|_| player.advance().ok()?).for_each(drop);
    }
});
