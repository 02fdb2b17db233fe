//! The series of the second stages, for arguments so near 0 that their first terms can be exact.
//!
//! Beyond each limit, the inexact terms exceed the edge path's error bound, so that path decides.
//! Each series says by how many roundings its last term errs, since [`round_series`] allows eight.

use super::boundary::round_series;
use super::{Attempt, Format, Lanes, Mask, Sum, Vector, pow2};

/// Up to this size of t, the cube of t is under u/8.
pub const fn series_limit<T: Format>() -> f64 {
    if T::IS_DOUBLE { pow2(-20) } else { pow2(-9) }
}

/// The argument of a series, and the lanes that the series serves.
#[derive(Clone, Copy)]
pub struct Small<L: Lanes> {
    /// Zero where it is too small to count or too large to serve, so that no power underflows.
    pub t: Vector<L>,
    pub served: Mask<L>,
}

impl<L: Lanes> Small<L> {
    #[inline(always)]
    fn between(least: f64, x: Vector<L>, limit: f64) -> Option<Self> {
        let served = x.abs().lt(limit);
        if !served.any() {
            return None;
        }
        Some(Self { t: (served & x.abs().ge(least)).keep(x), served })
    }

    /// The argument for a series in t, or `None` if no lane is small. A t under u/64 counts as 0:
    /// it is lost beside 1, and t² beside t.
    #[inline(always)]
    pub fn of(x: Vector<L>) -> Option<Self> {
        Self::between(L::Float::ROUNDOFF / 64.0, x, series_limit::<L::Float>())
    }

    /// The argument for a series in t², or `None` if no lane is so small that t⁴ is under u. A t²
    /// under u/32 is lost beside 1, and counts as 0.
    #[inline(always)]
    pub fn squared(x: Vector<L>) -> Option<Self> {
        let (least, limit) = if L::Float::IS_DOUBLE { (-29, -14) } else { (-15, -6) };
        Self::between(pow2(least), x, pow2(limit))
    }

    /// e^t = 1 + t + t²/2·(1 + t/3 + t²/12). The last term errs by three roundings.
    #[inline(always)]
    pub fn exp(self) -> Attempt<L> {
        let t = self.t;
        let rest = (t * t) * t.mul_add(t.mul_add(1.0 / 24.0, 1.0 / 6.0), 0.5);
        round_series(Sum::ordered(1.0, t), None, rest).within(self.served)
    }

    /// t + square·t² + t³·(c0 + c1·t + c2·t²), where `square` is ±1/2 and the next coefficient is
    /// under c0. The last term errs by five roundings. Where t is zero, this gives x.
    #[inline(always)]
    pub fn linear(self, x: Vector<L>, square: f64, [c0, c1, c2]: [f64; 3]) -> Attempt<L> {
        let t = self.t;
        let second = Sum::product(t, t * square);
        let rest = (second.hi * t) * t.mul_add(t.mul_add(c2 / square, c1 / square), c0 / square);
        let sum = round_series(Sum::ordered(t, second.hi), Some(second.lo), rest);
        sum.except(t.eq(0.0), x).within(self.served)
    }

    /// 1 + h + h²/6·(1 + h/15), where h is t²/2 for cosh and −t²/2 for cos. The last term errs by
    /// six roundings.
    #[inline(always)]
    pub fn cosine(self, hyperbolic: bool) -> Attempt<L> {
        let h = Sum::product(self.t, self.t * if hyperbolic { 0.5 } else { -0.5 });
        let rest = (h.hi * h.hi) * h.hi.mul_add(1.0 / 90.0, 1.0 / 6.0);
        round_series(Sum::ordered(1.0, h.hi), Some(h.lo), rest).within(self.served)
    }

    /// J0(t) = 1 + h + h²/4·(1 + h/9), where h is −t²/4. The last term errs by five roundings.
    #[cfg(feature = "special")]
    #[inline(always)]
    pub fn bessel_j0(self) -> Attempt<L> {
        let h = Sum::product(self.t, self.t * -0.25);
        let rest = (h.hi * h.hi) * h.hi.mul_add(1.0 / 36.0, 0.25);
        round_series(Sum::ordered(1.0, h.hi), Some(h.lo), rest).within(self.served)
    }

    /// J1(t) = t/2·(1 + h + h²/3·(1 + h/6)), where h is −t²/8, in the lanes in which h is exact and
    /// not zero. The last term errs by five roundings.
    #[cfg(feature = "special")]
    #[inline(always)]
    pub fn bessel_j1(self) -> Attempt<L> {
        let (half, h) = (self.t * 0.5, Sum::product(self.t, self.t * -0.125));
        let second = Sum::product(half, h.hi);
        let rest = (second.hi * h.hi) * h.hi.mul_add(1.0 / 18.0, 1.0 / 3.0);
        round_series(Sum::ordered(half, second.hi), Some(second.lo), rest)
            .within(h.lo.eq(0.0) & !half.eq(0.0))
    }

    /// sin t = t − t³/6·(1 − t²/20). The last term errs by five roundings. Where t is zero, this
    /// gives x.
    #[inline(always)]
    pub fn sine(self, x: Vector<L>) -> Attempt<L> {
        let (t, t2) = (self.t, self.t * self.t);
        let rest = (t2 * t) * t2.mul_add(1.0 / 120.0, -1.0 / 6.0);
        round_series(Sum::new(t, 0.0), None, rest).except(t.eq(0.0), x).within(self.served)
    }
}

/// (1 + t)^y = 1 + p + p·(y − 1)·t/2·(1 + (y − 2)·t/3·(1 + (y − 3)·t/4)), where p = y·t.
///
/// Both t and p are under [`series_limit`], so the next term is under u/3 of the last one here. The
/// last one errs by six roundings, of which one stands for the low part of p.
#[inline(always)]
pub fn binomial<L: Lanes>(t: Vector<L>, y: Vector<L>) -> Attempt<L> {
    let p = Sum::product(t, y);
    let [first, second, third] = [(y - 1.0) * t, (y - 2.0) * t, (y - 3.0) * t];
    let rest = (p.hi * first) * second.mul_add(third.mul_add(1.0 / 24.0, 1.0 / 6.0), 0.5);
    round_series(Sum::ordered(1.0, p.hi), Some(p.lo), rest)
}

/// [`binomial`], for a t or a y that is not a float. It is given p, whose low part is within 3u of
/// its own size, and (y − 1)·t.
///
/// Rounded to floats, those two may err by 4u together. The last term then errs by 7u, plus the
/// terms that are left out.
#[cfg(feature = "c23")]
#[inline(always)]
pub fn binomial_from<L: Lanes>(p: Sum<L>, first: Vector<L>, t: Vector<L>) -> Attempt<L> {
    let second = first - t;
    let rest = (p.hi * first) * second.mul_add((second - t).mul_add(1.0 / 24.0, 1.0 / 6.0), 0.5);
    round_series(Sum::ordered(1.0, p.hi), Some(p.lo), rest)
}
