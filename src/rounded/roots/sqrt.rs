//! The square root, which IEEE 754 has every CPU round correctly.

use crate::numeric::*;

pub struct Sqrt<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Sqrt<L::Float> {
    type Lead = ();

    #[inline(always)]
    fn lead(_: [Vector<L>; 1]) {}

    #[inline(always)]
    fn follow([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        Attempt::finished(x.sqrt())
    }
}
