//! x^n for an `i32` exponent. An f64 lane holds n exactly, so that is `pow`. An f32 lane cannot,
//! and holds its bits instead.

use super::few_bits;
use super::pow::{Pow, prepare_single, single_magnitude, single_main};
use super::special::{Parity, special_values, with_special_cases};
use crate::accurate;
use crate::numeric::*;

pub type Powi<T> = <T as Format>::ByWidth<Pow<f64>, SinglePowi>;

pub struct SinglePowi;

impl<L: Singles> Kernel<L, 2> for SinglePowi {
    type Prepared = Vector<L::Wide>;

    #[inline(always)]
    fn prepare([x, _]: [Vector<L>; 2]) -> Self::Prepared {
        prepare_single(x.abs())
    }

    #[inline(always)]
    fn evaluate([x, n]: [Vector<L>; 2], log: &Self::Prepared) -> Attempt<L> {
        single_main(x.abs(), *log, n.widen_int()).flip_sign(x & (n << 31))
    }

    #[inline(always)]
    fn with_one_exponent([x, y]: [Vector<L>; 2]) -> Option<Attempt<L>> {
        super::small_exponent::of_singles(x, y.widen_int().uniform()?)
    }

    #[inline(always)]
    fn special_values([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        // Only the sign of n counts, and whether it is zero or odd.
        let y = (!n.same_bits(0.0)).keep(n.sign() | 1.0);
        special_values(x, y, n << 31)
    }

    #[inline(always)]
    fn edge_path([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        let y = n.widen_int();
        with_special_cases(
            x,
            Vector::narrow(y),
            Parity { integer: Mask::full(), odd: n << 31 },
            single_magnitude(x, y),
        )
    }

    #[inline(always)]
    fn second_stage([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        let parity = Parity { integer: Mask::full(), odd: n << 31 };
        few_bits::second_stage(x, Vector::narrow(n.widen_int()), parity)
    }

    fn accurate_path([x, n]: [f32; 2]) -> [f32; 1] {
        [accurate::pow(x.into(), n.to_bits().cast_signed().into())]
    }
}
