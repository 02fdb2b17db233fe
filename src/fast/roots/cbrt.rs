//! The cube root.

use super::scaled_if_subnormal;
use crate::fast_kernels::support::*;
use crate::tables::fast_roots::CBRT;

/// The cube root of a positive normal number, from t = 1 − y³/x.
#[inline(always)]
fn positive_cbrt<L: Lanes>(x: Vector<L>) -> Vector<L> {
    // The guess keeps half the precision, so that its square is exact.
    let dropped = L::Float::FRACTION_BITS / 2 + 1;
    let binade = pow2((L::Float::FRACTION_BITS - dropped) as i32);
    // Subtracting 0.0337 of a binade balances the guess's largest errors above and below.
    let offset =
        (L::Float::INTEGRAL + L::Float::BIAS as f64 * binade) * (2.0 / 3.0) - 0.0337 * binade;
    let y = ((x >> dropped) | L::Float::INTEGRAL).mul_add(1.0 / 3.0, offset) << dropped;
    let t = (-(y * y)).mul_add(y / x, 1.0);
    (y * t).mul_add(CBRT.at(t), y)
}

pub struct Cbrt<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Cbrt<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(is_ordinary(x.abs()));
        Attempt::finished(positive_cbrt(x.abs()) | x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (cube, scaled) = scaled_if_subnormal(x);
        let back = scaled.select(by_width::<L>(pow2(-358), pow2(-50)), 1.0);
        Attempt::finished(
            x.abs().is_positive_finite().select((positive_cbrt(cube) * back) | x.sign(), x),
        )
    }
}
