//! Large arrays.

use ludolab_core::{Error, Result};
use memmap2::MmapMut;

/// A size in the decimal unit that suits it, as in `11.5 GB`.
pub fn describe(bytes: u64) -> String {
    let units = [(1e12, "TB"), (1e9, "GB"), (1e6, "MB")];
    let (size, unit) = units.into_iter().find(|unit| bytes as f64 >= unit.0).unwrap_or((1e3, "kB"));
    format!("{:.1} {unit}", bytes as f64 / size)
}

/// An array of zeros that may be gigabytes long. Unlike a `Vec` it can use huge pages, and
/// running out of memory is an error.
pub struct Words(MmapMut);

impl Words {
    pub fn new(length: usize) -> Result<Self> {
        let bytes = length.saturating_mul(size_of::<u32>());
        let map = MmapMut::map_anon(bytes).map_err(|cause| {
            Error::Failed(format!("cannot get {} of memory: {cause}; free some", describe(bytes as u64)))
        })?;
        // It is only advice, and only for speed.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }
}

impl std::ops::Deref for Words {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        bytemuck::cast_slice(&self.0)
    }
}

impl std::ops::DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// Asks for a word to be brought into the cache, on processors where that can be asked safely.
#[inline(always)]
pub fn prefetch<S: fearless_simd::Simd>(simd: S, word: &u32) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn request(sse2: Sse2, word: &u32) {
                _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(word).cast());
            }
        );
        if let Some(sse2) = simd.level().as_sse2() {
            request(sse2, word);
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (simd, word);
}
