//! Carries out a line, and answers both for a person and for a program.

use std::error::Error;
use std::io::Write;
use std::thread;
use std::time::{Duration, Instant};

use boxlock::lab::{Input, Lab};
use serde_json::{Value, json};

use super::draw;
use super::line::{Line, When};

type Result<T = Answer> = std::result::Result<T, Box<dyn Error>>;

pub(super) struct Answer {
    pub(super) text: String,
    /// An object.
    pub(super) json: Value,
}

/// `screen` is standard output, if a person is watching it.
pub(super) fn carry_out(
    lab: &mut Lab,
    line: Line,
    screen: Option<&mut (dyn Write + '_)>,
) -> Result {
    match line {
        Line::Step { ticks } => advance(lab, ticks, None),
        Line::Play { ticks } => advance(lab, ticks, screen),
        Line::Seek { tick } => travel(lab, Lab::seek, tick),
        Line::Rewind { tick } => travel(lab, Lab::rewind, tick),
        Line::Back { ticks } => {
            let now = lab.tick();
            let early = || format!("cannot go back {ticks} ticks from tick {now}");
            travel(lab, Lab::seek, now.checked_sub(ticks).ok_or_else(early)?)
        }
        Line::Fling { slot, x, y, when } => {
            give(lab, when, Input::Fling { slot, impulse: [x, y].into() })
        }
        Line::Freeze { slot, when } => give(lab, when, Input::Freeze { slot }),
        Line::Unfreeze { slot, when } => give(lab, when, Input::Unfreeze { slot }),
        Line::Spawn { x, y, when } => give(lab, when, Input::SpawnBall { position: [x, y].into() }),
        Line::Clear { when } => give(lab, when, Input::ClearSpawned),
        Line::Preset { name, when } => give(lab, when, Input::SwitchPreset(name)),
        Line::Show => Ok(plain("picture", draw::picture(lab))),
        Line::Slots { slot: Some(slot) } => slots(lab, [slot]),
        Line::Slots { slot: None } => slots(lab, 0..lab.slot_count()),
        Line::Pick { x, y, reach } => {
            let slot = lab.pick_slot([x, y], reach)?;
            let text =
                slot.map_or(format!("no slot within {reach} m"), |slot| format!("slot {slot}"));
            Ok(Answer { text, json: json!({"slot": slot}) })
        }
        Line::Digest { tick } => {
            Ok(plain("digest", lab.digest_at(tick.unwrap_or(lab.tick()))?.to_string()))
        }
        Line::Log => Ok(log(lab)),
        Line::Check => check(lab),
        Line::Status => Ok(status(lab)),
        Line::Save { file } => {
            super::save(lab, &file)?;
            let (file, ticks) = (file.display(), lab.history().end() - lab.epoch_tick());
            let text = format!("wrote {ticks} ticks to {file}");
            Ok(Answer { text, json: json!({"file": file.to_string(), "ticks": ticks}) })
        }
        Line::Help(text) => Ok(plain("help", text)),
        Line::Quit => unreachable!("the caller leaves instead"),
    }
}

fn plain(key: &str, text: String) -> Answer {
    Answer { json: json!({key: text}), text }
}

fn advance(lab: &mut Lab, ticks: u64, mut screen: Option<&mut (dyn Write + '_)>) -> Result {
    let (mut text, mut skipped, start) = (String::new(), Vec::new(), Instant::now());
    for done in 1..=ticks {
        let tick = lab.tick();
        lab.step()?;
        for (input, error) in lab.skipped() {
            text += &format!("tick {tick}: skipped `{input}`: {error}\n");
            let (input, reason) = (input.to_string(), error.to_string());
            skipped.push(json!({"tick": tick, "input": input, "reason": reason}));
        }
        if let Some(screen) = &mut screen
            && (done % 2 == 1 || done == ticks)
        {
            // Each picture but the first goes over the one before.
            let up = if done > 1 { format!("\x1b[{}F", draw::LINES) } else { String::new() };
            writeln!(screen, "{up}{}\x1b[K", draw::picture(lab).replace('\n', "\x1b[K\n"))?;
            screen.flush()?;
            thread::sleep((Duration::from_secs(done) / 60).saturating_sub(start.elapsed()));
        }
    }
    text += &format!("tick {}, digest {}", lab.tick(), lab.digest());
    Ok(Answer { text, json: json!({"digest": lab.digest(), "skipped": skipped}) })
}

fn travel(lab: &mut Lab, go: fn(&mut Lab, u64) -> boxlock::Result<()>, tick: u64) -> Result {
    go(lab, tick)?;
    let (digest, steps) = (lab.digest(), lab.telemetry().last_seek_steps);
    let text = format!("tick {tick}, digest {digest}, reached in {}", counted(steps, "step"));
    Ok(Answer { text, json: json!({"digest": digest, "steps": steps}) })
}

fn give(lab: &mut Lab, when: When, input: Input) -> Result {
    let at = when.at.unwrap_or(lab.tick());
    let dropped = lab.schedule(at, input)?;
    let mut text = format!("`{input}` acts in the step from tick {at}");
    if dropped > 0 {
        text += &format!(", and drops {}", counted(dropped as u64, "later input"));
    }
    Ok(Answer { text, json: json!({"at": at, "dropped": dropped}) })
}

fn slots(lab: &Lab, slots: impl IntoIterator<Item = usize>) -> Result {
    let mut text = String::from("slot");
    text.extend(["x", "y", "angle", "vx", "vy", "spin"].map(|name| format!(" {name:>9}")));
    let mut states = Vec::new();
    for slot in slots {
        let state = lab.slot_state(slot)?;
        let body = state.body;
        let (at, velocity) = (body.position, body.linear_velocity);
        let numbers =
            [at.x, at.y, body.rotation.angle(), velocity.x, velocity.y, body.angular_velocity];
        text += &format!("\n{slot:4}");
        text.extend(numbers.map(|number| format!(" {number:9.3}")));
        text += match state.parked {
            Some(_) => "  frozen",
            None if !body.awake => "  asleep",
            None => "",
        };
        let parked = state.parked.map(|was| json!({"linear": was.linear, "angular": was.angular}));
        states.push(
            json!({"slot": slot, "body": body, "parked": parked, "ball_radius": state.ball_radius}),
        );
    }
    Ok(Answer { text, json: json!({"slots": states}) })
}

fn log(lab: &Lab) -> Answer {
    let inputs = || lab.log().iter().map(|(tick, input)| (tick, input.to_string()));
    let lines: Vec<_> = inputs().map(|(tick, input)| format!("{input} --at {tick}")).collect();
    let entries: Vec<_> =
        inputs().map(|(tick, input)| json!({"tick": tick, "input": input})).collect();
    let text = if lines.is_empty() { "the log is empty".into() } else { lines.join("\n") };
    Answer { text, json: json!({"log": entries}) }
}

fn check(lab: &Lab) -> Result {
    let check = lab.check()?;
    if !check.agrees() {
        let tick = check.diverged_at.unwrap_or(lab.tick());
        let detail = check.difference.map(|at| format!("; {at}")).unwrap_or_default();
        return Err(format!("the oracle differs from tick {tick} on{detail}").into());
    }
    let text = format!("the oracle agrees bit for bit, after {}", counted(check.steps, "step"));
    Ok(Answer { text, json: json!({"agrees": true, "steps": check.steps}) })
}

fn status(lab: &Lab) -> Answer {
    let (settings, telemetry) = (lab.settings(), lab.telemetry());
    let (first, last) = lab.history().into_inner();
    let facts = [
        ("preset", json!(settings.preset.name())),
        ("tick", json!(lab.tick())),
        ("epoch_tick", json!(lab.epoch_tick())),
        ("history", json!([first, last])),
        ("digest", json!(lab.digest())),
        ("slots", json!(lab.slot_count())),
        ("body_cap", json!(settings.body_cap)),
        ("inputs", json!(lab.log().len())),
        ("rebuilds", json!(telemetry.rebuilds)),
        ("last_seek_steps", json!(telemetry.last_seek_steps)),
        ("keyframes", json!(telemetry.timeline.keyframes)),
        ("keyframe_bytes", json!(telemetry.timeline.keyframe_bytes)),
    ];
    let line =
        |(name, value): &(&str, Value)| format!("{name:16}{}", value.to_string().trim_matches('"'));
    let text = facts.iter().map(line).collect::<Vec<_>>().join("\n");
    Answer { text, json: facts.into_iter().collect() }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
