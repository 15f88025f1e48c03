//! All that the tests need to know of a series of throws, in fixed memory.

/// The lengths of the stretches whose evenness is tested. A deck of cards shows in those near its size.
pub const STRETCHES: [u64; 2] = [60, 600];
/// Longer droughts are counted as this long.
const LONGEST_DROUGHT: usize = 127;
const LONGEST_RUN: usize = 15;

/// How evenly the faces fall within stretches of one length.
#[derive(Clone, Copy, Default)]
pub struct Evenness {
    faces: [u64; 6],
    filled: u64,
    pub stretches: u64,
    /// The sum of their χ².
    pub scatter: f64,
}

#[derive(Clone)]
pub struct Counts {
    pub faces: [u64; 6],
    pub pairs: [[u64; 6]; 6],
    /// Runs of sixes that have ended, by length less 1.
    pub six_runs: [u64; LONGEST_RUN],
    /// Sixes, by the number of throws since the one before.
    pub droughts: [u64; LONGEST_DROUGHT + 1],
    pub evenness: [Evenness; STRETCHES.len()],
    last: Option<usize>,
    run: usize,
    drought: usize,
}

impl Default for Counts {
    fn default() -> Self {
        Self {
            faces: [0; 6],
            pairs: [[0; 6]; 6],
            six_runs: [0; LONGEST_RUN],
            droughts: [0; LONGEST_DROUGHT + 1],
            evenness: Default::default(),
            last: None,
            run: 0,
            drought: 0,
        }
    }
}

/// Pearson's χ² of faces that should be equally common.
pub fn scatter(faces: &[u64; 6]) -> f64 {
    let expected = faces.iter().sum::<u64>() as f64 / 6.0;
    faces.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum()
}

impl Counts {
    pub fn add(&mut self, die: u8) {
        let face = usize::from(die) - 1;
        self.faces[face] += 1;
        if let Some(last) = self.last.replace(face) {
            self.pairs[last][face] += 1;
        }
        if die == 6 {
            self.droughts[self.drought] += 1;
            self.drought = 0;
            self.run = LONGEST_RUN.min(self.run + 1);
        } else {
            if self.run > 0 {
                self.six_runs[self.run - 1] += 1;
            }
            self.drought = LONGEST_DROUGHT.min(self.drought + 1);
            self.run = 0;
        }
        for (evenness, length) in self.evenness.iter_mut().zip(STRETCHES) {
            evenness.faces[face] += 1;
            evenness.filled += 1;
            if evenness.filled == length {
                let scatter = evenness.scatter + scatter(&evenness.faces);
                *evenness = Evenness { stretches: evenness.stretches + 1, scatter, ..Evenness::default() };
            }
        }
    }

    /// Adds throws whose order is not known.
    pub fn add_tally(&mut self, faces: [u64; 6]) {
        self.faces.iter_mut().zip(faces).for_each(|(count, more)| *count += more);
    }

    pub fn throws(&self) -> u64 {
        self.faces.iter().sum()
    }

    /// Throws that followed a six.
    pub fn after_six(&self) -> u64 {
        self.pairs[5].iter().sum()
    }
}
