//! What a formula means: its value for a move, and how large that can be.

use crate::choice::{Feature, Range};

/// Whatever takes one value is written with these too: `-a` is `0 - a`, and `not a` is `a == 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    /// `abs(a - b)`
    Distance,
}

impl Operator {
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Or => (a != 0 || b != 0).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Greater => (a > b).into(),
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Distance => a.saturating_sub(b).saturating_abs(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    Number(i32),
    Feature(Feature),
    Binary(Operator, Box<[Expression; 2]>),
    /// The test, the value if it is not 0, and the value if it is.
    If(Box<[Expression; 3]>),
}

impl Range {
    /// The same range, for a value that is worked out from these `parts`.
    fn after(self, parts: &[Self]) -> Self {
        Self { peak: parts.iter().fold(self.peak, |peak, part| peak.max(part.peak)), ..self }
    }

    #[must_use]
    pub fn combined(self, operator: Operator, other: Self) -> Self {
        use Operator::{Add, Distance, Max, Min, Multiply, Subtract};
        let corners =
            [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)]
                .map(|(a, b)| operator.apply(a, b));
        let low = corners.into_iter().fold(i64::MAX, i64::min);
        let high = corners.into_iter().fold(i64::MIN, i64::max);
        let range = match operator {
            Add | Subtract | Multiply | Min | Max => Self::new(low, high),
            Distance => Self::new(0, high),
            _ => Self::new(0, 1),
        };
        range.after(&[self, other])
    }
}

impl Expression {
    pub fn binary(operator: Operator, a: Self, b: Self) -> Self {
        Self::Binary(operator, Box::new([a, b]))
    }

    pub fn features(&self) -> Vec<Feature> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Feature(feature) => vec![*feature],
            Self::Binary(_, parts) => parts.iter().flat_map(Self::features).collect(),
            Self::If(parts) => parts.iter().flat_map(Self::features).collect(),
        }
    }

    pub fn value(&self, of_feature: &impl Fn(Feature) -> i32) -> i64 {
        let value = |part: &Self| part.value(of_feature);
        match self {
            Self::Number(number) => (*number).into(),
            Self::Feature(feature) => of_feature(*feature).into(),
            Self::Binary(operator, parts) => operator.apply(value(&parts[0]), value(&parts[1])),
            Self::If(parts) => value(&parts[if value(&parts[0]) != 0 { 1 } else { 2 }]),
        }
    }

    pub fn range(&self, of_feature: &impl Fn(Feature) -> Range) -> Range {
        match self {
            Self::Number(number) => Range::new((*number).into(), (*number).into()),
            Self::Feature(feature) => of_feature(*feature),
            Self::Binary(operator, parts) => {
                parts[0].range(of_feature).combined(*operator, parts[1].range(of_feature))
            }
            Self::If(parts) => {
                let [test, yes, no] = parts.each_ref().map(|part| part.range(of_feature));
                Range::new(yes.low.min(no.low), yes.high.max(no.high)).after(&[test, yes, no])
            }
        }
    }

    /// About how large it is when it is not 0, if each feature is as large as `of_feature` says.
    pub fn typical(&self, of_feature: &impl Fn(Feature) -> f64) -> f64 {
        use Operator::{Add, Distance, Max, Min, Multiply, Subtract};
        let typical = |part: &Self| part.typical(of_feature);
        match self {
            Self::Number(number) => f64::from(*number).abs().max(1.0),
            Self::Feature(feature) => of_feature(*feature),
            Self::Binary(Multiply, parts) => typical(&parts[0]) * typical(&parts[1]),
            Self::Binary(Add | Subtract | Min | Max | Distance, parts) => {
                typical(&parts[0]).max(typical(&parts[1]))
            }
            Self::Binary(..) => 1.0,
            Self::If(parts) => typical(&parts[1]).max(typical(&parts[2])),
        }
    }
}
