//! The nth root, e^(ln|x|/n). No result is a tie. An f64 lane holds n, and an f32 lane its bits.

use super::few_bits::{from_power_of_two, scaled};
use super::of_logarithm::{Exponent, any_single, ordinary_single, wide_log2};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::logarithm::{f32_widened as log_widened, f64 as log};

pub struct Rootn<T>(PhantomData<T>);

/// The root of x from that of |x| (C23 F.10.4.8). `sign` is that of x if n is odd, and +0 if not.
#[inline(always)]
fn with_special_cases<L: Lanes>(
    x: Vector<L>,
    n: Vector<L>,
    sign: Vector<L>,
    root: Attempt<L>,
) -> Attempt<L> {
    // For 0 and infinity: the argument itself if n > 0, and the other of the two if n < 0.
    let limit = x.abs() ^ n.lt(0.0).keep(f64::INFINITY);
    let root = root.or_else(x.abs().is_positive_finite(), limit).flip_sign(sign);
    root.or_else((x ^ sign).ge(0.0) & !n.eq(0.0), f64::NAN)
}

/// (2^e·(1 + t))^(1/n) = 2^(e/n)·(1 + t)^(1/n), for a tiny t and a whole e/n.
#[inline(always)]
fn beside_power_of_two<L: Lanes>(x: Vector<L>, n: Vector<L>, sign: Vector<L>) -> Attempt<L> {
    let [_, e, t] = from_power_of_two(x ^ sign);
    // An `i32` in this range is exact in either width.
    let served = (x ^ sign).is_positive_normal()
        & t.abs().lt(series_limit::<L::Float>())
        & n.abs().ge(1.0)
        & n.abs().lt(pow2(22));
    if !served.any() {
        return Attempt::undone();
    }
    let (t, n) = (served.keep(t), served.select(n, 1.0));
    let hi = t / n;
    let p = Sum::new(hi, cancelling_mul_add(-hi, n, t) / n);
    // p − t is (1/n − 1)·t. Unless it is zero it is at least as large as p, so the subtraction does
    // not magnify the error of p.
    let near_one = binomial_from(p, hi - t, t).within(served);
    scaled(near_one, Vector::splat(1.0), e / n).flip_sign(sign)
}

/// The sign of x if n is odd, and +0 if not.
#[inline(always)]
fn sign_of_root<L: Doubles>(x: Vector<L>, n: Vector<L>) -> Vector<L> {
    x & ((n + f64::SHIFTER) << 63)
}

#[inline(always)]
fn exponent<L: Doubles>(base: log::Reduced<L>, n: Vector<L>) -> Exponent<L> {
    let ln = base.estimate();
    Exponent::new(ln.value.over(Sum::exactly(n)), ln, 1.0 / n)
}

impl<L: Doubles> Kernel<L, 2> for Rootn<f64> {
    type Prepared = (Exponent<L>, Vector<L>, Mask<L>);

    #[inline(always)]
    fn prepare([x, n]: [Vector<L>; 2]) -> Self::Prepared {
        let base = log::Key::of(x ^ sign_of_root(x, n)).reduce();
        let exponent = exponent(base, n);
        (exponent, exponent.shifted(), base.valid())
    }

    #[inline(always)]
    fn evaluate([x, n]: [Vector<L>; 2], (exponent, shifted, valid): &Self::Prepared) -> Attempt<L> {
        exponent.ordinary_power(shifted).flip_sign(sign_of_root(x, n)).within(*valid)
    }

    #[inline(always)]
    fn special_values([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        with_special_cases(x, n, sign_of_root(x, n), Attempt::undone())
    }

    #[inline(always)]
    fn edge_path([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        let root = exponent(log::Reduced::of_any(x.abs()), n).any_power();
        with_special_cases(x, n, sign_of_root(x, n), root)
    }

    #[inline(always)]
    fn second_stage([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        beside_power_of_two(x, n, sign_of_root(x, n))
    }

    fn accurate_path([x, n]: [f64; 2]) -> [f64; 1] {
        [accurate::rootn(x, n as i64)]
    }
}

impl<L: Singles> Kernel<L, 2> for Rootn<f32> {
    type Prepared = Vector<L::Wide>;

    #[inline(always)]
    fn prepare([x, n]: [Vector<L>; 2]) -> Self::Prepared {
        wide_log2(log_widened::Reduced::of(x.abs())) * (1.0 / n.widen_int())
    }

    #[inline(always)]
    fn evaluate([x, n]: [Vector<L>; 2], z: &Self::Prepared) -> Attempt<L> {
        let sign = x & (n << 31);
        let is_ordinary = (x ^ sign).is_between(f32::MIN_NORMAL, f64::INFINITY);
        ordinary_single(*z).flip_sign(sign).within(is_ordinary)
    }

    #[inline(always)]
    fn special_values([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        with_special_cases(x, Vector::narrow(n.widen_int()), x & (n << 31), Attempt::undone())
    }

    #[inline(always)]
    fn edge_path([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        let order = n.widen_int();
        let root = any_single(wide_log2(log_widened::Reduced::of_any(x.abs())) * (1.0 / order));
        with_special_cases(x, Vector::narrow(order), x & (n << 31), root)
    }

    #[inline(always)]
    fn second_stage([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        beside_power_of_two(x, Vector::narrow(n.widen_int()), x & (n << 31))
    }

    fn accurate_path([x, n]: [f32; 2]) -> [f32; 1] {
        [accurate::rootn(x.into(), n.to_bits().cast_signed().into())]
    }
}
