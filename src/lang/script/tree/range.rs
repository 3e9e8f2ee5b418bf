//! Interval arithmetic on bytes.

use super::super::syntax::ast::Operator;

/// The bytes from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub(crate) low: u8,
    pub(crate) high: u8,
}

impl Range {
    pub(crate) const ANY: Self = Self { low: 0, high: u8::MAX };

    pub(crate) fn exactly(byte: u8) -> Self {
        Self { low: byte, high: byte }
    }

    pub(crate) fn constant(self) -> Option<u8> {
        (self.low == self.high).then_some(self.low)
    }

    pub(super) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Whole numbers from `low` to `high`, once they have wrapped.
    fn wrapped(low: i32, high: i32) -> Self {
        if low >> 8 == high >> 8 { Self { low: low as u8, high: high as u8 } } else { Self::ANY }
    }

    /// The results of an operator that is not a test. A divisor of 0 has none.
    pub(super) fn apply(self, operator: Operator, other: Self) -> Self {
        let [low, high, other_low, other_high] =
            [self.low, self.high, other.low, other.high].map(i32::from);
        let (least_divisor, greatest_divisor) = (other_low.max(1), other_high.max(1));
        let all_bits = ((high | other_high) as u32 + 1).next_power_of_two() as i32 - 1;
        let is_exact = low == high && other_low == other_high;
        let (low, high) = match operator {
            Operator::Add => (low + other_low, high + other_high),
            Operator::Subtract => (low - other_high, high - other_low),
            Operator::Multiply => (low * other_low, high * other_high),
            Operator::Divide => (low / greatest_divisor, high / least_divisor),
            Operator::Remainder if is_exact || high < least_divisor => {
                (low % least_divisor, high % least_divisor)
            }
            Operator::Remainder => (0, high.min(greatest_divisor - 1)),
            Operator::BitAnd if is_exact => (low & other_low, low & other_low),
            Operator::BitXor if is_exact => (low ^ other_low, low ^ other_low),
            Operator::BitOr if is_exact => (low | other_low, low | other_low),
            Operator::BitAnd => (0, high.min(other_high)),
            Operator::BitXor => (0, all_bits),
            Operator::BitOr => (low.max(other_low), all_bits),
            _ => (0, 1),
        };
        Self::wrapped(low, high)
    }

    /// The parts of two ranges for which a comparison has this outcome, if it can have it.
    pub(super) fn narrow(
        operator: Operator,
        outcome: bool,
        [left, right]: [Self; 2],
    ) -> Option<[Self; 2]> {
        use Operator::*;
        let swapped = |[right, left]: [Self; 2]| [left, right];
        match (operator, outcome) {
            (Less, true) | (GreaterOrEqual, false) => left.below(right, 1),
            (LessOrEqual, true) | (Greater, false) => left.below(right, 0),
            (Greater, true) | (LessOrEqual, false) => right.below(left, 1).map(swapped),
            (GreaterOrEqual, true) | (Less, false) => right.below(left, 0).map(swapped),
            (Equal, true) | (NotEqual, false) => {
                left.below(right, 0).and_then(|[left, right]| right.below(left, 0)).map(swapped)
            }
            _ => Some([left.without(right)?, right.without(left)?]),
        }
    }

    /// The parts of `self` and `other` for which `self + gap <= other`.
    fn below(self, other: Self, gap: u8) -> Option<[Self; 2]> {
        let least = self.low.checked_add(gap).filter(|&least| least <= other.high)?;
        Some([
            Self { high: self.high.min(other.high - gap), ..self },
            Self { low: other.low.max(least), ..other },
        ])
    }

    /// The part of `self` that can differ from `other`.
    fn without(self, other: Self) -> Option<Self> {
        let is_out = |end| u8::from(other.constant() == Some(end));
        let (low, high) =
            (self.low.checked_add(is_out(self.low))?, self.high.checked_sub(is_out(self.high))?);
        (low <= high).then_some(Self { low, high })
    }
}
