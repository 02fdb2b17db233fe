//! Measures whatever a report asks for.
//!
//! A report is written twice. The first time, each question only joins the plan. Then every round
//! visits the whole plan, so that a drifting machine treats all contenders alike, and the second
//! time each question gets its best round.

use crate::input::Input;
use crate::plain;
use crate::subject::{Subject, Tier};
use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_peers::{Arrays, Loop, Peer, Real};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

pub const IN_CACHE: usize = 8192;
const LARGE: usize = 10_000_000;
/// How many elements a loop of short calls, or of the accurate path, takes in all.
const FEW: usize = 512;
/// A visit repeats its loop for at least this long, and the first pass warms the caches.
const VISIT: Duration = Duration::from_micros(40);
/// The part of the time that goes to arrays too large for the caches, beside other questions.
const LARGE_SHARE: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Slice(Tier),
    Scalar(Tier),
    /// A vector library's loop, or a loop of scalar calls.
    Peer(Peer),
    Accurate,
    /// See [`plain::loop_for`].
    Plain,
    /// A loop that the asker supplies to [`Bench::time_loop`].
    Named(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Throughput,
    Latency,
    /// Calls on this many elements each.
    Short(usize),
    /// One call on this many elements, which is more than usual.
    Long(usize),
}

impl Shape {
    pub const LARGE: Self = Self::Long(LARGE);

    fn is_long(self) -> bool {
        matches!(self, Self::Long(_))
    }
}

/// What to time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    pub who: Who,
    pub input: Input,
    pub shape: Shape,
    pub backend: Backend,
}

impl Question {
    pub fn of(self, who: Who) -> Self {
        Self { who, ..self }
    }
    pub fn on(self, input: Input) -> Self {
        Self { input, ..self }
    }
    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The loop to time, if the contender has the function and the input suits it.
    pub fn build(self, subject: &Subject) -> Option<Loop> {
        if !self.input.suits(subject) || !Backend::available().contains(&self.backend) {
            return None;
        }
        let latency = self.shape == Shape::Latency;
        Some(match self.who {
            Who::Slice(tier) if self.input.is_single() => subject.loops(tier).slice_and_values,
            Who::Slice(tier) => subject.loops(tier).slice,
            Who::Scalar(tier) if latency => subject.loops(tier).scalar.latency,
            Who::Scalar(tier) => subject.loops(tier).scalar.throughput,
            Who::Peer(peer) if latency => peer.latency(subject.signature())?,
            Who::Peer(peer) => peer.throughput(subject.signature(), &self.backend.to_string())?,
            Who::Accurate => (subject.accurate)(),
            Who::Plain => plain::loop_for(subject, self.input, self.backend),
            Who::Named(_) => return None,
        })
    }

    /// How many elements there are, and how many in each call.
    fn len_and_step(self) -> (usize, usize) {
        match self.shape {
            Shape::Short(step) => (FEW.next_multiple_of(step), step),
            Shape::Long(len) => (len, len),
            _ if self.who == Who::Accurate => (FEW, FEW),
            _ => (IN_CACHE, IN_CACHE),
        }
    }
}

struct Contender {
    question: Question,
    run: Loop,
    nanoseconds: f64,
}

/// The contenders on one function and input, which take turns on the same memory.
struct Heat {
    subject: Subject,
    input: Input,
    cases: Vec<[f64; 3]>,
    contenders: Vec<Contender>,
}

#[derive(Default)]
pub struct Bench {
    heats: RefCell<BTreeMap<(&'static str, String), Heat>>,
    measured: bool,
}

impl Bench {
    /// Writes a report, spending about `seconds` on its questions.
    pub fn answer<R>(seconds: f64, report: impl Fn(&Self) -> R) -> R {
        let mut bench = Self::default();
        report(&bench);
        let heats = bench.heats.get_mut();
        let shapes = || heats.values().flat_map(|heat| &heat.contenders).map(|c| c.question.shape);
        let large = if shapes().any(Shape::is_long) { LARGE_SHARE } else { 0.0 };
        for (len, share) in [(IN_CACHE, 1.0 - large), (LARGE, large)] {
            if share == 0.0 {
                continue;
            }
            let (mut arrays, start, mut rounds) = (Arrays::new(len), Instant::now(), 0);
            while rounds < 2 || start.elapsed().as_secs_f64() < seconds * share {
                heats.values_mut().for_each(|heat| heat.run(&mut arrays, len, rounds == 0));
                rounds += 1;
            }
        }
        bench.measured = true;
        report(&bench)
    }

    /// Nanoseconds per element, if the contender has the function and the input suits it.
    pub fn time(&self, subject: &Subject, question: Question) -> Option<f64> {
        self.time_loop(subject, question, || question.build(subject))
    }

    /// The same, for the loop that `build` makes.
    pub fn time_loop(
        &self,
        subject: &Subject,
        question: Question,
        build: impl Fn() -> Option<Loop>,
    ) -> Option<f64> {
        let mut heats = self.heats.borrow_mut();
        let (input, key) = (question.input, (subject.name, question.input.name()));
        let planned = heats.get(&key).map_or(&[][..], |heat| &heat.contenders);
        if let Some(contender) = planned.iter().find(|contender| contender.question == question) {
            return Some(if self.measured { contender.nanoseconds } else { 1.0 });
        }
        let run = build()?;
        assert!(!self.measured, "{question:?} was not in the plan");
        let heat = heats.entry(key).or_insert_with(|| {
            let cases = input.sample(subject, IN_CACHE);
            Heat { subject: *subject, input, cases, contenders: Vec::new() }
        });
        heat.contenders.push(Contender { question, run, nanoseconds: f64::INFINITY });
        Some(1.0)
    }

    /// The time of the fastest of `peers`.
    pub fn fastest(&self, subject: &Subject, question: Question, peers: &[Peer]) -> Option<f64> {
        peers
            .iter()
            .filter_map(|&peer| self.time(subject, question.of(Who::Peer(peer))))
            .reduce(f64::min)
    }

    /// How many times as fast `question` is as the fastest of `peers`.
    pub fn speedup(&self, subject: &Subject, question: Question, peers: &[Peer]) -> Option<f64> {
        Some(self.fastest(subject, question, peers)? / self.time(subject, question)?)
    }

    /// The time of `question` over that of `baseline`.
    pub fn cost(&self, subject: &Subject, question: Question, baseline: Question) -> Option<f64> {
        Some(self.time(subject, question)? / self.time(subject, baseline)?)
    }
}

impl Heat {
    /// Visits each contender that is meant for arrays of this capacity.
    fn run(&mut self, arrays: &mut Arrays, capacity: usize, first_round: bool) {
        let Self { subject, input, cases, contenders } = self;
        let large = capacity == LARGE;
        let mut due =
            contenders.iter_mut().filter(|c| c.question.shape.is_long() == large).peekable();
        if due.peek().is_none() {
            return;
        }
        arrays.shape(capacity, capacity);
        fill(arrays, subject, cases);
        for Contender { question, run, nanoseconds } in due {
            let (len, step) = question.len_and_step();
            arrays.shape(len, step);
            let best = with_backend(question.backend, || visit(run, arrays, len == LARGE));
            *nanoseconds = nanoseconds.min(best.as_secs_f64() * 1e9 / len as f64);
            if first_round && *input == Input::EVERYDAY && matches!(question.who, Who::Peer(_)) {
                check_peer(subject, *question, run, arrays);
            }
        }
    }
}

fn visit(run: &Loop, arrays: &mut Arrays, once: bool) -> Duration {
    let (mut best, mut spent, mut passes) = (Duration::MAX, Duration::ZERO, 0);
    while passes == 0 || !once && (passes < 2 || spent < VISIT) {
        let start = Instant::now();
        run(arrays);
        let elapsed = start.elapsed();
        (best, spent, passes) = (best.min(elapsed), spent + elapsed, passes + 1);
    }
    best
}

/// Repeats the cases through the arrays.
pub fn fill(arrays: &mut Arrays, subject: &Subject, cases: &[[f64; 3]]) {
    let fill = if subject.is_double { fill_with::<f64> } else { fill_with::<f32> };
    fill(arrays, cases, subject.signature().inputs);
}

fn fill_with<T: Real>(arrays: &mut Arrays, cases: &[[f64; 3]], inputs: usize) {
    fn tile<E: Copy>(column: &mut [E], sample: Vec<E>) {
        column
            .chunks_mut(sample.len())
            .for_each(|part| part.copy_from_slice(&sample[..part.len()]));
    }
    let chunk = arrays.whole::<T>();
    for (which, column) in chunk.inputs.into_iter().take(inputs).enumerate() {
        tile(column, cases.iter().map(|case| T::from_f64(case[which])).collect());
    }
    if inputs == 2 {
        tile(chunk.integers, cases.iter().map(|case| case[1] as i32).collect());
    }
}

/// A wrong symbol or calling convention would give a time too, so compare the results loosely.
fn check_peer(subject: &Subject, question: Question, run: &Loop, arrays: &mut Arrays) {
    fn take_results<T: Real>(arrays: &mut Arrays) -> Vec<f64> {
        let results = arrays.whole::<T>().outputs.into_iter().flatten();
        results.map(|result| std::mem::replace(result, T::from_f64(0.0)).into()).collect()
    }
    let take = if subject.is_double { take_results::<f64> } else { take_results::<f32> };
    let ours = question.of(Who::Slice(Tier::Exact)).build(subject).expect("the backend runs");
    take(arrays);
    let [ours, theirs] = [&ours, run].map(|run| {
        run(arrays);
        take(arrays)
    });
    for (ours, theirs) in ours.into_iter().zip(theirs) {
        let agree = ours == theirs || (ours - theirs).abs() <= 1e-2 * ours.abs() + 1e-37;
        assert!(agree, "{}: {:?} gives {theirs}, and halfulp {ours}", subject.name, question.who);
    }
}
