//! A copy of an entity's physics components. This is the one list of them.

use bevy::prelude::*;

use super::*;
use crate::vehicle::{Vehicle, VehicleControls};

/// Large components are boxed, since a level has many entities without them.
macro_rules! parts {
    (
        followed { $($followed:ident: $Followed:ty,)* }
        small { $($small:ident: $Small:ty,)* }
        large { $($large:ident: $Large:ty,)* }
    ) => {
        #[derive(Clone, Default, PartialEq)]
        pub(super) struct Parts {
            $(pub(super) $followed: Option<$Followed>,)*
            $(pub(super) $small: Option<$Small>,)*
            $(pub(super) $large: Option<Box<$Large>>,)*
        }

        impl Parts {
            pub(super) fn read(entity: EntityRef) -> Self {
                Self {
                    $($followed: entity.get().cloned(),)*
                    $($small: entity.get().cloned(),)*
                    $($large: entity.get().cloned().map(Box::new),)*
                }
            }

            /// A component that another requires is written after it.
            #[cfg(feature = "ggrs")]
            pub(super) fn write(&self, entity: &mut EntityWorldMut) {
                $(set(entity, self.$large.as_deref());)*
                $(set(entity, self.$small.as_ref());)*
                $(set(entity, self.$followed.as_ref());)*
            }

            pub(super) fn watch(app: &mut App) {
                $(watch::motion::<$Followed>(app);)*
                $(watch::setting::<$Small>(app);)*
                $(watch::setting::<$Large>(app);)*
            }
        }
    };
}

parts! {
    followed {
        linear_velocity: LinearVelocity,
        angular_velocity: AngularVelocity,
    }
    small {
        id: PhysicsId,
        body: RigidBody,
        body_disabled: RigidBodyDisabled,
        sleeping_disabled: SleepingDisabled,
        swept: SweptCcd,
        gravity_scale: GravityScale,
        linear_damping: LinearDamping,
        angular_damping: AngularDamping,
        locks: LockedAxes,
        mass: Mass,
        center_of_mass: CenterOfMass,
        collider: Collider,
        sensor: Sensor,
        friction: Friction,
        restitution: Restitution,
        density: ColliderDensity,
        layers: CollisionLayers,
        controls: VehicleControls,
    }
    large {
        joint: Joint,
        character: Character,
        vehicle: Vehicle,
    }
}

/// Inserts or removes a component, unless it is already as wanted.
#[cfg(feature = "ggrs")]
pub(super) fn set<C: Component + Clone + PartialEq>(entity: &mut EntityWorldMut, to: Option<&C>) {
    if entity.get::<C>() != to {
        match to {
            Some(component) => entity.insert(component.clone()),
            None => entity.remove::<C>(),
        };
    }
}

impl Parts {
    /// A body's settings, with no pose, velocity or shapes.
    pub(super) fn settings(&self) -> boxlock::Body<D> {
        boxlock::Body::default()
            .kind(self.body.unwrap_or(RigidBody::Static).into())
            .bullet(self.swept.is_some())
            .can_sleep(self.sleeping_disabled.is_none())
            .gravity_scale(self.gravity_scale.map_or(1.0, |it| it.0))
            .linear_damping(self.linear_damping.map_or(0.0, |it| it.0))
            .angular_damping(self.angular_damping.map_or(0.0, |it| it.0))
            .locks(self.locks.unwrap_or_default().0)
    }
}
