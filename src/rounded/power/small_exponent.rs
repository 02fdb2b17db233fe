//! x^y by squaring and multiplying, for a small y that is an integer or half of one, and the same
//! in every lane. Arguments out of range and exact ties are left to the kernels of `pow`.

use super::one_operation::one_operation;
use crate::numeric::*;

/// The largest size of exponent that is served.
const LARGEST: u32 = 16;

/// The relative error of the `f64` power. The unit is u².
///
/// The low part of x^k is under k·u of the high one. Squaring doubles the error, leaves out k²·u²
/// and rounds by 6k·u² at most. A further factor of x rounds by 2k·u². By induction, the error of
/// x^k is under (k² + 5k·log2 k)·u².
const ERROR: Budget = Budget::alike(
    pow2(-106),
    &[
        576.0, // the 16th power
        16.0,  // the square root
        160.0, // the product with it: low parts of 16u and 3u, in four roundings and one omission
        32.0,  // the reciprocal
        20.0,  // the rounding test
    ],
);

#[derive(Clone, Copy)]
pub struct SmallExponent {
    /// The integer part of the size.
    whole: u32,
    has_half: bool,
    negative: bool,
}

impl SmallExponent {
    /// `None` unless the exponent is small and not zero.
    #[inline(always)]
    pub fn of_integer(n: i32) -> Option<Self> {
        let whole = n.unsigned_abs();
        (1..=LARGEST).contains(&whole).then_some(Self { whole, has_half: false, negative: n < 0 })
    }

    /// `None` unless the exponent is small, not zero, and a multiple of 1/2.
    #[inline(always)]
    pub fn of(y: f64) -> Option<Self> {
        let halves = (y + y) as i32;
        let size = halves.unsigned_abs();
        let exponent = Self { whole: size / 2, has_half: size % 2 == 1, negative: halves < 0 };
        (f64::from(halves) == y + y && (1..=2 * LARGEST).contains(&size)).then_some(exponent)
    }

    /// The bases whose power is within 2^±`binades`, and the sign of that power.
    #[inline(always)]
    fn domain<L: Lanes>(self, x: Vector<L>, binades: u32) -> (Mask<L>, Vector<L>) {
        let rounded_up = self.whole + u32::from(self.has_half);
        let limit = (binades >> rounded_up.next_power_of_two().ilog2()) as i32;
        let size = if self.has_half { x } else { x.abs() };
        let sign = x & if self.whole % 2 == 1 { -0.0 } else { 0.0 };
        (size.gt(pow2(-limit)) & size.lt(pow2(limit)), sign)
    }

    /// The power in `f64`, as a main path.
    #[inline(always)]
    pub fn double<L: Doubles>(self, x: Vector<L>) -> Attempt<L> {
        // In this range no low part underflows.
        let (served, sign) = self.domain(x, 768);
        if !served.all() {
            return Attempt::undone();
        }
        let size = x.abs();
        let mut power = Sum::exactly(size);
        for bit in (0..self.whole.max(1).ilog2()).rev() {
            power =
                Sum::product(power.hi, power.hi).plus_small_product(power.hi + power.hi, power.lo);
            if self.whole >> bit & 1 == 1 {
                power = power.times_float(size);
            }
        }
        if self.has_half {
            let root = Sum::exactly(size).sqrt();
            power = if self.whole == 0 { root } else { power.times(root) };
        }
        if self.negative {
            power = Sum::exactly(Vector::splat(1.0)).over(power.normalized());
        }
        power.within(ERROR).round().flip_sign(sign)
    }

    /// The power in `f32`, as a main path. It errs by fewer than 20 roundings of an `f64`.
    #[inline(always)]
    pub fn single<L: Singles>(self, x: Vector<L>) -> Attempt<L> {
        // In this range the result is normal.
        let (served, sign) = self.domain(x, 124);
        if !served.all() {
            return Attempt::undone();
        }
        let size = x.abs().widen();
        let mut power = size;
        for bit in (0..self.whole.max(1).ilog2()).rev() {
            power = power * power;
            if self.whole >> bit & 1 == 1 {
                power = power * size;
            }
        }
        if self.has_half {
            power = if self.whole == 0 { size.sqrt() } else { power * size.sqrt() };
        }
        if self.negative {
            power = 1.0 / power;
        }
        WideEstimate::new(power, 0.0).round_normal().flip_sign(sign)
    }
}

/// [`Kernel::with_one_exponent`] for an `f64` base.
#[inline(always)]
pub fn of_doubles<L: Doubles>(x: Vector<L>, y: f64) -> Option<Attempt<L>> {
    match one_operation(x, y) {
        None => Some(SmallExponent::of(y)?.double(x)),
        short => short,
    }
}

/// The same for an `f32` base.
#[inline(always)]
pub fn of_singles<L: Singles>(x: Vector<L>, y: f64) -> Option<Attempt<L>> {
    match one_operation(x, y) {
        None => Some(SmallExponent::of(y)?.single(x)),
        short => short,
    }
}

/// x^n for any x, or `None` unless n is small. It needs no rounding test: for these exponents, the
/// `f64` products round as the exact power does for every x, which a test checks exhaustively.
///
/// Its only branch is on whether n is small, so a varying exponent is not mispredicted. A constant
/// one leaves only the steps that it needs, which the compiler can vectorize in the caller's loop.
#[inline(always)]
pub fn single_integer_power(x: f32, n: i32) -> Option<f32> {
    let whole = n.unsigned_abs();
    if whole > LARGEST {
        return None;
    }
    let factor = |bit: u32, power: f64| [1.0, power][(whole >> bit & 1) as usize];
    let (first, second) = (f64::from(x), f64::from(x) * f64::from(x));
    // The clamp keeps every product normal, and changes only results that are 0 or infinite anyway.
    let fourth = (second * second).clamp(const { pow2(-160) }, const { pow2(160) });
    let eighth = fourth * fourth;
    let power = factor(0, first) * factor(1, second) * factor(2, fourth) * factor(3, eighth);
    let power = power * factor(4, eighth * eighth);
    Some([power, 1.0 / power][usize::from(n < 0)] as f32)
}
