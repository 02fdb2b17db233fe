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

/// √x and 1/2√x, for Newton's iteration in place of the divider.
#[derive(Clone, Copy)]
pub struct RootEstimate<L> {
    pub root: Vector<L>,
    pub half_inverse: Vector<L>,
}

impl<L: Lanes> RootEstimate<L> {
    /// From an estimate of 1/√x. In `f32` both parts keep its relative error. In `f64` that must be
    /// under 2^-14, and one step of Goldschmidt's iteration takes it to 0.76·2^-28.
    #[inline(always)]
    pub fn new(x: Vector<L>, inverse: Vector<L>) -> Self {
        let (root, half_inverse) = (x * inverse, inverse.int_sub(L::Float::MIN_NORMAL));
        if !L::Float::IS_DOUBLE {
            return Self { root, half_inverse };
        }
        // The step falls short by up to 1.5·2^-28, so half of that is added.
        let step = (-root).mul_add(half_inverse, 0.5 + 0.75 * pow2(-28));
        Self {
            root: root.mul_add(step, root),
            half_inverse: half_inverse.mul_add(step, half_inverse),
        }
    }

    /// One step of Newton's iteration. Before its rounding, its relative error is 1.5 times the square
    /// of the estimate's.
    #[inline(always)]
    pub fn improved(self, x: Vector<L>) -> Vector<L> {
        (-self.root).mul_add(self.root, x).mul_add(self.half_inverse, self.root)
    }
}
