//! e^(y·ln x): `pow`, with NaN wherever that formula has no value (C23 F.10.4.7).

use super::Pow;
use super::special::special_values;
use crate::kernel::OptionalStage;
use crate::numeric::*;

pub struct Powr<T>(PhantomData<T>);

#[inline(always)]
fn has_value<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Mask<L> {
    let zero_times_infinity =
        (y.eq(0.0) & !x.is_positive_finite()) | (x.eq(1.0) & y.abs().eq(f64::INFINITY));
    x.ge(0.0) & !y.is_nan() & !zero_times_infinity
}

impl<L: Lanes> Kernel<L, 2> for Powr<L::Float>
where
    Pow<L::Float>: Kernel<L, 2>,
{
    const INTERLEAVE: usize = Pow::<L::Float>::INTERLEAVE;

    type Prepared = <Pow<L::Float> as Kernel<L, 2>>::Prepared;

    #[inline(always)]
    fn prepare(args: [Vector<L>; 2]) -> Self::Prepared {
        Pow::prepare(args)
    }

    /// `pow`'s main path finishes no lane in which y·ln|x| has no value.
    #[inline(always)]
    fn evaluate(args: [Vector<L>; 2], prepared: &Self::Prepared) -> Attempt<L> {
        Pow::evaluate(args, prepared).within(args[0].gt(0.0))
    }

    const HAS_SIEVE: bool = Pow::<L::Float>::HAS_SIEVE;

    #[inline(always)]
    fn sieve(args: [Vector<L>; 2], fma: Fma) -> Attempt<L> {
        Pow::sieve(args, fma).attempt().within(args[0].gt(0.0))
    }

    #[inline(always)]
    fn special_values([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let limit = special_values(x, y, Vector::splat(0.0));
        Attempt::new(has_value(x, y).select(limit.value(), f64::NAN), limit.done)
    }

    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        Pow::edge_path([x.abs(), y]).or_else(has_value(x, y), f64::NAN)
    }

    #[inline(always)]
    fn second_stage([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        Pow::second_stage([x, y]).attempt().within(has_value(x, y) & x.gt(0.0))
    }

    fn accurate_path(args: [L::Float; 2]) -> [L::Float; 1] {
        Pow::accurate_path(args)
    }
}
