//! The hyperbolic functions and their inverses, on the exponential's and the logarithm's reductions.

use super::exponential::{Scaled, reduce_natural};
use super::logarithm::Reduced;
use super::support::*;
use crate::tables::fast_exp::{COSH, COTH, SINH};
use core::f64::consts::{LN_2, LOG2_E};

/// sinh or cosh of k·ln 2 + r, by the addition theorem: sinh(k·ln 2) and cosh(k·ln 2) are
/// 2^(k−1) ∓ 2^(−k−1).
#[inline(always)]
fn add_angles<L: Lanes, const ODD: bool>(k: Integer<L>, r: Vector<L>) -> Vector<L> {
    let half = Vector::splat(0.5);
    let (up, down) = (half.int_add(k.exponent_bits()), half.int_sub(k.exponent_bits()));
    let (own, other) = if ODD { (up - down, up + down) } else { (up + down, up - down) };
    let z = square(r);
    let sinh = r.mul_add(z * SINH.at(z), r);
    own + other.mul_add(sinh, own * (z * COSH.at(z)))
}

macro_rules! sinh_or_cosh {
    ($name:ident, odd $odd:literal) => {
        fast_kernel! {
            pub mod $name, interleave 2;

            main_path(x) {
                require!(x.abs().le(Scaled::<L>::NORMAL * LN_2));
                let (k, r) = reduce_natural(x.abs());
                let size = add_angles::<L, $odd>(k, r);
                if $odd { size | x.sign() } else { size }
            }

            edge_path(x) {
                // From 2^64 on, 2^−k is lost in rounding, so the rest of the power can come last.
                let (k, r) = reduce_natural(x.abs().at_most((L::Float::BIAS + 3) as f64 * LN_2));
                let first = k.at_most(64.0);
                let rest = k.exponent_bits().int_sub(first.exponent_bits()).int_add(1.0);
                let size = add_angles::<L, $odd>(first, r) * rest;
                if $odd { size | x.sign() } else { size }
            }
        }
    };
}

sinh_or_cosh!(sinh, odd true);
sinh_or_cosh!(cosh, odd false);

fast_kernel! {
    /// With |x| = k·ln 2/2 + r and r·coth r = 1 + c, e^2r = (1 + c + r)/(1 + c − r). So
    /// tanh |x| = n/(n + 1 + c − r), where n = r + (1 + c + r)·(2^k − 1)/2, which cannot pass 1.
    pub mod tanh, interleave 4;

    all_paths(x) {
        let size = x.abs().at_most(20.0);
        let k = Integer::nearest_product(size, 2.0 * LOG2_E);
        // One part of ln 2 is enough: the slope falls faster than k grows.
        let r = k.value().mul_add(-0.5 * LN_2, size);
        let z = square(r);
        let c = z * COTH.at(z);
        let growth = k.exponent_bits().int_add(0.5) - 0.5;
        let n = growth + growth.mul_add(c + r, r);
        (n / ((n + (c - r)) + 1.0)) | x.sign()
    }
}

/// Below this, squares do not overflow. From here on, asinh x and acosh x are ln 2 + ln(1 + x).
const LARGE: f64 = pow2(60);

/// ln(1 + `excess`) below `LARGE`, and ln(2·`size`) from there on, infinity and NaN included.
#[inline(always)]
fn ln_or_large<L: Lanes>(excess: Vector<L>, size: Vector<L>) -> Vector<L> {
    let large = size.ge(LARGE);
    let ln = Reduced::of_one_plus(large.select(size, excess)).times_power(large.keep(1.0)).ln();
    size.lt(INFINITY).select(ln, size)
}

/// x + √(1 + x²) − 1, without the cancellation.
#[inline(always)]
fn asinh_excess<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x.mul_add(x / (x.mul_add(x, 1.0).sqrt() + 1.0), x)
}

fast_kernel! {
    pub mod asinh, interleave 2;

    main_path(x) {
        require!(x.abs().lt(LARGE));
        Reduced::of_one_plus(asinh_excess(x.abs())).ln() | x.sign()
    }

    edge_path(x) {
        ln_or_large(asinh_excess(x.abs()), x.abs()) | x.sign()
    }
}

/// x + √(x² − 1) − 1, without the cancellation.
#[inline(always)]
fn acosh_excess<L: Lanes>(x: Vector<L>) -> Vector<L> {
    let t = x - 1.0;
    t + t.mul_add(t, t + t).sqrt()
}

fast_kernel! {
    pub mod acosh, interleave 2;

    main_path(x) {
        require!(x.ge(1.0) & x.lt(LARGE));
        Reduced::of_one_plus(acosh_excess(x)).ln()
    }

    edge_path(x) {
        x.ge(1.0).select(ln_or_large(acosh_excess(x), x), f64::NAN)
    }
}

/// atanh x = ln(1 + 2x + 2x²/(1 − x))/2, for |x| < 1.
#[inline(always)]
fn finite_atanh<L: Lanes>(x: Vector<L>) -> Vector<L> {
    let size = x.abs();
    let twice = size + size;
    Reduced::of_one_plus(twice.mul_add(size / (1.0 - size), twice)).ln() * (x.sign() | 0.5)
}

fast_kernel! {
    pub mod atanh, interleave 4;

    main_path(x) {
        require!(x.abs().lt(1.0));
        finite_atanh(x)
    }

    edge_path(x) {
        x.abs().lt(1.0).select(finite_atanh(x), x.abs().eq(1.0).select(x.sign() | INFINITY, f64::NAN))
    }
}
