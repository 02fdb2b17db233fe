//! `pown`, `rootn` and `compoundn` for the integers that C's `long long` has and an `i32` lacks.

use super::{Binding, Exceptions, Float, isolated};
pub use crate::accurate::{compoundn, pown, rootn};

impl<T: Float> Binding<T, 2, 1> {
    /// Like [`Self::scalar`], for an `n` outside the range of `i32`. `accurate` is the function's
    /// namesake in this module.
    #[cold]
    pub fn of_long_order(&self, x: T, n: i64, accurate: fn(f64, i64) -> T) -> (T, Exceptions) {
        isolated(move || {
            // Special values and exceptions depend only on the sign and the parity of n.
            let args = [x, T::integer_lane(if n % 2 == 0 { 2 } else { 3 } * n.signum() as i32)];
            let (mut results, double) = (self.routine.entry.scalar()(args), x.to_f64());
            let pole = f64::from(self.rules.poles.point);
            if double.is_finite() && double != pole && !results[0].to_f64().is_nan() {
                results = [accurate(double, n)];
            }
            let exceptions = self.rules.exceptions(args, &mut results);
            (results[0], exceptions)
        })
    }
}
