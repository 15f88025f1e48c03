//! Numbering things that come in several tables, one table after another.

/// A table of consecutive numbers, with `N` dimensions.
#[derive(Clone, Copy)]
pub struct Block<const N: usize> {
    start: usize,
    sizes: [usize; N],
}

impl<const N: usize> Block<N> {
    pub const fn first(sizes: [usize; N]) -> Self {
        Self { start: 0, sizes }
    }

    /// The table that follows this one.
    pub const fn then<const M: usize>(self, sizes: [usize; M]) -> Block<M> {
        Block { start: self.end(), sizes }
    }

    /// One past its last number.
    pub const fn end(self) -> usize {
        let mut count = 1;
        let mut dimension = 0;
        while dimension < N {
            count *= self.sizes[dimension];
            dimension += 1;
        }
        self.start + count
    }

    #[inline(always)]
    pub fn at(self, place: [usize; N]) -> usize {
        assert!(place.iter().zip(self.sizes).all(|(&index, size)| index < size));
        self.start + place.iter().zip(self.sizes).fold(0, |number, (index, size)| number * size + index)
    }

    /// Every place in it, in order.
    pub fn places(self) -> impl Iterator<Item = [usize; N]> {
        (0..self.end() - self.start).map(move |mut number| {
            let mut place = [0; N];
            for (index, size) in place.iter_mut().zip(self.sizes).rev() {
                *index = number % size;
                number /= size;
            }
            place
        })
    }
}
