//! The registers that [`Binding::quietly`] does not take.

use super::evident::{Found, choose};
use super::{Binding, Exceptions, Float, Register};
use crate::driver;
use crate::environment::isolated_on;
use crate::kernel::Kernel;
use crate::lanes::Vector;
use core::array::from_fn;
use core::mem::transmute_copy;

/// The lanes of a register, as an array of them.
#[inline(always)]
fn lanes_of<R: Register>(register: &mut R) -> &mut [R::Float] {
    let len = size_of::<R>() / size_of::<R::Float>();
    // SAFETY: a register is an array of its lanes.
    unsafe { core::slice::from_raw_parts_mut((&raw mut *register).cast(), len) }
}

impl<T: Float, const IN: usize, const OUT: usize> Binding<T, IN, OUT> {
    /// If some lanes have evident results, this gives all results, and the exceptions of those lanes.
    /// The others come from `compute`, which gets an ordinary number in the place of each evident one.
    ///
    /// # Safety
    /// The caller must be compiled for this register.
    #[inline(always)]
    pub unsafe fn around_evident<R: Register<Float = T>>(
        &self,
        args: [R; IN],
        compute: impl FnOnce([R; IN]) -> [R; OUT],
    ) -> Option<([R; OUT], Exceptions)> {
        const { assert!(size_of::<R>() == size_of::<R::Lanes>()) };
        // SAFETY: a register has the layout of its lanes.
        unsafe {
            let mut args: [Vector<R::Lanes>; IN] = transmute_copy(&args);
            let Found { mask, mut results, exceptions } = self.evidence.find(args);
            // The masks become ordinary floats, which are compared without a flag in any mode.
            let is_evident = (mask & 1.0).eq(1.0);
            if !is_evident.any() {
                return None;
            }
            let due = Exceptions::in_any_lane(mask & exceptions);
            if !is_evident.all() {
                // Its results are not exact, which a sieve might leave.
                let ordinary = Vector::splat(if self.domain?.least < 0.6 { 0.6 } else { 2.6 });
                for arg in &mut args {
                    *arg = choose(mask, ordinary, *arg);
                }
                let others: [Vector<R::Lanes>; OUT] =
                    transmute_copy(&compute(transmute_copy(&args)));
                for which in 0..OUT {
                    results[which] = choose(mask, results[which], others[which]);
                }
            }
            Some((transmute_copy(&results), due))
        }
    }

    /// The results for any registers, and the exceptions that are due. None has been raised.
    ///
    /// # Safety
    /// As for [`Self::quietly`]. `settle` must be the function's too.
    #[inline(always)]
    pub unsafe fn register<K, R>(
        &self,
        args: [R; IN],
        settle: fn([T; IN]) -> [T; OUT],
    ) -> ([R; OUT], Exceptions)
    where
        K: Kernel<R::Lanes, IN, OUT>,
        R: Register<Float = T>,
    {
        const { assert!(size_of::<R>() == size_of::<R::Lanes>()) };
        isolated_on(
            args,
            #[inline(always)]
            |mut args| {
                // SAFETY: a register has the layout of its lanes.
                let mut results: [R; OUT] = unsafe {
                    let lanes: [Vector<R::Lanes>; IN] = transmute_copy(&args);
                    transmute_copy(&driver::finish::<K, R::Lanes, IN, OUT>(lanes, settle))
                };
                let mut found = Exceptions::NONE;
                for lane in 0..size_of::<R>() / size_of::<T>() {
                    let mut values: [T; OUT] = from_fn(|it| lanes_of(&mut results[it])[lane]);
                    let element: [T; IN] = from_fn(|it| lanes_of(&mut args[it])[lane]);
                    found |= self.rules.exceptions(element, &mut values);
                    for (result, value) in results.iter_mut().zip(values) {
                        lanes_of(result)[lane] = value;
                    }
                }
                (results, found)
            },
        )
    }
}
