//! A test harness in which a check that does not apply is skipped, with the reason.

use crate::condition::{BACKENDS, Condition, Verdict, this_cpu};
use halfulp::Backend;
use halfulp::internals::with_backend;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

pub type Outcome = Result<(), String>;

pub struct Check {
    name: String,
    verdict: Verdict,
    body: Box<dyn FnOnce() -> Outcome + Send>,
}

impl Check {
    pub fn new(
        name: impl Into<String>,
        condition: Condition,
        body: impl FnOnce() -> Outcome + Send + 'static,
    ) -> Self {
        Self { name: name.into(), verdict: condition.on(this_cpu), body: Box::new(body) }
    }

    /// A check that runs with the backend active, and fails by panicking. Its name starts with the
    /// backend's, so that a run can choose among them.
    pub fn on(backend: Backend, name: &str, body: impl FnOnce() + Send + 'static) -> Self {
        Self::new(format!("{backend}::{name}"), Condition::to_run(backend), move || {
            with_backend(backend, body);
            Ok(())
        })
    }

    /// As [`Check::on`], for every backend.
    pub fn on_each_backend(name: &str, body: impl FnOnce() + Copy + Send + 'static) -> Vec<Self> {
        BACKENDS.map(|backend| Self::on(backend, name, body)).into()
    }

    /// A check that cannot be made here, for a reason other than the CPU.
    pub fn skipped(name: impl Into<String>, reason: &str) -> Self {
        let verdict = Verdict::Skipped(reason.into());
        Self { name: name.into(), verdict, body: Box::new(|| unreachable!()) }
    }

    /// Runs the check if it applies, and otherwise gives the reason for skipping it.
    pub fn run(self) -> Result<Option<String>, String> {
        match self.verdict {
            Verdict::Applies => (self.body)().map(|()| None),
            Verdict::Skipped(reason) => Ok(Some(reason)),
            Verdict::Invalid(error) => Err(error),
        }
    }
}

/// Fails with the message unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)*));
        }
    };
}

/// What `call` panics with, if it does. That panic is not reported, since a backtrace takes an
/// emulator seconds.
pub fn panic_message<R>(call: impl FnOnce() -> R) -> Option<String> {
    thread_local!(static EXPECTED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !EXPECTED.get() {
                report(panic);
            }
        }));
    });

    EXPECTED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    EXPECTED.set(false);
    let payload = outcome.err()?;
    let literal = payload.downcast_ref::<&str>().map(|message| message.to_string());
    Some(literal.unwrap_or_else(|| *payload.downcast().expect("a panic has a message")))
}

/// Runs the checks with the usual test arguments and output, and exits.
#[cfg(not(target_family = "wasm"))]
pub fn run(checks: Vec<Check>) {
    use libtest_mimic::{Arguments, Completion, Trial};

    let trial = |check: Check| {
        Trial::ignorable_test(check.name.clone(), || {
            Ok(check.run()?.map_or(Completion::Completed, Completion::ignored_with))
        })
    };
    libtest_mimic::run(&Arguments::from_args(), checks.into_iter().map(trial).collect()).exit()
}

/// Runs the checks and traps at a failure. Output goes through `scripts/run-wasm.mjs`.
#[cfg(target_family = "wasm")]
pub fn run(checks: Vec<Check>) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        fn print_line(text: *const u8, len: usize);
    }

    // SAFETY: the host reads those bytes and does nothing else.
    let print = |line: String| unsafe { print_line(line.as_ptr(), line.len()) };
    panic::set_hook(Box::new(move |panic| print(panic.to_string())));

    for check in checks {
        let name = check.name.clone();
        match check.run() {
            Ok(None) => print(format!("test {name} ... ok")),
            Ok(Some(reason)) => print(format!("test {name} ... ignored, {reason}")),
            Err(error) => panic!("test {name} ... FAILED: {error}"),
        }
    }
}
