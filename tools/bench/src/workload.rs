//! A function together with the inputs that it is timed on.

use crate::arrays::Arrays;
use crate::subject::Subject;
use halfulp_catalog::{Case, InputFamily, InputKind, Kind, Range, Real, input_families};
use std::rc::Rc;

/// How many elements are timed beside the peers. They fit in the second-level cache.
pub const IN_CACHE: usize = 8192;
pub const EVERYDAY: &str = "everyday";

#[derive(Clone)]
pub struct Workload {
    pub subject: Subject,
    pub name: String,
    pub kind: InputKind,
    /// An `f64` holds each `f32` and `i32` exactly.
    pub cases: Rc<[[f64; 3]]>,
    /// Whether the operands after the first are passed as single values.
    pub single_operands: bool,
}

impl Workload {
    pub fn new<T: Real>(subject: Subject, name: &str, cases: &[Case<T>]) -> Self {
        let kinds = subject.function::<T>().arguments;
        let widen = |case: &Case<T>| {
            std::array::from_fn(|place| match kinds.get(place) {
                Some(Kind::Integer) => case[place].carried().into(),
                _ => case[place].wide(),
            })
        };
        let cases = cases.iter().map(widen).collect();
        Self {
            subject,
            name: name.into(),
            kind: InputKind::Ordinary,
            cases,
            single_operands: false,
        }
    }

    pub fn everyday(subject: Subject, len: usize) -> Self {
        fn of<T: Real>(subject: Subject, len: usize) -> Workload {
            Workload::new(
                subject,
                EVERYDAY,
                &Range::Everyday.sample::<T>(&subject.function(), len, 1),
            )
        }
        if subject.is_double { of::<f64>(subject, len) } else { of::<f32>(subject, len) }
    }

    /// The catalog's families.
    pub fn families(subject: Subject, len: usize) -> Vec<Self> {
        fn of<T: Real>(subject: Subject, len: usize) -> Vec<Workload> {
            let workload = |InputFamily { name, kind, cases, single_operands }| Workload {
                kind,
                single_operands,
                ..Workload::new::<T>(subject, &name, &cases)
            };
            input_families(&subject.function(), len).into_iter().map(workload).collect()
        }
        if subject.is_double { of::<f64>(subject, len) } else { of::<f32>(subject, len) }
    }

    /// Repeats the cases through the elements that the arrays have in use.
    pub fn fill(&self, arrays: &mut Arrays) {
        if self.subject.is_double {
            self.fill_with::<f64>(arrays)
        } else {
            self.fill_with::<f32>(arrays)
        }
    }

    fn fill_with<T: Real>(&self, arrays: &mut Arrays) {
        fn tile<E: Copy>(column: &mut [E], sample: Vec<E>) {
            for part in column.chunks_mut(sample.len()) {
                part.copy_from_slice(&sample[..part.len()]);
            }
        }
        let (chunk, inputs) = (arrays.whole::<T>(), self.subject.inputs);
        for (which, column) in chunk.inputs.into_iter().take(inputs).enumerate() {
            tile(column, self.cases.iter().map(|case| T::of(case[which])).collect());
        }
        if inputs == 2 {
            tile(chunk.integers, self.cases.iter().map(|case| case[1] as i32).collect());
        }
    }
}
