//! The range checks of main paths.

use crate::format::Format;
use crate::lanes::{Lanes, Mask, Style, Vector};

/// Leaves a main path unless every lane is in the domain.
///
/// The branch comes first, before the rest of the work. Otherwise the compiler itself moves that
/// work behind the branch, one register after another, which undoes the interleaving. It also keeps
/// arguments outside the domain from making subnormals there.
macro_rules! require {
    ($domain:expr) => {
        let done = $domain;
        if !done.all() {
            return Attempt { values: [Vector::splat(0.0); _], done };
        }
    };
}
pub(crate) use require;

/// Keeps a main path to arguments up to about `limit` in size, in one operation. Such a path starts
/// with [`Self::shifted`], requires [`Self::admits`], and subtracts the shifter again to reduce its
/// argument.
///
/// In a register, x is multiplied by `MAX/limit`, so that a larger argument overflows, and the NaN
/// that follows fails the rounding test. A scalar with FMA takes a branch instead, which adds
/// nothing to its latency.
#[derive(Clone, Copy)]
pub struct Guard {
    pub limit: f64,
}

impl Guard {
    /// `shifter + x·factor`, where the product may have four more roundings. x is not subnormal.
    #[inline(always)]
    pub fn shifted<L: Lanes>(self, x: Vector<L>, factor: f64, shifter: f64) -> Vector<L> {
        if let Style::FusedScalar(_) = L::STYLE {
            return x.mul_add(factor, shifter);
        }
        let scale = L::Float::MAX / self.limit;
        (x * scale).mul_add(factor / scale, shifter)
    }

    /// [`Self::shifted`], for a sum whose low bits will be moved into an exponent field. A NaN
    /// becomes infinity, since its payload could make a subnormal there.
    #[inline(always)]
    pub fn shifted_exponent<L: Lanes>(self, x: Vector<L>, factor: f64) -> Vector<L> {
        let shifted = self.shifted(x, factor, L::Float::SHIFTER);
        if let Style::FusedScalar(_) = L::STYLE { shifted } else { shifted.min(f64::INFINITY) }
    }

    #[inline(always)]
    pub fn admits<L: Lanes>(self, x: Vector<L>) -> Mask<L> {
        match L::STYLE {
            Style::FusedScalar(_) => x.abs().lt(self.limit),
            _ => Mask::full(),
        }
    }
}
