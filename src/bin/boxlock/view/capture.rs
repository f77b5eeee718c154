//! Plays a run and films it.

use std::collections::{BTreeMap, BTreeSet};

use boxlock::math::Vector;
use boxlock::script::{self, Player};
use boxlock::{Body, BodyKind, BodyState, Command, D2, D3, Session, Vehicle};

use super::catalog::{Catalog, Entered};
use super::film::{Film, Marks};
use super::track::Words;
use super::words::{self, COMMAND_MARK, Mark, SKIPPED_MARK, Shown};

// With these limits, a film that is thinned to its first and last frames always fits a page.
const MAX_BODIES: usize = 5_000;
const MAX_JOINTS: usize = 5_000;
const MAX_CONTACTS: usize = 100_000;
/// The player's warnings that are shown.
const MAX_WARNINGS: usize = 10;
/// In metres. The engines also keep points that are farther apart, in case they close in.
const TOUCHING_GAP: f32 = 0.005;

/// Films a run to its end. After an error the film holds all that came before it.
pub(super) fn capture(player: &mut Player<'_>, film: &mut Film) -> Result<(), script::Error> {
    let outcome = match player.dimension() {
        3 => Camera::<D3>::default().roll(player, film),
        _ => Camera::<D2>::default().roll(player, film),
    };
    let warnings = player.warnings();
    film.notes.extend(warnings.iter().take(MAX_WARNINGS).cloned());
    if warnings.len() > MAX_WARNINGS {
        film.notes.insert(format!("there are {} more warnings", warnings.len() - MAX_WARNINGS));
    }
    film.error = outcome.as_ref().err().map(ToString::to_string);
    outcome
}

#[derive(Default)]
struct Camera<D: Shown> {
    /// Each body's definition when it was last looked at, and its entry in the catalogue.
    looks: BTreeMap<u64, (Body<D>, u32)>,
    /// The same for each vehicle, with an entry for each wheel.
    vehicles: BTreeMap<u64, (Vehicle, Vec<u32>)>,
    /// The bodies that have been walked, and not removed since.
    characters: BTreeSet<u64>,
    entered: Entered<D>,
    marks: Marks,
}

impl<D: Shown> Camera<D> {
    fn roll(&mut self, player: &mut Player<'_>, film: &mut Film) -> Result<(), script::Error> {
        loop {
            let reached = player.advance();
            let (Some(session), Some(commands)) = (player.session::<D>(), player.commands::<D>())
            else {
                return reached.map(drop);
            };
            (film.dimension, film.tick_rate) = (D::N, session.config().tick_rate);
            for command in commands {
                self.marks.add(COMMAND_MARK, || mark_of(command, &mut film.catalog));
                match *command {
                    Command::MoveCharacter { entity, .. } => _ = self.characters.insert(entity),
                    Command::Remove { entity } => _ = self.characters.remove(&entity),
                    _ => {}
                }
            }
            let Ok(Some(tick)) = reached else {
                // This replaces any frame of the same tick, so the film ends as the script does.
                self.shoot(session, film);
                return reached.map(drop);
            };
            for error in player.skipped(tick) {
                self.marks.add(SKIPPED_MARK, || {
                    words::remark(SKIPPED_MARK, film.catalog.text(&error.to_string()), None)
                });
            }
            for event in session.events().iter().filter_map(words::event) {
                self.marks.add(event[0] as usize, || event);
            }
            if film.wants(tick) {
                self.shoot(session, film);
            }
        }
    }

    fn shoot(&mut self, session: &Session<D>, film: &mut Film) {
        let tick = session.tick();
        let bodies: Vec<_> = session.bodies().take(MAX_BODIES).collect();
        // Only a command changes a definition.
        if film.is_empty() || self.marks.counts[COMMAND_MARK] > 0 {
            self.definitions(session, &bodies, film);
        }
        let look = |entity| self.looks.get(&entity).map_or(0, |(_, look)| *look);
        let states = bodies.iter().map(|body| (body.entity, words::body(body, look(body.entity))));
        film.bodies.set(tick, states.collect());
        let wheels = self.vehicles.iter().filter_map(|(&entity, (_, looks))| {
            Some((entity, words::wheels(session.wheels(entity).ok()?.zip(looks))))
        });
        film.wheels.set(tick, wheels.collect());
        let shown = self.characters.iter().filter(|entity| self.looks.contains_key(entity));
        let characters =
            shown.filter_map(|&id| Some((id, words::character(&session.character(id).ok()?))));
        film.characters.set(tick, characters.collect());
        let (mut contacts, mut room) = (contacts(session, &bodies), MAX_CONTACTS);
        for points in contacts.values_mut() {
            if points.len() > room {
                points.truncate(room);
                film.notes.insert(format!("contact points are thinned to {MAX_CONTACTS} a frame"));
            }
            room -= points.len();
        }
        film.contacts.set(tick, contacts);
        film.add_frame(tick, std::mem::take(&mut self.marks));
    }

    fn definitions(&mut self, session: &Session<D>, bodies: &[BodyState<D>], film: &mut Film) {
        let Film { catalog, joints, fields, notes, .. } = film;
        let look = |body: &BodyState<D>| {
            let now = session.definition(body.entity).ok()?;
            let look = match self.looks.get(&body.entity) {
                Some((old, look)) if old.enabled == now.enabled && old.shapes == now.shapes => {
                    *look
                }
                _ => catalog.look(&now, &mut self.entered),
            };
            Some((body.entity, (now, look)))
        };
        self.looks = bodies.iter().filter_map(look).collect();

        let mut before = std::mem::take(&mut self.vehicles);
        for (entity, now) in session.vehicles().filter(|(id, _)| self.looks.contains_key(id)) {
            let known = before.remove(&entity).filter(|(old, _)| old == now);
            let mut looks = || now.wheels.iter().map(|wheel| catalog.wheel(now, wheel)).collect();
            self.vehicles.insert(entity, known.unwrap_or_else(|| (now.clone(), looks())));
        }

        let shown = session.joints().take(MAX_JOINTS);
        let shown = shown.map(|(id, it)| (id, words::joint(it, catalog.joint_kind(&it.kind))));
        joints.set(session.tick(), shown.collect());
        fields
            .set(session.tick(), session.fields().map(|(id, it)| (id, words::field(it))).collect());

        let counts = [
            ("bodies", session.body_count(), MAX_BODIES),
            ("joints", session.joints().len(), MAX_JOINTS),
        ];
        for (what, _, limit) in counts.into_iter().filter(|(_, count, limit)| count > limit) {
            notes.insert(format!("the {what} are thinned to the {limit} with the lowest ids"));
        }
    }
}

/// A command by its name in a script, with its joint or its entity.
fn mark_of<D: Shown>(command: &Command<D>, catalog: &mut Catalog) -> Mark {
    let line = serde_json::to_value(command).unwrap_or_default();
    let Some((name, keys)) = line.as_object().and_then(|line| line.iter().next()) else {
        return words::remark(COMMAND_MARK, catalog.text("command"), None);
    };
    let text = keys["joint"].as_u64().map_or(name.clone(), |joint| format!("{name} {joint}"));
    words::remark(COMMAND_MARK, catalog.text(&text), keys["entity"].as_u64())
}

/// The points at which these bodies touch, each under one of its two bodies.
fn contacts<D: Shown>(session: &Session<D>, bodies: &[BodyState<D>]) -> BTreeMap<u64, Words> {
    let (mut found, mut points) = (BTreeMap::<u64, Words>::new(), Vec::new());
    for body in bodies.iter().filter(|body| body.kind == BodyKind::Dynamic) {
        if session.contact_points(body.entity, &mut points).is_err() {
            continue;
        }
        for contact in points.iter().filter(|it| it.impulse > 0.0 || it.penetration > -TOUCHING_GAP)
        {
            let place = bodies.binary_search_by_key(&contact.b.entity, |other| other.entity);
            let other = place.map_or(body, |place| &bodies[place]);
            if other.kind == BodyKind::Dynamic && other.entity < body.entity {
                continue;
            }
            // A short offset is a precise one. The margin keeps a point from changing hands often.
            let distance = |from: &BodyState<D>| (contact.point - from.position).length();
            let owner = if 2.0 * distance(other) < distance(body) { other } else { body };
            found
                .entry(owner.entity)
                .or_default()
                .push(words::contact(contact.point - owner.position));
        }
    }
    for (entity, _) in session.vehicles() {
        let chassis = bodies.binary_search_by_key(&entity, |body| body.entity);
        let (Ok(place), Ok(wheels)) = (chassis, session.wheels(entity)) else { continue };
        for contact in wheels.filter_map(|wheel| wheel.contact) {
            let offset = contact.point - bodies[place].position.to_xyz().into();
            found.entry(entity).or_default().push(words::contact(offset));
        }
    }
    found
}
