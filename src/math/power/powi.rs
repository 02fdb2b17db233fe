//! x^n for an `i32` exponent. An f64 lane holds n exactly, so that is `pow`. An f32 lane cannot,
//! and holds its bits instead.

use super::pow::{single_lead, single_magnitude, single_main};
use super::special::{Parity, settle};
use crate::accurate;
use crate::math::support::*;

pub use super::pow::Double;

pub struct Single;

impl<L: Singles> Kernel<L, 2> for Single {
    const INTERLEAVE: usize = 2;

    type Lead = Vector<L::Wide>;

    #[inline(always)]
    fn lead([x, _]: [Vector<L>; 2]) -> Self::Lead {
        single_lead(x.abs())
    }

    #[inline(always)]
    fn follow([x, n]: [Vector<L>; 2], log: &Self::Lead) -> Attempt<L> {
        single_main(x.abs(), *log, n.widen_int()).flip_sign(x & (n << 31))
    }

    #[inline(always)]
    fn edge_path([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        let y = n.widen_int();
        settle(
            x,
            Vector::narrow(y),
            Parity { integer: Mask::full(), odd: n << 31 },
            single_magnitude(x, y),
        )
    }

    #[inline(always)]
    fn accurate_path([x, n]: [f32; 2]) -> [f32; 1] {
        [accurate::pow(x.into(), n.to_bits().cast_signed().into())]
    }
}
