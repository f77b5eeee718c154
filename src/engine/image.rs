//! Saved worlds.

use std::alloc::{Layout, handle_alloc_error};
use std::ptr::{self, NonNull};

use super::table::Table;
use super::{World, sys};
use crate::math::Dimension;
use crate::model::limits::MAX_SNAPSHOT_BYTES;
use crate::model::{Error, Result};

const LIMIT: i32 = MAX_SNAPSHOT_BYTES as i32;

/// All of a native world at one moment. Either build of the same engine can load it.
pub(crate) struct Image {
    table: Table,
    raw: NonNull<sys::bl_image>,
}

// SAFETY: an image is plain memory that it alone owns.
unsafe impl Send for Image {}
// SAFETY: loading an image only reads it.
unsafe impl Sync for Image {}

impl Image {
    /// Whether the world fitted.
    pub(crate) fn whole(&self) -> Result<()> {
        // SAFETY: the image is alive.
        match unsafe { call!(self.table, image_is_whole(self.raw.as_ptr())) } {
            0 => {
                Err(Error::Limit { what: "bytes in a snapshot", limit: MAX_SNAPSHOT_BYTES as u64 })
            }
            _ => Ok(()),
        }
    }

    /// In bytes.
    pub(crate) fn size(&self) -> usize {
        // SAFETY: the image is alive.
        unsafe { call!(self.table, image_size(self.raw.as_ptr())) }
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        // SAFETY: the image is not used again.
        unsafe { call!(self.table, image_free(self.raw.as_ptr())) }
    }
}

impl<D: Dimension> World<D> {
    pub(crate) fn save(&self) -> Image {
        // SAFETY: the world is alive, and null asks for a new image.
        let raw = unsafe { call!(self.table, image_save(self.as_ptr(), ptr::null_mut(), LIMIT)) };
        let raw = NonNull::new(raw).unwrap_or_else(|| handle_alloc_error(Layout::new::<Image>()));
        Image { table: self.table, raw }
    }

    /// `image` must be of this dimension.
    pub(crate) fn save_into(&self, image: &mut Image) {
        self.save_within(image, LIMIT);
    }

    fn save_within(&self, image: &mut Image, limit: i32) {
        // SAFETY: both are alive, and an image that is given is reused in place.
        unsafe { call!(self.table, image_save(self.as_ptr(), image.raw.as_ptr(), limit)) };
    }

    /// `image` must be of this dimension.
    pub(crate) fn load(&mut self, image: &Image) -> Result<()> {
        image.whole()?;
        // SAFETY: both are alive, and this engine wrote all of the image.
        match unsafe { call!(self.table, image_load(self.as_mut_ptr(), image.raw.as_ptr())) } {
            0 => Err(Error::Layout("the engine does not recognise its own snapshot".to_owned())),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Pool;
    use crate::math::{D2, D3};
    use crate::model::{Body, Config};

    fn a_world_over_the_limit_is_not_loaded<D: Dimension>() {
        let mut world = World::<D>::new(&Config::default(), Pool::Scratch).unwrap();
        let mut image = world.save();
        let empty = image.size() as i32;
        let keys: Vec<_> = (0..1000).map(|id| world.create_body(id, &Body::dynamic())).collect();

        world.save_within(&mut image, 2 * empty);
        assert!(matches!(
            world.load(&image),
            Err(Error::Limit { what: "bytes in a snapshot", .. })
        ));
        assert_eq!(world.body(keys[999]).entity(), 999);

        world.save_into(&mut image);
        world.destroy_body(keys[999]);
        world.create_body(7, &Body::fixed());
        world.load(&image).unwrap();
        assert_eq!(world.body(keys[999]).entity(), 999);
    }

    #[test]
    fn a_world_over_the_limit_is_not_loaded_and_its_image_can_be_reused() {
        a_world_over_the_limit_is_not_loaded::<D2>();
        a_world_over_the_limit_is_not_loaded::<D3>();
    }
}
