//! What is particular to one form: methods, threads, the layouts of `ndarray`, kinds of operand.

mod layouts;
mod methods;
mod modes;
mod operands;
mod threads;

/// What `call` panics with.
fn panic_message<R>(call: impl FnOnce() -> R) -> String {
    halfulp_execution::harness::panic_message(call).expect("the call should panic")
}
