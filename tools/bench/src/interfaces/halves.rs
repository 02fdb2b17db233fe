//! Slices of `f16` and `bf16`.

use super::Interface;
use crate::arrays::Chunk;
use crate::subject::{Subject, Tier};
use crate::timer::{Visit, best_pass};
use crate::workload::Workload;
use half::{bf16, f16};
use halfulp_catalog::{Kind, Range};

include!("../../../../src/list.rs");

/// An `f32` function's everyday cases, as far as their arguments and results are normal numbers in
/// `f16`. The arguments are rounded to that format.
pub fn everyday(subject: Subject, len: usize) -> Workload {
    let function = subject.function::<f32>();
    let is_normal = |x: &f32| f16::from_f32(*x).is_normal();
    let narrowed = |mut case: [f32; 3]| {
        for (arg, _) in case.iter_mut().zip(function.arguments).filter(|it| *it.1 == Kind::Float) {
            *arg = Some(f16::from_f32(*arg).to_f32()).filter(is_normal)?;
        }
        (function.scalar)(case)[..function.outputs].iter().all(is_normal).then_some(case)
    };
    let drawn = Range::Everyday.sample::<f32>(&function, 16 * len, 1);
    let fitting: Vec<_> = drawn.into_iter().filter_map(narrowed).take(len).collect();
    assert!(!fitting.is_empty(), "no everyday case of {} fits f16", subject.name);
    let cases: Vec<_> = fitting.into_iter().cycle().take(len).collect();
    Workload::new(subject, "everyday-f16", &cases)
}

macro_rules! visit_if_named {
    ([$subject:ident $tier:ident $interface:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $args:tt -> $outputs:tt) => {
        if $subject.name == stringify!($namef) {
            return Some(match ($tier, $interface == Interface::F16) {
                (Tier::Rounded, true) => visit_if_named!(halfulp, f16, $name, $args -> $outputs),
                (Tier::Rounded, false) => visit_if_named!(halfulp, bf16, $name, $args -> $outputs),
                (Tier::Fast, true) => visit_if_named!(fast, f16, $name, $args -> $outputs),
                (Tier::Fast, false) => visit_if_named!(fast, bf16, $name, $args -> $outputs),
            });
        }
    };
    ($api:ident, $half:ident, $name:ident, ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {
        visit_with($half::from_f64, |chunk| {
            let ([$first, $($arg,)* ..], [$($out,)* ..]) = (chunk.inputs, chunk.outputs);
            $api::slice::$name(&*$first, $(&*by_kind!($type, $arg, chunk.integers),)* $($out),*);
        })
    };
}

#[allow(unused_variables)]
pub fn visit_of(subject: &Subject, tier: Tier, interface: Interface) -> Option<Visit> {
    use halfulp::fast;
    for_each_function!(visit_if_named subject tier interface);
    None
}

fn visit_with<H: Copy + 'static>(narrow: fn(f64) -> H, call: fn(Chunk<'_, H>)) -> Visit {
    Box::new(move |workload, len, step| {
        fn tiled<E: Copy>(sample: impl Iterator<Item = E>, len: usize) -> Vec<E> {
            let sample: Vec<_> = sample.take(len).collect();
            let mut column = sample.repeat(len.div_ceil(sample.len()));
            column.truncate(len);
            column
        }
        let arguments = |which: usize| workload.cases.iter().map(move |case| case[which]);
        let mut inputs = [0, 1, 2].map(|which| tiled(arguments(which).map(narrow), len));
        let mut integers = tiled(arguments(1).map(|n| n as i32), len);
        let mut outputs = [vec![narrow(0.0); len], vec![narrow(0.0); len]];
        best_pass(|| {
            for part in (0..len).step_by(step).map(|start| start..start + step) {
                call(Chunk {
                    inputs: inputs.each_mut().map(|column| &mut column[part.clone()]),
                    outputs: outputs.each_mut().map(|column| &mut column[part.clone()]),
                    integers: &mut integers[part],
                });
            }
        })
    })
}
