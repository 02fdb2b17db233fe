//! `pown`, `rootn` and `compoundn` for the integers that C's `long long` has and an `i32` lacks.

use crate::{Exceptions, Float, Function, to_lane};
use halfulp::internals::isolated;

impl<T: Float> Function<T, 2, 1> {
    /// Like [`Self::scalar`], for an `n` outside the range of `i32`. `accurate` is the function's
    /// namesake in [`halfulp::internals::long_order`].
    #[cold]
    pub fn of_long_order(&self, x: T, n: i64, accurate: fn(f64, i64) -> T) -> (T, Exceptions) {
        isolated(move || {
            // Special values and exceptions depend only on the sign and the parity of n.
            let args = [x, to_lane(if n % 2 == 0 { 2 } else { 3 } * n.signum() as i32)];
            let (mut results, wide) = (self.entry.scalar()(args), x.to_f64());
            if wide.is_finite() && wide != self.facts.origin && !results[0].to_f64().is_nan() {
                results = [accurate(wide, n)];
            }
            let exceptions = self.facts.exceptions(args, &mut results);
            (results[0], exceptions)
        })
    }
}
