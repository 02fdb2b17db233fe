//! The square root, which IEEE 754 has every CPU round correctly.

use crate::numeric::*;

pub struct Sqrt<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Sqrt<L::Float> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        Attempt::finished(x.sqrt())
    }
}
