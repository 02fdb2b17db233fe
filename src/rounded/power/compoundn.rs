//! (1 + x)^n = e^(n·ln(1 + x)). An f64 lane holds n, and an f32 lane its bits.
//!
//! For n = 1 the result is often a tie, and is one addition.

use super::few_bits::{from_power_of_two, of_short_root, scaled};
use super::of_logarithm::{Exponent, any_single, wide_log2};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::logarithm::{f32_widened as log_widened, f64 as log, log1p};

pub struct Compoundn<T>(PhantomData<T>);

/// With the special values (C23 F.10.4.2), given the power for every finite x above −1.
#[inline(always)]
fn with_special_cases<L: Lanes>(x: Vector<L>, n: Vector<L>, power: Attempt<L>) -> Attempt<L> {
    // For 0 and infinity: the base itself if n > 0, and the other of the two if n < 0.
    let base = x + 1.0;
    power
        .or_else(base.is_positive_finite(), base ^ n.lt(0.0).keep(f64::INFINITY))
        .except(n.eq(1.0), base)
        .except(x.is_nan(), x)
        .except(n.eq(0.0), 1.0)
        .except(x.lt(-1.0), f64::NAN)
}

/// (2^e·(1 + t))^n = 2^(e·n)·(1 + t)^n, for a tiny t. The base is an exact sum of two floats, and
/// so is t.
#[inline(always)]
fn beside_power_of_two<L: Lanes>(base: Sum<L>, n: Vector<L>) -> Attempt<L> {
    let [power, e, t] = from_power_of_two(base.hi);
    // A smaller low part is dropped. If it is all of t, it is lost beside 1. If not, it is under
    // u·t²/2.
    let negligible = if L::Float::IS_DOUBLE { pow2(-170) } else { pow2(-76) };
    let t = Sum::ordered(t, base.lo.abs().ge(power * negligible).keep(base.lo) / power);
    let (limit, size) = (series_limit::<L::Float>(), (t.hi * n).abs());
    let served = size.lt(limit);
    if !served.any() {
        return Attempt::undone();
    }
    let counts = served & size.ge(L::Float::ROUNDOFF / 64.0);
    let (hi, lo) = (counts.keep(t.hi), counts.keep(t.lo));
    // Where the low part of p and `rest.hi` cancel, their sum is exact, so it comes first.
    let (p, rest) = (Sum::product(hi, n), Sum::product(lo, n));
    let near_one = binomial_from(p.plus_small(rest.hi).plus_small(rest.lo), (n - 1.0) * hi, hi);
    scaled(near_one.within(served), Vector::splat(1.0), e * n)
}

/// For n of 2 or 3, (r + d)^n = r^n + n·r^(n − 1)·d + d²·(1, or 3r + d), where r has so few bits that
/// r^n is a float. If d has few bits too, the first two terms can add up to a midpoint. The last
/// term errs by three roundings.
#[inline(always)]
fn beside_short_number<L: Lanes>(base: Sum<L>, n: Vector<L>) -> Attempt<L> {
    let (is_cube, precision) = (n.eq(3.0), L::Float::FRACTION_BITS + 1);
    // In this range of r and d, no product overflows or underflows.
    let served = (is_cube | n.eq(2.0)) & base.hi.lt(1.0 / (tiny::<L>() * pow2(-6)));
    if !served.any() {
        return Attempt::undone();
    }
    let hi = served.select(base.hi, 1.0);
    let for_square = 1 << (precision - precision / 2 - 1);
    let for_cube = 1 << (precision - precision / 3 - 1);
    let half_unit = is_cube.select(Vector::bits(for_cube), Vector::bits(for_square));
    let r = hi.int_add(half_unit) & Vector::bits(0).int_sub(half_unit << 1);
    let difference = Sum::ordered(hi - r, served.keep(base.lo));
    let served = served & difference.lo.eq(0.0) & difference.hi.abs().gt(tiny::<L>());
    let d = served.keep(difference.hi);

    let lower_power = r * is_cube.select(r, 1.0);
    let linear = Sum::product(lower_power * is_cube.select(3.0, 2.0), d);
    let last = (d * d) * is_cube.select(r.mul_add(3.0, d), 1.0);
    round_series(Sum::ordered(lower_power * r, linear.hi), Some(linear.lo), last).within(served)
}

/// Bases beside a power of two or another short number, and exact ties.
#[inline(always)]
fn second_stage<L: Lanes>(x: Vector<L>, n: Vector<L>) -> Attempt<L> {
    // An `i32` in this range is exact in either width.
    let served = (x + 1.0).is_positive_finite() & (n.lt(0.0) | n.gt(1.0)) & n.abs().lt(pow2(22));
    if !served.any() {
        return Attempt::undone();
    }
    let (base, n) = (Sum::of(Vector::splat(1.0), served.select(x, 0.5)), served.select(n, -1.0));
    let mut power = beside_power_of_two(base, n);
    if !(power.done | !served).all() {
        power = power.or(of_short_root(base.hi, n).within(base.lo.eq(0.0)));
    }
    if !(power.done | !served).all() {
        power = power.or(beside_short_number(base, n));
    }
    power.within(served)
}

#[inline(always)]
fn exponent<L: Doubles>(ln: Estimate<L>, n: Vector<L>) -> Exponent<L> {
    Exponent::new(ln.value.times_float(n), ln, n)
}

impl<L: Doubles> Kernel<L, 2> for Compoundn<f64> {
    type Prepared = (Exponent<L>, Vector<L>, Mask<L>);

    #[inline(always)]
    fn prepare([x, n]: [Vector<L>; 2]) -> Self::Prepared {
        // The perturbation moves z = n·ln(1 + x) by less than 2^-117.
        let base = log::SumKey::of(Sum::ordered(1.0, x.perturbed())).reduce();
        let exponent = exponent(base.precise(), n);
        // From 2^53 on, `Sum::ordered(1, x)` is not exact. A sum that is not positive also has a
        // large e, and so fails the same test.
        (exponent, exponent.shifted(), base.0.e.lt(53.0))
    }

    #[inline(always)]
    fn evaluate([x, n]: [Vector<L>; 2], (exponent, shifted, valid): &Self::Prepared) -> Attempt<L> {
        exponent.ordinary_power(shifted).except(n.eq(1.0), x + 1.0).within(*valid)
    }

    #[inline(always)]
    fn special_values([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        with_special_cases(x, n, Attempt::undone())
    }

    #[inline(always)]
    fn edge_path([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        let (ln, _) = log1p::of_any((x + 1.0).is_positive_finite().keep(x));
        with_special_cases(
            x,
            n,
            exponent(Estimate { value: ln.value.normalized(), ..ln }, n).any_power(),
        )
    }

    #[inline(always)]
    fn second_stage([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        second_stage(x, n)
    }

    fn accurate_path([x, n]: [f64; 2]) -> [f64; 1] {
        [accurate::compoundn(x, n as i64)]
    }
}

impl<L: Singles> Kernel<L, 2> for Compoundn<f32> {
    type Prepared = Vector<L::Wide>;

    #[inline(always)]
    fn prepare([x, n]: [Vector<L>; 2]) -> Self::Prepared {
        wide_log2(log_widened::Reduced::of_wide(x.widen(), 1.0)) * n.widen_int()
    }

    #[inline(always)]
    fn evaluate([x, n]: [Vector<L>; 2], z: &Self::Prepared) -> Attempt<L> {
        let (base, one_as_least) = (x + 1.0, Vector::bits(1 << 31 | 1));
        let is_sum = (n ^ one_as_least).int_lt(one_as_least);
        any_single(*z).except(is_sum, base).within(base.is_between(f32::MIN_NORMAL, f64::INFINITY))
    }

    #[inline(always)]
    fn special_values([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        with_special_cases(x, Vector::narrow(n.widen_int()), Attempt::undone())
    }

    #[inline(always)]
    fn edge_path([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        with_special_cases(x, Vector::narrow(n.widen_int()), any_single(Self::prepare([x, n])))
    }

    #[inline(always)]
    fn second_stage([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        second_stage(x, Vector::narrow(n.widen_int()))
    }

    fn accurate_path([x, n]: [f32; 2]) -> [f32; 1] {
        [accurate::compoundn(x.into(), n.to_bits().cast_signed().into())]
    }
}
