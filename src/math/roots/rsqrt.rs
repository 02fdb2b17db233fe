//! With y = 1/sqrt(x) as the hardware gives it and e = 1 − x·y², the result is
//! y·(1 − e)^(−1/2) = y + y·e/2 + …, where |e| ≤ 4u.

use crate::accurate;
use crate::math::support::*;

/// Relative to the result. The unit is u².
const fn error<T: Format>() -> Budget {
    Budget::new(
        T::ROUNDOFF * T::ROUNDOFF,
        &[
            (6.0, 6.0), // 3e²/8, left out
            (4.5, 5.0), // e: roundings of up to 5u and 4u, and without FMA of u; all halved
            (2.0, 2.0), // the product with y
            (2.0, 2.0), // the rounding test
        ],
    )
}

/// For a positive normal x. `y` alone is the result for zeros, infinities and negative numbers.
#[inline(always)]
fn refine<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Attempt<L> {
    let root = Sum::product(x, y);
    let e = (-y).mul_add(root.lo, cancelling_mul_add(-y, root.hi, 1.0));
    Sum::new(y, (y * 0.5) * e).within(const { error::<L::Float>() }).round()
}

kernel! {
    pub struct Double<L: Lanes>, interleave 2;

    main_path(x) {
        // The root and the division do not wait for each other. An inverse that overflows gives NaN.
        let inverse = 1.0 / x;
        refine(x, x.sqrt() * inverse).within(x.min(inverse).ge(L::Float::MIN_NORMAL))
    }

    edge_path(x) {
        // A subnormal becomes its bits as an integer, doubled in f32 so that the power is even.
        let size = Normalized::of(x.abs());
        let half = (Normalized::<L>::SHIFT + 1) / 2;
        let scaled = size.value * size.was_subnormal.select(pow2(2 * half - Normalized::<L>::SHIFT), 1.0);
        let y = 1.0 / (scaled | x.sign()).sqrt();
        let root = refine(scaled, y);
        Attempt::new(root.value() * size.was_subnormal.select(pow2(half), 1.0), root.done).or_else(x.is_positive_finite(), y)
    }

    accurate_path(x) {
        accurate::rsqrt(x)
    }
}

pub use Double as Single;
