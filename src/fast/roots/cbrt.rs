//! The cube root.

use super::scaled_if_subnormal;
use crate::fast_kernels::support::*;
use crate::tables::fast_roots::CBRT;

/// A guess y at the cube root of a positive normal number, and t = 1 − y³/x.
#[inline(always)]
fn guess<L: Lanes>(x: Vector<L>) -> [Vector<L>; 2] {
    // The guess keeps half the precision, so that its square is exact.
    let dropped = L::Float::FRACTION_BITS / 2 + 1;
    let binade = pow2((L::Float::FRACTION_BITS - dropped) as i32);
    // Subtracting 0.0337 of a binade balances the guess's largest errors above and below.
    let offset =
        (L::Float::INTEGRAL + L::Float::BIAS as f64 * binade) * (2.0 / 3.0) - 0.0337 * binade;
    let y = ((x >> dropped) | L::Float::INTEGRAL).mul_add(1.0 / 3.0, offset) << dropped;
    [y, (-(y * y)).mul_add(y / x, 1.0)]
}

#[inline(always)]
fn corrected<L: Lanes>([y, t]: [Vector<L>; 2]) -> Vector<L> {
    (y * t).mul_add(CBRT.at(t), y)
}

pub struct Cbrt<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Cbrt<L::Float> {
    type Prepared = Option<[Vector<L>; 2]>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        if is_ordinary(x.abs()).all() { Some(guess(x.abs())) } else { None }
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], guess: &Self::Prepared) -> Attempt<L> {
        let &Some(guess) = guess else { return Attempt::undone() };
        Attempt::finished(corrected(guess) | x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (cube, scaled) = scaled_if_subnormal(x);
        let back = scaled.select(by_width::<L>(pow2(-358), pow2(-50)), 1.0);
        Attempt::finished(
            x.abs().is_positive_finite().select((corrected(guess(cube)) * back) | x.sign(), x),
        )
    }
}
