//! x^y = e^z, where z = y·ln|x|. An absolute error in z is a relative one in the result.

use super::few_bits;
use super::special::{Parity, special_values, with_special_cases};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::exponential::f64::{self as exp, Factors};
use crate::rounded::exponential::{
    f32_scalar as exp_scalar, f32_widened as exp_widened, f64_avx512 as exp_avx512,
};
use crate::rounded::logarithm::{
    f32_scalar as log_scalar, f32_widened as log_widened, f64 as log, f64_avx512 as log_avx512,
};
use crate::tables::f64_avx512::EXP;
use crate::tables::logarithm::{LOG2_FOR_POWERS, LOG2_STEP_FOR_POWERS};

/// Past this size of z, the result is infinite or zero.
const LIMIT: f64 = -exp::RANGE.0;

/// The error relative to the result. The logarithm, whose reduced argument is r, adds `|y·r³|`
/// times its `CUBIC_ERROR` to this.
const ERROR: Budget = exp::ERROR.plus_budget(log::TABLE_ERROR, LIMIT);

const GUARD: Guard = Guard { limit: exp::ORDINARY };

/// z, and its error.
#[derive(Clone, Copy)]
pub struct Exponent<L> {
    z: Sum<L>,
    /// `y·r³`
    cubic: Vector<L>,
}

impl<L: Doubles> Exponent<L> {
    #[inline(always)]
    fn new(base: log::Reduced<L>, y: Vector<L>) -> Self {
        Self { z: base.precise().times_float(y), cubic: y * (base.r * base.r * base.r) }
    }

    /// e^z, from its factors.
    #[inline(always)]
    fn estimate(self, factors: Factors<L>) -> Estimate<L> {
        let power = factors.product();
        let relative = power.within_plus((log::CUBIC_ERROR, self.cubic.abs()), ERROR);
        Estimate { scale: relative.scale * power.hi, ..relative }
    }
}

pub struct Pow<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L, 2> for Pow<f64> {
    const INTERLEAVE: usize = 3;

    type Prepared = (Exponent<L>, Vector<L>, Mask<L>);

    #[inline(always)]
    fn prepare([x, y]: [Vector<L>; 2]) -> Self::Prepared {
        let base = log::Key::of(x).reduce();
        // The perturbation moves z by less than 2^-139.
        let exponent = Exponent::new(base, y.perturbed());
        (exponent, GUARD.shifted_exponent(exponent.z.hi, exp::ROWS_PER_UNIT), base.valid())
    }

    #[inline(always)]
    fn evaluate([_, _]: [Vector<L>; 2], (exponent, shifted, valid): &Self::Prepared) -> Attempt<L> {
        let Sum { hi, lo } = exponent.z;
        require!(GUARD.admits(hi));
        exponent.estimate(Factors::at(hi, shifted).plus_small(lo)).round().within(*valid)
    }

    #[inline(always)]
    fn sieve([x, y]: [Vector<L>; 2], fma: Fma) -> Attempt<L> {
        let (base, y) = (log_avx512::Reduced::of(x), y.perturbed());
        let (z, cubic) = (base.precise().times_float(y), y * (base.r * base.r * base.r));
        let reduced = exp_avx512::Reduced::of(z.hi, &EXP, exp_avx512::LIMIT).plus_small(z.lo);
        // The bound is absolute. The result is under 2 before it is scaled, so the logarithm's
        // relative errors count twice.
        let fixed = const { exp_avx512::error(&EXP, 1.0) }.given(fma);
        reduced.finish(reduced.unscaled(&EXP).within_plus(
            (log_avx512::CUBIC_ERROR.given(fma).times(2.0), cubic.abs()),
            fixed.plus(2.0 * exp_avx512::LIMIT * log_avx512::TABLE_ERROR),
        ))
    }

    #[inline(always)]
    fn with_one_exponent([x, y]: [Vector<L>; 2]) -> Option<Attempt<L>> {
        super::small_exponent::of_doubles(x, y.uniform()?)
    }

    #[inline(always)]
    fn special_values([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        special_values(x, y, Parity::of(y).odd)
    }

    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let base = log::Reduced::of_any(x.abs());
        // |ln x| is 0 or above 2^-54, so |y| = 2^70 already gives 0, 1 or infinity.
        let bounded = y.flush_tiny().max(-pow2(70)).min(pow2(70));
        let Exponent { z, cubic } = Exponent::new(base, bounded);
        let in_range = z.hi.abs().lt(LIMIT);
        let z = Sum::new(z.hi.max(exp::RANGE.0).min(exp::RANGE.1), in_range.keep(z.lo));
        let (factors, k) = Factors::of_sum(z).unscaled();
        let power = Exponent { z, cubic: in_range.keep(cubic) }
            .estimate(factors)
            .round_scaled(k)
            .saturate();
        with_special_cases(x, y, Parity::of(y), Attempt::new(power.value(), power.done | !in_range))
    }

    #[inline(always)]
    fn second_stage([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        few_bits::second_stage(x, y, Parity::of(y))
    }

    fn accurate_path([x, y]: [f64; 2]) -> [f64; 1] {
        [accurate::pow(x, y)]
    }
}

/// What the logarithm adds to the result's error, for a base-2 exponent of up to 155: its
/// polynomial's error and 8 roundings.
const SINGLE_ERROR: f64 = 108.0 * (LOG2_FOR_POWERS.error + 8.0 * pow2(-53));

/// The relative error of a fused scalar's logarithm. It reaches the result times ln 2 and the
/// base-2 exponent: 87 times for an exponent of up to 125, and 108 times for 155.
#[inline(always)]
fn table_log_error(fma: Fma) -> f64 {
    LOG2_STEP_FOR_POWERS.error + 8.0 * pow2(-53) + log_scalar::TABLE_ERROR.given(fma)
}

/// log2 x, for a positive normal x.
#[inline(always)]
pub fn prepare_single<L: Singles>(x: Vector<L>) -> Vector<L::Wide> {
    match L::STYLE {
        Style::FusedScalar(_) => log_scalar::Reduced::of(x.widen()).log(&LOG2_STEP_FOR_POWERS, 1.0),
        _ => log_widened::Reduced::of(x).log(&LOG2_FOR_POWERS, 1.0),
    }
}

#[inline(always)]
pub fn single_main<L: Singles>(
    x: Vector<L>,
    log: Vector<L::Wide>,
    y: Vector<L::Wide>,
) -> Attempt<L> {
    let z = Vector::<L>::narrow(log * y);
    let (ordinary, in_range) = (x.is_between(f32::MIN_NORMAL, f64::INFINITY), z.abs().lt(125.0));
    let power = match L::STYLE {
        Style::FusedScalar(fma) => {
            // Out of range, the table's power may be subnormal, which is slow. Far out of range,
            // the result is 0 or infinite.
            if !in_range.all() {
                return Attempt::new(z.gt(0.0).keep(f64::INFINITY), ordinary & z.abs().gt(151.0));
            }

            exp_scalar::exp2(log, y, 87.0 * table_log_error(fma))
        }
        _ => exp_widened::exp2(log, y, SINGLE_ERROR),
    };
    power.round_normal().within(ordinary & in_range)
}

/// |x|^y, wherever |x| is positive and finite and y is finite.
#[inline(always)]
pub fn single_magnitude<L: Singles>(x: Vector<L>, y: Vector<L::Wide>) -> Attempt<L> {
    if let Style::FusedScalar(fma) = L::STYLE {
        // A subnormal is a normal number once it is widened.
        let z = prepare_single(x.abs()) * y;
        return exp_scalar::exp2(z.max(-155.0).min(155.0), 1.0, 108.0 * table_log_error(fma))
            .round();
    }
    let z = log_widened::Reduced::of_any(x.abs()).log(&LOG2_FOR_POWERS, 1.0) * y;
    exp_widened::exp2(z.max(-155.0).min(155.0), 1.0, SINGLE_ERROR).round()
}

impl<L: Singles> Kernel<L, 2> for Pow<f32> {
    type Prepared = Vector<L::Wide>;

    #[inline(always)]
    fn prepare([x, _]: [Vector<L>; 2]) -> Self::Prepared {
        prepare_single(x)
    }

    #[inline(always)]
    fn evaluate([x, y]: [Vector<L>; 2], log: &Self::Prepared) -> Attempt<L> {
        single_main(x, *log, y.widen())
    }

    #[inline(always)]
    fn with_one_exponent([x, y]: [Vector<L>; 2]) -> Option<Attempt<L>> {
        super::small_exponent::of_singles(x, y.uniform()?)
    }

    #[inline(always)]
    fn special_values([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        special_values(x, y, Parity::of(y).odd)
    }

    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let bounded = y.max(-pow2(70)).min(pow2(70));
        with_special_cases(x, y, Parity::of(y), single_magnitude(x, bounded.widen()))
    }

    #[inline(always)]
    fn second_stage([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        few_bits::second_stage(x, y, Parity::of(y))
    }

    fn accurate_path([x, y]: [f32; 2]) -> [f32; 1] {
        [accurate::pow(x.into(), y.into())]
    }
}
