//! The values that a throw has given, and that are still to be played.

/// In place of a throw: nothing is cast, since the mover has a [`Hand`] left.
pub const HELD: u8 = 0;

/// Values that are played one at a time, each as a whole move. No move earns more of them than it spends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(pub(super) [u8; Hand::ROOM]);

impl Hand {
    /// The most values in a hand.
    pub const ROOM: usize = 4;
    /// No values.
    pub const EMPTY: Self = Self([0; _]);

    /// The hand of these values, or of as many as there is room for.
    #[inline]
    pub fn of(values: impl IntoIterator<Item = u8>) -> Self {
        let mut held = [0; _];
        held.iter_mut().zip(values).for_each(|(place, value)| *place = value);
        Self::sorted(held)
    }

    #[inline(always)]
    fn sorted(mut held: [u8; Self::ROOM]) -> Self {
        for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (held[low], held[high]) = (held[low].min(held[high]), held[low].max(held[high]));
        }
        Self(held)
    }

    /// Whether it has no values.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Its values, smallest first.
    #[inline]
    pub fn values(self) -> impl Iterator<Item = u8> + Clone {
        self.0.into_iter().filter(|&value| value > 0)
    }

    /// The same, each only once.
    #[inline]
    pub fn distinct(self) -> impl Iterator<Item = u8> {
        let mut last = 0;
        self.0.into_iter().filter(move |&value| std::mem::replace(&mut last, value) != value)
    }

    /// Whether it has this value.
    #[inline]
    pub fn contains(self, value: u8) -> bool {
        self.0.contains(&value)
    }

    /// The hand with one more value. It must have room.
    #[inline]
    #[must_use]
    pub fn with(mut self, value: u8) -> Self {
        self.0[0] = value;
        Self::sorted(self.0)
    }

    /// The hand less one of this value, if it has any.
    #[inline]
    #[must_use]
    pub fn without(mut self, value: u8) -> Self {
        if let Some(place) = self.0.iter().position(|&held| held == value) {
            self.0[place] = 0;
        }
        Self::sorted(self.0)
    }
}
