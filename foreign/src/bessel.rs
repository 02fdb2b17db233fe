//! `jn` and `yn`, which are scalars alone and take their order first.

use crate::facts::Facts;
use crate::{Exceptions, Float};
use halfulp::internals::isolated;

/// Like [`Function::scalar`](crate::Function::scalar), for `halfulp::jn` and its three relatives.
pub fn of_any_order<T: Float>(function: fn(i32, T) -> T, n: i32, x: T) -> (T, Exceptions) {
    isolated(move || {
        let mut results = [function(n, x)];
        // Whatever the order, only an `x` of zero gives a pole or an exact zero.
        let exceptions = const { Facts::of::<T>("jn", false) }.exceptions([x], &mut results);
        (results[0], exceptions)
    })
}
