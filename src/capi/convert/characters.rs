//! Characters, between the header's records and the model.

use super::Flags;
use crate::capi::failure::{Failure, Outcome};
use crate::capi::records::*;
use crate::limits::MAX_CHARACTER_EXCLUSIONS;
use crate::{CharacterHit, CharacterMove, CharacterState, Dimension, QueryFilter};

impl boxlock_character_move {
    pub(super) fn decode<D: Dimension>(self) -> CharacterMove<D> {
        let motion = CharacterMove::new(self.translation.in_space::<D>());
        motion.up(self.up.in_space::<D>()).max_slope(self.max_slope).snap(self.snap)
    }
}

impl boxlock_character_walk {
    pub(super) fn decode<D: Dimension>(self) -> Outcome<CharacterMove<D>> {
        let flags = Flags::up_to("flags", self.flags, BOXLOCK_WALK_STRENGTH)?;
        let filter = QueryFilter::new(self.category_bits, self.mask_bits);
        // A host that forgets a flag would otherwise see its value passed over.
        let forgotten = [
            (self.strength != 0.0, BOXLOCK_WALK_STRENGTH, "strength", "STRENGTH"),
            (
                self.mask_bits != u64::MAX && self.mask_bits != 0,
                BOXLOCK_WALK_FILTER,
                "mask_bits",
                "FILTER",
            ),
        ];
        if let Some((.., field, flag)) = forgotten.iter().find(|it| it.0 && !flags.has(it.1)) {
            return Err(Failure::invalid(format_args!(
                "{field} is set, but BOXLOCK_WALK_{flag} is not"
            )));
        }
        // SAFETY: the count came with the pointer.
        let exclude =
            unsafe { self.exclude.items("exclude", self.exclude_count, MAX_CHARACTER_EXCLUSIONS) };
        Ok(CharacterMove {
            step_height: self.step_height,
            keep_speed: flags.has(BOXLOCK_WALK_KEEP_SPEED),
            mass: (self.mass != 0.0).then_some(self.mass),
            strength: flags.has(BOXLOCK_WALK_STRENGTH).then_some(self.strength),
            carry: flags.has(BOXLOCK_WALK_CARRY),
            drop_through: flags.has(BOXLOCK_WALK_DROP_THROUGH),
            filter: flags.has(BOXLOCK_WALK_FILTER).then_some(filter),
            exclude: exclude?.collect(),
            ..self.motion.decode()
        })
    }
}

impl<D: Dimension> From<CharacterState<D>> for boxlock_character_state {
    fn from(state: CharacterState<D>) -> Self {
        Self {
            ground: state.ground.unwrap_or_default().into(),
            translation: boxlock_vec3::of(state.translation),
            ground_normal: boxlock_vec3::of(state.ground_normal),
            grounded: state.grounded.into(),
            reserved: 0,
        }
    }
}

impl<D: Dimension> From<CharacterState<D>> for boxlock_character_report {
    fn from(state: CharacterState<D>) -> Self {
        Self {
            state: state.into(),
            ground_velocity: boxlock_vec3::of(state.ground_velocity),
            velocity: boxlock_vec3::of(state.velocity),
            crushed: state.crushed.into(),
            hit_count: state.hits.len() as u32,
        }
    }
}

impl<D: Dimension> From<CharacterHit<D>> for boxlock_character_hit {
    fn from(CharacterHit { shape, point, normal }: CharacterHit<D>) -> Self {
        Self {
            shape: shape.into(),
            point: boxlock_vec3::of(point),
            normal: boxlock_vec3::of(normal),
        }
    }
}
