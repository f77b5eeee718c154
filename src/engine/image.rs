//! Saved worlds, which share the pages that have not changed between them.
//!
//! native/facade/state/pages.c says what a page is, and which go where.

use std::collections::HashMap;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::{Arc, PoisonError};

use super::World;
use super::bytes::Bytes;
use crate::math::Dimension;
use crate::shared_map::SharedMap;

/// The engine's records, padding and all.
type Page = Arc<[MaybeUninit<u8>]>;

/// The counts of a page's `Arc`, and its share of the nodes above it.
const PAGE_OVERHEAD: usize = 40;

/// The table of the image that a world last saved or loaded. The facade knows how the world has
/// come to differ from it.
#[derive(Default)]
pub(super) struct Synced {
    pages: SharedMap<Page>,
    /// That image's `recent` bytes, as a guess at the next one's.
    recent_size: usize,
    /// Of the pages that the save in progress has made.
    added: usize,
}

/// All of a native world at one moment. Either build of the same engine can load it.
#[derive(Default)]
pub(crate) struct Image {
    /// What is awake or has changed lately, which stands in for the table's pages.
    recent: Bytes,
    pages: SharedMap<Page>,
    added: usize,
    #[cfg(any(test, fuzzing))]
    audit: u64,
}

impl Image {
    /// The bytes that it alone holds.
    pub(crate) fn own_size(&self) -> usize {
        self.recent.capacity()
    }

    /// The bytes of the pages that no earlier image had.
    pub(crate) fn added_size(&self) -> usize {
        self.added
    }
}

/// The size of some images' pages, with each counted once however many of them hold it.
#[derive(Default)]
pub(crate) struct Ledger {
    /// By address. A part that has one holder or more counts as one holder of each part below it.
    holders: HashMap<usize, u32>,
    bytes: usize,
}

impl Ledger {
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// The image must live, unchanged, until it is removed.
    pub(crate) fn add(&mut self, image: &Image) {
        self.update(image, |ledger, address, bytes| {
            let holders = ledger.holders.entry(address).or_default();
            *holders += 1;
            ledger.bytes += if *holders == 1 { bytes } else { 0 };
            *holders == 1
        });
    }

    pub(crate) fn remove(&mut self, image: &Image) {
        self.update(image, |ledger, address, bytes| {
            let holders = ledger.holders.entry(address).or_insert(1);
            *holders -= 1;
            let was_last = *holders == 0;
            if was_last {
                ledger.holders.remove(&address);
                ledger.bytes -= bytes;
            }
            was_last
        });
    }

    /// `count` tells whether a part has come or gone, and with it a holder of those below.
    fn update(&mut self, image: &Image, count: fn(&mut Self, usize, usize) -> bool) {
        image.pages.walk(|part| {
            let has_changed = count(self, part.address, part.bytes);
            for page in part.values.iter().filter(|_| has_changed) {
                count(self, page.as_ptr().addr(), page.len() + 2 * size_of::<usize>());
            }
            has_changed
        });
    }
}

/// # Safety
/// `synced` is a `Synced` that nothing else is using, and `bytes` has `size` bytes.
unsafe extern "C" fn keep_page(synced: *mut c_void, page: u32, bytes: *const u8, size: usize) {
    // SAFETY: the caller's promise.
    let synced = unsafe { &mut *synced.cast::<Synced>() };
    if size == 0 {
        synced.pages.remove(page.into());
    } else {
        // SAFETY: the caller's promise.
        let bytes = unsafe { std::slice::from_raw_parts(bytes.cast(), size) };
        synced.pages.insert(page.into(), bytes.into());
        synced.added += size + PAGE_OVERHEAD;
    }
}

/// # Safety
/// `image` is an `Image`.
unsafe extern "C" fn find_page(image: *const c_void, page: u32) -> *const u8 {
    // SAFETY: the caller's promise.
    let image = unsafe { &*image.cast::<Image>() };
    image.pages.get(page.into()).map_or(ptr::null(), |page| page.as_ptr().cast())
}

impl<D: Dimension> World<D> {
    /// Saves the world over an image, whose memory it reuses.
    pub(crate) fn save_into(&self, image: &mut Image) {
        let synced = &mut *self.synced.lock().unwrap_or_else(PoisonError::into_inner);
        // The room that a crowd needed is given up once it has gone.
        if image.recent.capacity() > 2 * synced.recent_size + 4096 {
            image.recent = Bytes::default();
        }
        let recent = &mut image.recent.0;
        synced.added = 0;
        // SAFETY: the world is alive. A save writes only to its record of changes, which nothing
        // else that takes `&self` reads, and which the lock guards.
        unsafe {
            if recent.capacity == 0 {
                let room = synced.recent_size + synced.recent_size / 16;
                call!(self.table, bytes_reserve(recent, room));
            }
            let table = ptr::from_mut(synced).cast();
            call!(self.table, image_save(self.as_ptr().cast_mut(), recent, Some(keep_page), table));
            if recent.capacity > 2 * recent.size + 4096 {
                call!(self.table, bytes_shrink(recent));
            }
        }
        synced.recent_size = recent.size;
        (image.pages, image.added) = (synced.pages.clone(), synced.added);
        #[cfg(any(test, fuzzing))]
        {
            image.audit = self.audit();
        }
    }

    /// `image` must have been saved by a world of this dimension, with the same settings.
    pub(crate) fn load(&mut self, image: &Image) {
        let (table, world) = (self.table, self.as_mut_ptr());
        let synced = self.synced.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut different = Vec::new();
        for (one, other) in [(&image.pages, &synced.pages), (&synced.pages, &image.pages)] {
            one.unshared(other, |key, page| {
                if !other.get(key).is_some_and(|same| Arc::ptr_eq(page, same)) {
                    different.push(key as u32);
                }
            });
        }
        let (recent, pages) = (image.recent.0.data, ptr::from_ref(image).cast());
        // SAFETY: the world is alive and not shared, and this engine wrote all of the image.
        unsafe {
            let (keys, count) = (different.as_ptr(), different.len());
            call!(table, image_load(world, recent, keys, count, Some(find_page), pages));
        }
        (synced.pages, synced.recent_size) = (image.pages.clone(), image.recent.0.size);
        #[cfg(any(test, fuzzing))]
        assert_eq!(self.audit(), image.audit, "upstream's serializer sees another world");
    }

    /// A hash of what upstream's own serializer makes of the world.
    #[cfg(any(test, fuzzing))]
    fn audit(&self) -> u64 {
        use super::sys::{bl_bytes, bl_world};
        unsafe extern "C" {
            fn boxlock_d2_baseline_bl_audit(world: *const bl_world, out: *mut bl_bytes);
            fn boxlock_d3_baseline_bl_audit(world: *const bl_world, out: *mut bl_bytes);
        }
        let audit = [boxlock_d2_baseline_bl_audit, boxlock_d3_baseline_bl_audit][D::N - 2];
        let mut bytes = Bytes::default();
        // SAFETY: the world is alive, and it is only read. Every build lays it out alike.
        unsafe { audit(self.as_ptr(), &mut bytes.0) };
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Pool;
    use crate::{Body, Config, D2, D3};

    /// Loads an image whose table has lost a page, as it would after a change that nothing marked.
    fn lose_a_page<D: Dimension>() {
        let new = || World::<D>::new(&Config::default(), Pool::Scratch).unwrap();
        let (mut world, mut image) = (new(), Image::default());
        (0..1000).for_each(|entity| _ = world.create_body(entity, &Body::fixed()));
        world.save_into(&mut image);
        assert!(image.pages.remove(0).is_some(), "the first bodies are in the table");
        new().load(&image);
    }

    #[test]
    #[should_panic = "upstream's serializer sees another world"]
    fn the_audit_finds_a_lost_page_in_2d() {
        lose_a_page::<D2>();
    }

    #[test]
    #[should_panic = "upstream's serializer sees another world"]
    fn the_audit_finds_a_lost_page_in_3d() {
        lose_a_page::<D3>();
    }
}
