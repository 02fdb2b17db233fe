//! The range check of an argument reduction, in one operation.

use crate::format::Format;
use crate::lanes::{Lanes, Mask, Style, Vector};

/// Keeps a main path to arguments up to about `limit` in size. Such a path starts with
/// [`Self::shifted`], subtracts the shifter again to reduce its argument, and ends with
/// [`Self::admits`].
///
/// In a register, a larger argument overflows, and the NaN that follows fails the rounding test.
/// A fused scalar has a branch instead, which is off its chain of dependencies.
#[derive(Clone, Copy)]
pub struct Guard {
    pub limit: f64,
}

impl Guard {
    /// `shifter + x·factor`, where the product may have four more roundings.
    #[inline(always)]
    pub fn shifted<L: Lanes>(self, x: Vector<L>, factor: f64, shifter: f64) -> Vector<L> {
        if let Style::FusedScalar(_) = L::STYLE {
            return x.mul_add(factor, shifter);
        }
        let stretch = L::Float::MAX / self.limit;
        (x * stretch).mul_add(factor / stretch, shifter)
    }

    #[inline(always)]
    pub fn admits<L: Lanes>(self, x: Vector<L>) -> Mask<L> {
        match L::STYLE {
            Style::FusedScalar(_) => x.abs().lt(self.limit),
            _ => Mask::full(),
        }
    }
}
