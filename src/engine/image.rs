//! Saved worlds.

use std::alloc::{Layout, handle_alloc_error};
use std::ptr::{self, NonNull};

use super::table::Table;
use super::{World, sys};
use crate::math::Dimension;
use crate::model::{Error, Result};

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
        let raw = unsafe { call!(self.table, image_save(self.as_ptr(), ptr::null_mut())) };
        let raw = NonNull::new(raw).unwrap_or_else(|| handle_alloc_error(Layout::new::<Image>()));
        Image { table: self.table, raw }
    }

    /// `image` must be of this dimension.
    pub(crate) fn save_into(&self, image: &mut Image) {
        // SAFETY: both are alive, and an image that is given is reused in place.
        unsafe { call!(self.table, image_save(self.as_ptr(), image.raw.as_ptr())) };
    }

    /// `image` must be of this dimension.
    pub(crate) fn load(&mut self, image: &Image) -> Result<()> {
        // SAFETY: both are alive, and this engine wrote the image.
        match unsafe { call!(self.table, image_load(self.as_mut_ptr(), image.raw.as_ptr())) } {
            0 => Err(Error::Layout("the engine does not recognise its own snapshot".to_owned())),
            _ => Ok(()),
        }
    }
}
