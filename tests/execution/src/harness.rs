//! A test harness in which a check that does not apply is skipped, with the reason.

use crate::condition::{Condition, Verdict, this_cpu};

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

    for check in checks {
        let name = check.name.clone();
        let outcome = check.run();
        let line = match &outcome {
            Ok(None) => format!("test {name} ... ok"),
            Ok(Some(reason)) => format!("test {name} ... ignored, {reason}"),
            Err(error) => format!("test {name} ... FAILED: {error}"),
        };
        // SAFETY: the host reads those bytes and does nothing else.
        unsafe { print_line(line.as_ptr(), line.len()) };
        assert!(outcome.is_ok());
    }
}
