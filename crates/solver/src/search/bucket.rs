//! One cache line of the table: three entries under a sequence lock.
//!
//! ```text
//! bytes  0..4      4..16            16..40               40..64
//!        version   three × data     three × key.low      three × key.high
//!
//! data   bits 26..32: 1 + log2 of the work that the entry cost; bits 0..26: its facts
//! ```
//!
//! A writer makes the version odd, writes, and makes it even again. A reader writes nothing: it
//! reads the version before and after the entry, and tries again unless both are the same even
//! number.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use crate::packed::Key;

pub(super) const WAYS: usize = 3;
pub(super) const FACT_BITS: u32 = 26;
const FACTS: u32 = (1 << FACT_BITS) - 1;
const MOST_COST: u32 = u32::MAX >> FACT_BITS;

#[derive(Default)]
#[repr(C, align(64))]
pub(crate) struct Bucket {
    version: AtomicU32,
    /// 0 for an empty place.
    data: [AtomicU32; WAYS],
    low: [AtomicU64; WAYS],
    high: [AtomicU64; WAYS],
}

impl Bucket {
    /// The facts under a key, or 0 if it is not here.
    #[inline(always)]
    pub fn get(&self, key: Key) -> u32 {
        self.read(key) & FACTS
    }

    /// The work that the entry under a key cost, rounded down to a power of two, or 0.
    pub fn work(&self, key: Key) -> u64 {
        (1 << (self.read(key) >> FACT_BITS)) / 2
    }

    #[inline(always)]
    fn read(&self, key: Key) -> u32 {
        loop {
            let version = self.version.load(Acquire);
            // Whether a key is here, and in which place, is too hard to foresee for a branch.
            let mut data = 0;
            for way in 0..WAYS {
                data |= select_unpredictable(self.holds(way, key), self.data(way), 0);
            }
            fence(Acquire);
            if version.is_multiple_of(2) && self.version.load(Relaxed) == version {
                return data;
            }
            std::thread::yield_now();
        }
    }

    /// Merges facts in under a key, in place of the cheapest entry if the key is not here.
    /// True if an empty place was used.
    #[inline(always)]
    pub fn update(&self, key: Key, work: u64, merge: impl FnOnce(u32) -> u32) -> bool {
        let version = self.lock();

        let found = self.find(key);
        let way = found.unwrap_or_else(|| self.cheapest());
        let was_empty = self.data(way) == 0;
        let old = found.map_or(0, |way| self.data(way));
        // At least 1, so that no entry in use has the data of an empty one.
        let cost = (work.max(1).ilog2() + 1)
            .min(MOST_COST)
            .max(old >> FACT_BITS);
        self.set(way, key, cost << FACT_BITS | merge(old & FACTS));

        self.version.store(version.wrapping_add(2), Release);
        was_empty
    }

    /// Moves the entries whose keys pass the test to an empty bucket. No search may be under way.
    pub fn move_to(&self, empty: &Self, moves: impl Fn(Key) -> bool) {
        for way in 0..WAYS {
            let key = Key {
                low: self.low[way].load(Relaxed),
                high: self.high[way].load(Relaxed),
            };
            if moves(key) {
                empty.set(way, key, self.data(way));
                self.set(way, Key::default(), 0);
            }
        }
    }

    /// Starts to bring the bucket into the cache.
    #[inline(always)]
    pub fn prefetch(&self) {
        #[cfg(target_arch = "x86_64")]
        #[expect(
            unsafe_code,
            reason = "a table miss costs more than building the position"
        )]
        // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor faults.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(self).cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(self.version.load(Relaxed));
    }

    /// Waits until this thread is the one that made the version odd. Returns what it was before.
    #[inline(always)]
    fn lock(&self) -> u32 {
        let mut version = self.version.fetch_or(1, Acquire);
        while version % 2 == 1 {
            std::thread::yield_now();
            version = self.version.fetch_or(1, Acquire);
        }
        fence(Release);
        version
    }

    #[inline(always)]
    fn find(&self, key: Key) -> Option<usize> {
        (0..WAYS).find(|&way| self.holds(way, key))
    }

    #[inline(always)]
    fn holds(&self, way: usize, key: Key) -> bool {
        (self.low[way].load(Relaxed) ^ key.low) | (self.high[way].load(Relaxed) ^ key.high) == 0
    }

    #[inline(always)]
    fn cheapest(&self) -> usize {
        (0..WAYS)
            .min_by_key(|&way| self.data(way) >> FACT_BITS)
            .unwrap_or(0)
    }

    #[inline(always)]
    fn data(&self, way: usize) -> u32 {
        self.data[way].load(Relaxed)
    }

    #[inline(always)]
    fn set(&self, way: usize, key: Key, data: u32) {
        self.low[way].store(key.low, Relaxed);
        self.high[way].store(key.high, Relaxed);
        self.data[way].store(data, Relaxed);
    }
}
