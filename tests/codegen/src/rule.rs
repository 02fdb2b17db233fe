//! What a rule is, and how it is checked.

use crate::code::{Class, Instruction, Program, main_loop};
use halfulp_execution::condition::Condition;
use halfulp_execution::ensure;
use halfulp_execution::harness::Outcome;
use std::fmt;

/// How many offending instructions a failure lists.
const SHOWN: usize = 4;

#[derive(Clone, Copy, Debug)]
pub enum Count {
    Exactly(usize),
    AtLeastOne,
    AsMany(Class),
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(formatter, "== {count}"),
            Self::AtLeastOne => write!(formatter, "> 0"),
            Self::AsMany(class) => write!(formatter, "as many as {class:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Scope {
    Function,
    MainLoop,
}

#[derive(Clone)]
pub enum Kernels {
    /// Each of them must exist.
    Named(Vec<String>),
    /// At least one must exist.
    Matching(fn(&str) -> bool),
}

#[derive(Clone)]
pub struct Rule {
    pub name: String,
    pub kernels: Kernels,
    pub condition: Condition,
    pub expectations: Vec<(Scope, Class, Count)>,
}

impl Rule {
    pub fn new(name: impl Into<String>, kernels: Kernels) -> Self {
        Self { name: name.into(), kernels, condition: Condition::ALWAYS, expectations: Vec::new() }
    }

    pub fn when(self, condition: Condition) -> Self {
        Self { condition, ..self }
    }

    pub fn expect(mut self, scope: Scope, class: Class, count: Count) -> Self {
        self.expectations.push((scope, class, count));
        self
    }

    pub fn forbid(self, scope: Scope, classes: impl IntoIterator<Item = Class>) -> Self {
        classes.into_iter().fold(self, |rule, class| rule.expect(scope, class, Count::Exactly(0)))
    }

    pub fn check(&self, program: &Program) -> Outcome {
        let names: Vec<&String> = match &self.kernels {
            Kernels::Named(names) => names.iter().collect(),
            Kernels::Matching(test) => program.functions.keys().filter(|name| test(name)).collect(),
        };
        ensure!(!names.is_empty(), "the rule matches no kernel");
        ensure!(!self.expectations.is_empty(), "the rule expects nothing");

        let mut faults = Vec::new();
        for name in names {
            match program.functions.get(name) {
                Some(code) => {
                    faults.extend(self.faults(code).map(|fault| format!("{name}: {fault}")))
                }
                None => faults.push(format!("{name}: there is no such kernel")),
            }
        }
        ensure!(faults.is_empty(), "{}", faults.join("\n"));
        Ok(())
    }

    fn faults(&self, function: &[Instruction]) -> impl Iterator<Item = String> {
        self.expectations.iter().filter_map(move |&(scope, class, count)| {
            let code = match scope {
                Scope::Function => function,
                Scope::MainLoop => main_loop(function),
            };
            let of = |class| code.iter().filter(move |instruction| instruction.is(class));
            let count_of =
                |class| code.iter().flat_map(|it| &it.classes).filter(|&&it| it == class).count();
            let found = count_of(class);
            let holds = match count {
                Count::Exactly(wanted) => found == wanted,
                Count::AtLeastOne => found > 0,
                Count::AsMany(other) => found == count_of(other),
            };
            (!holds).then(|| {
                let shown =
                    of(class).take(SHOWN).map(|it| format!("\n    {:x}: {}", it.address, it.text));
                format!("{found} {class:?} in {scope:?}, not {count}{}", shown.collect::<String>())
            })
        })
    }
}
