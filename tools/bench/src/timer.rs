//! Measures whatever a view asks for.
//!
//! A view is written twice. The first time, each question only joins the plan. Then every round
//! visits the whole plan, so that a drifting machine treats all contenders alike, and the second
//! time each question gets its best round.

use crate::arrays::{Arrays, Loop};
use crate::interfaces::{Interface, python};
use crate::peers::Peer;
use crate::subject::Tier;
use crate::workload::{EVERYDAY, Workload};
use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::Real;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const LARGE: usize = 10_000_000;
/// How many elements a loop of short calls, or of the accurate path, takes in all.
const FEW: usize = 512;
/// A visit repeats its loop for at least this long.
const VISIT: Duration = Duration::from_micros(10);
/// Reading the clock takes some 30 ns, so passes that are shorter than this are timed in batches.
const BATCH: Duration = Duration::from_micros(2);
/// A shorter pass only warms the caches, and is followed by another.
const LONG_PASS: Duration = Duration::from_micros(300);
/// The part of the time that goes to arrays too large for the caches, beside other questions.
const LARGE_SHARE: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Slice(Tier),
    Scalar(Tier),
    /// A vector library's loop, or a loop of scalar calls.
    Peer(Peer),
    Accurate,
    /// A copy of the first input, which shows what memory allows.
    Copy,
    /// A loop that the asker supplies to [`Timer::time_loop`].
    Named(&'static str),
    /// A loop in C, or on 16-bit floats, which the asker supplies too.
    Through(Interface),
    Python(python::Request),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Throughput,
    Latency,
    /// Calls on this many elements each.
    Short(usize),
    /// One call on this many elements, which is more than the workload has.
    Long(usize),
}

impl Shape {
    pub const LARGE: Self = Self::Long(LARGE);

    fn is_long(self) -> bool {
        matches!(self, Self::Long(_))
    }
}

/// How to time a workload.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Question {
    pub who: Who,
    pub shape: Shape,
    pub backend: Backend,
}

impl Question {
    pub fn throughput(who: Who, backend: Backend) -> Self {
        Self { who, shape: Shape::Throughput, backend }
    }

    pub fn of(self, who: Who) -> Self {
        Self { who, ..self }
    }

    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The loop to time, if the contender has the function.
    pub fn build(self, workload: &Workload) -> Option<Loop> {
        fn copy<T: Real>(arrays: &mut Arrays) {
            let chunk = arrays.whole::<T>();
            chunk.outputs[0].copy_from_slice(chunk.inputs[0]);
        }
        let (subject, latency) = (&workload.subject, self.shape == Shape::Latency);
        Some(match self.who {
            Who::Slice(tier) if workload.single_operands => subject.loops(tier).slice_and_values,
            Who::Slice(tier) => subject.loops(tier).slice,
            Who::Scalar(tier) if latency => subject.loops(tier).scalar.latency,
            Who::Scalar(tier) => subject.loops(tier).scalar.throughput,
            Who::Peer(peer) if latency => peer.latency(subject.signature()?)?,
            Who::Peer(peer) => peer.throughput(subject.signature()?, self.backend)?,
            Who::Accurate => (subject.accurate)(),
            Who::Copy if subject.is_double => Box::new(copy::<f64>),
            Who::Copy => Box::new(copy::<f32>),
            Who::Named(_) | Who::Through(_) | Who::Python(_) => return None,
        })
    }

    /// How many elements there are, and how many in each call.
    fn len_and_step(self, workload: &Workload) -> (usize, usize) {
        match self.shape {
            Shape::Short(step) => (FEW.next_multiple_of(step), step),
            Shape::Long(len) => (len, len),
            _ if self.who == Who::Accurate => (FEW, FEW),
            _ => (workload.cases.len(), workload.cases.len()),
        }
    }
}

/// Times a contender that has its own memory. It takes the number of elements and that in each call,
/// and returns its best pass over them.
pub type Visit = Box<dyn Fn(&Workload, usize, usize) -> Duration>;

enum Run {
    Loop(Loop),
    Visit(Visit),
}

struct Contender {
    question: Question,
    run: Run,
    nanoseconds: f64,
}

/// The contenders on one workload, which take turns on the same memory.
struct Heat {
    workload: Workload,
    contenders: Vec<Contender>,
}

#[derive(Default)]
pub struct Timer {
    heats: RefCell<BTreeMap<(&'static str, String), Heat>>,
    measured: bool,
}

impl Timer {
    /// Writes a view, spending about `seconds` on its questions, but two rounds at least.
    pub fn answer<R>(seconds: f64, view: impl Fn(&Self) -> R) -> R {
        let mut timer = Self::default();
        view(&timer);
        let heats = timer.heats.get_mut();
        let capacity = |long| heats.values().filter_map(|heat| heat.longest(long)).max();
        let [usual, long] = [false, true].map(capacity);
        let long_share = if long.is_some() { LARGE_SHARE } else { 0.0 };
        for (is_long, capacity, share) in
            [(false, usual, 1.0 - long_share), (true, long, long_share)]
        {
            let Some(capacity) = capacity else { continue };
            let (mut arrays, start, mut rounds) = (Arrays::new(capacity), Instant::now(), 0);
            while rounds < 2 || start.elapsed().as_secs_f64() < seconds * share {
                heats.values_mut().for_each(|heat| heat.run(&mut arrays, is_long, rounds == 0));
                rounds += 1;
            }
        }
        timer.measured = true;
        view(&timer)
    }

    /// Nanoseconds per element, if the contender has the function.
    pub fn time(&self, workload: &Workload, question: Question) -> Option<f64> {
        self.time_loop(workload, question, || question.build(workload))
    }

    /// The same, for the loop that `build` makes.
    pub fn time_loop(
        &self,
        workload: &Workload,
        question: Question,
        build: impl Fn() -> Option<Loop>,
    ) -> Option<f64> {
        self.time_run(workload, question, || build().map(Run::Loop))
    }

    /// The same, for a contender that times itself.
    pub fn time_visit(
        &self,
        workload: &Workload,
        question: Question,
        build: impl Fn() -> Option<Visit>,
    ) -> Option<f64> {
        self.time_run(workload, question, || build().map(Run::Visit))
    }

    fn time_run(
        &self,
        workload: &Workload,
        question: Question,
        build: impl Fn() -> Option<Run>,
    ) -> Option<f64> {
        let mut heats = self.heats.borrow_mut();
        let key = (workload.subject.name, workload.name.clone());
        let planned = heats.get(&key).map_or(&[][..], |heat| &heat.contenders);
        if let Some(contender) = planned.iter().find(|contender| contender.question == question) {
            return Some(if self.measured { contender.nanoseconds } else { 1.0 });
        }
        let run = build()?;
        assert!(!self.measured, "{question:?} was not in the plan");
        let empty = || Heat { workload: workload.clone(), contenders: Vec::new() };
        let contender = Contender { question, run, nanoseconds: f64::INFINITY };
        heats.entry(key).or_insert_with(empty).contenders.push(contender);
        Some(1.0)
    }

    /// The time of the fastest of `peers`.
    pub fn fastest(&self, workload: &Workload, question: Question, peers: &[Peer]) -> Option<f64> {
        let times = peers.iter().map(|&peer| self.time(workload, question.of(Who::Peer(peer))));
        times.flatten().reduce(f64::min)
    }

    /// How many times as fast `question` is as the fastest of `peers`.
    pub fn speedup(&self, workload: &Workload, question: Question, peers: &[Peer]) -> Option<f64> {
        Some(self.fastest(workload, question, peers)? / self.time(workload, question)?)
    }

    /// The time of `question` over that of `baseline`.
    pub fn cost(&self, workload: &Workload, question: Question, baseline: Question) -> Option<f64> {
        Some(self.time(workload, question)? / self.time(workload, baseline)?)
    }
}

impl Heat {
    /// The most elements that any long contender, or any other, takes.
    fn longest(&self, is_long: bool) -> Option<usize> {
        let questions = self.contenders.iter().map(|contender| contender.question);
        let due = questions.filter(|question| question.shape.is_long() == is_long);
        due.map(|question| question.len_and_step(&self.workload).0).max()
    }

    /// Visits the long contenders, or the others.
    fn run(&mut self, arrays: &mut Arrays, is_long: bool, first_round: bool) {
        let Some(longest) = self.longest(is_long) else { return };
        let Self { workload, contenders } = self;
        arrays.shape(longest, longest);
        workload.fill(arrays);
        let due = contenders.iter_mut().filter(|c| c.question.shape.is_long() == is_long);
        for Contender { question, run, nanoseconds } in due {
            let (len, step) = question.len_and_step(workload);
            arrays.shape(len, step);
            let best = with_backend(question.backend, || match run {
                Run::Loop(run) => best_pass(|| run(arrays)),
                Run::Visit(visit) => visit(workload, len, step),
            });
            *nanoseconds = nanoseconds.min(best.as_secs_f64() * 1e9 / len as f64);
            let is_foreign = matches!(question.who, Who::Peer(_) | Who::Through(_));
            if let Run::Loop(run) = run
                && first_round
                && !is_long
                && is_foreign
                && workload.name == EVERYDAY
            {
                check_peer(workload, *question, run, arrays);
            }
        }
    }
}

pub fn best_pass(mut pass: impl FnMut()) -> Duration {
    let (mut best, mut spent, mut timings, mut batch) = (Duration::MAX, Duration::ZERO, 0, 1);
    while spent < if timings < 2 { LONG_PASS } else { VISIT } {
        let start = Instant::now();
        (0..batch).for_each(|_| pass());
        let elapsed = start.elapsed();
        (best, spent, timings) = (best.min(elapsed / batch), spent + elapsed, timings + 1);
        batch = (BATCH.as_nanos() / best.as_nanos().max(1)).max(1) as u32;
    }
    best
}

/// A wrong symbol or calling convention would give a time too, so compare the results loosely.
fn check_peer(workload: &Workload, question: Question, run: &Loop, arrays: &mut Arrays) {
    fn take_results<T: Real>(arrays: &mut Arrays) -> Vec<f64> {
        let results = arrays.whole::<T>().outputs.into_iter().flatten();
        results.map(|result| std::mem::take(result).wide()).collect()
    }
    let subject = workload.subject;
    let take = if subject.is_double { take_results::<f64> } else { take_results::<f32> };
    take(arrays);
    let [ours, theirs] = [&subject.loops(Tier::Rounded).slice, run].map(|run| {
        run(arrays);
        take(arrays)
    });
    // A plain composition loses the tails, which are half of the range of `log_ndtrf`.
    let allowed = if question.who == Who::Peer(Peer::Composed) { ours.len() / 3 } else { 0 };
    let agree = |(ours, theirs): &(f64, f64)| {
        ours == theirs || (ours - theirs).abs() <= 1e-2 * ours.abs() + 1e-37
    };
    if let Some((ours, theirs)) = ours.into_iter().zip(theirs).filter(|x| !agree(x)).nth(allowed) {
        panic!("{}: {:?} gives {theirs}, and halfulp {ours}", subject.name, question.who);
    }
}
