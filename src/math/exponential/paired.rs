//! b^x in pairs of f32, for backends that hold a table in registers: no lane is widened.
//!
//! With N rows, x·log2 b = k/N + a little, and the table has 2^(k/N) as T·(1 + τ). Then
//! b^x = T·e^δ·e^(c·r), where c is ln b as a float, r is what a leading part of k/N leaves of x, and
//! δ gathers τ and the low parts of both constants. |c·r| ≤ ln2/2N.

use crate::math::support::*;
use crate::tables::exponential::{POWERS_OF_8, POWERS_OF_32};
use core::f64::consts::LN_2;

/// Every result up to this size of base-2 exponent is normal.
const LIMIT: f64 = 125.0;

#[derive(Clone, Copy)]
pub struct Base {
    pub ln: f64,
    /// For 8 rows, e^(c·r) = 1 + c·r + r²·(c²/2 + Q(r)), with c²/2 as a float.
    pub coarse: Polynomial<4>,
    /// For 32 rows, e^(c·r) = 1 + c·r + r²·Q(r). The error is that of Q.
    pub fine: Polynomial<3>,
}

/// How many roundings the term in Q takes.
const TAIL_ROUNDINGS: &[(f64, f64)] = &[
    (1.5, 1.5), // Q
    (1.0, 1.0), // its product with r
    (1.0, 1.0), // the low part of T·r, left out of the product with that
    (2.0, 2.0), // the sums with the low part
    (1.0, 1.0), // the rounding test
];

const fn single(x: f64) -> f64 {
    x as f32 as f64
}

impl Base {
    /// The low parts of the constants are under this, relative to the result, and so is τ.
    const fn largest_delta(self) -> f64 {
        let step = LN_2 / self.ln;
        pow2(-24) + (single(step) / step - 1.0).abs() * LIMIT * LN_2
    }

    /// Whether δ must multiply the low part of the result too.
    const fn delta_meets_tail(self, rows: usize) -> bool {
        self.largest_delta() * Self::largest_tail(rows) > pow2(-37)
    }

    /// The term in Q, relative to T: (c·r)³/6 for 8 rows, and (c·r)²/2 for 32.
    const fn largest_tail(rows: usize) -> f64 {
        if rows == 8 { 1.4e-5 } else { 5.9e-5 }
    }

    /// Relative to the result, which is at least 0.957·T.
    const fn error(self, rows: usize) -> Budget {
        let (delta, tail) = (self.largest_delta(), Self::largest_tail(rows));
        let left_out = if self.delta_meets_tail(rows) { 0.0 } else { delta * tail };
        Budget::new(pow2(-24) * tail, TAIL_ROUNDINGS)
            .plus(if rows == 8 {
                self.coarse.error
            } else {
                self.fine.error * 2.0 * tail / (self.ln * self.ln)
            })
            // δ goes through five roundings, and e^δ is taken as 1 + δ.
            .plus(delta * (5.0 * pow2(-24) + delta / 2.0) + left_out)
            .times(1.05)
    }
}

#[inline(always)]
const fn guard(base: Base) -> Guard {
    Guard { limit: LIMIT * LN_2 / base.ln }
}

#[inline(always)]
pub fn exp<L: Singles, B: Constant<Base>>(x: Vector<L>) -> Attempt<L> {
    let (base, rows) = (B::VALUE, L::REGISTER_ROWS);
    let (c, step, shifter) = (single(base.ln), LN_2 / base.ln, f32::SHIFTER / rows as f64);
    let shifted = guard(base).shifted(x, 1.0 / step, shifter);
    let [power, tau] = if rows == 8 { POWERS_OF_8.row(shifted) } else { POWERS_OF_32.row(shifted) };

    // r is a multiple of the last place of x or of the product, and small enough to be exact.
    let exponent = shifted - shifter;
    let r = exponent.mul_add(-single(step), x);
    let mut delta = tau;
    if step != 1.0 {
        delta = exponent.mul_add((single(step) - step) * base.ln, delta);
    }
    if c != base.ln {
        delta = r.mul_add(base.ln - c, delta);
    }

    // e^(c·r) = 1 + r·slope
    let slope = if rows == 8 {
        Sum::mul_add(r, single(c * c / 2.0), c).plus_small_product(r, base.coarse.at(r))
    } else {
        Sum::new(c, r * base.fine.at(r))
    };
    let run = Sum::product(power, r);
    let result = Sum::mul_add(run.hi, slope.hi, power)
        .plus_small_product(run.lo, slope.hi)
        .plus_small_product(run.hi, slope.lo);
    let size = if base.delta_meets_tail(rows) { result.hi + result.lo } else { result.hi };
    let rounded = result
        .plus_small_product(size, delta)
        .within(const { B::VALUE.error(L::REGISTER_ROWS) })
        .round();

    let scaled = Vector(L::scale_by_row(rounded.value().0, shifted.0, exponent.0));
    Attempt::new(scaled, rounded.done & guard(base).admits(x))
}
