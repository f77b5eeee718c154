//! Radial fields, at a cost that follows the bodies that are near them.

use super::Session;
use crate::engine::Push;
use crate::math::Dimension;

impl<D: Dimension> Session<D> {
    /// The step must follow at once.
    pub(super) fn apply_fields(&mut self) {
        let (fields, bodies) = (&self.state.fields, &self.state.bodies);
        self.centers.clear();
        for field in fields.values() {
            self.world.centers_near(field.center, field.radius, &mut self.centers);
            // Fields that cover each other find the same bodies again and again.
            if self.centers.len() > bodies.records.len() {
                self.centers.clear();
                self.world.centers_near(field.center, f32::MAX, &mut self.centers);
                break;
            }
        }
        // By entity, since the order in which they wake is the order in which they are solved.
        for (entity, center) in self.centers.sorted::<D>() {
            let pulls = fields.values().filter_map(|field| field.acceleration(center));
            if let Some(acceleration) = pulls.reduce(|sum, pull| sum + pull)
                && let Ok(body) = bodies.get(entity)
                && body.settings.fields
            {
                // Falling asleep would cost a body the speed that a weak field has given it.
                self.world.keep_awake(body.key);
                let force = acceleration * self.world.mass(body.key).mass;
                self.world.push(body.key, Push::Force(force, None));
            }
        }
    }
}
