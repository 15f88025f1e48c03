//! The vector instructions that this processor has.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::Level;

use crate::error::{Error, Result};
use crate::input::find_name;

/// Which of the available sets is in use. It is one for the whole process, like the processor, and changes no result.
static IN_USE: AtomicUsize = AtomicUsize::new(0);

/// A set of vector instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    name: &'static str,
    level: Level,
}

impl InstructionSet {
    /// Every set that can run here, fastest first.
    pub fn available() -> Vec<Self> {
        Self::detect().collect()
    }

    /// The fastest set that can run here, unless another was [chosen](Self::choose).
    pub fn best() -> Self {
        let chosen = Self::detect().nth(IN_USE.load(Ordering::Relaxed));
        chosen.unwrap_or(Self { name: "portable", level: Level::baseline() })
    }

    /// Has everything that this process sets up from now on use one set: lanes, rollouts, networks and the solver.
    /// `None` goes back to the fastest.
    pub fn choose(set: Option<Self>) {
        IN_USE.store(
            Self::detect().position(|available| Some(available) == set).unwrap_or(0),
            Ordering::Relaxed,
        );
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    fn detect() -> impl Iterator<Item = Self> {
        let best = Level::new();
        let levels = [
            ("avx512", best.as_avx512().map(Level::Avx512)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("sse2", best.as_sse2().map(Level::Sse2)),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? }))
    }

    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    fn detect() -> impl Iterator<Item = Self> {
        let name = if cfg!(target_arch = "aarch64") { "neon" } else { "portable" };
        std::iter::once(Self { name, level: Level::new() })
    }

    #[doc(hidden)]
    pub fn level(self) -> Level {
        self.level
    }
}

impl PartialEq for InstructionSet {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for InstructionSet {}

impl fmt::Display for InstructionSet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}

impl std::str::FromStr for InstructionSet {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let sets: Vec<_> = Self::detect().map(|set| (set.name, set)).collect();
        Ok(find_name("instruction set for this processor", name, &sets)?)
    }
}
