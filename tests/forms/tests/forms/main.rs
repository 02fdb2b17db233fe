//! Registers, arrays, uninitialized outputs, threads, `ndarray` and methods all give the bits of
//! the scalar functions.

mod every_function;
mod layouts;
mod methods;
mod threads;

use std::panic::{AssertUnwindSafe, catch_unwind};

/// What `call` panics with.
fn panic_message<R>(call: impl FnOnce() -> R) -> String {
    let payload = catch_unwind(AssertUnwindSafe(call)).err().expect("the call should panic");
    *payload.downcast().expect("the message should be formatted")
}
