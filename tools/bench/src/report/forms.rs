//! The speed of the forms for `ndarray` and `rayon`.

use super::section::Speeds;
use crate::arrays::{Chunk, Loop};
use crate::subject::Subject;
use crate::timer::{Question, Shape, Timer, Who};
use crate::workload::IN_CACHE;
use halfulp_catalog::Real;
use ndarray::{Array2, ArrayView2, s};
use std::hint::black_box;

/// The shortest slice that `halfulp::parallel` shares.
const JUST_SHARED: Shape = Shape::Long(1 << 18);

/// Maps the first input, seen as a matrix, to a new array.
fn on_matrix<T: Real>(map: impl Fn(ArrayView2<T>) -> Array2<T> + 'static) -> Loop {
    Box::new(move |arrays| {
        let [xs, ..] = arrays.whole::<T>().inputs;
        black_box(map(ArrayView2::from_shape((IN_CACHE / 128, 128), xs).expect("it fits")));
    })
}

/// A sample of the functions of one argument, from the cheapest to the dearest, with std's names.
fn loop_of(subject: &Subject, form: &str) -> Option<Loop> {
    macro_rules! functions {
        ($($name:ident $in_std:ident),*) => {
            match (subject.base, subject.is_double) {
                $((stringify!($name), true) => functions!(@forms $name $in_std f64),
                  (stringify!($name), false) => functions!(@forms $name $in_std f32),)*
                _ => return None,
            }
        };
        (@forms $name:ident $in_std:ident $float:ty) => {
            match form {
                "row-major" => on_matrix::<$float>(|a| halfulp::ndarray::$name(&a)),
                "column-major" => on_matrix::<$float>(|a| halfulp::ndarray::$name(&a.t())),
                "strided" => on_matrix::<$float>(|a| halfulp::ndarray::$name(&a.slice(s![.., ..;2]))),
                "mapv" => on_matrix::<$float>(|a| a.slice(s![.., ..;2]).mapv(<$float>::$in_std)),
                "parallel" => Box::new(|arrays| {
                    let Chunk { inputs: [xs, ..], outputs: [out, _], .. } = arrays.whole::<$float>();
                    halfulp::parallel::$name(xs, out);
                }),
                _ => unreachable!("{form} is not a form"),
            }
        };
    }
    Some(functions!(sqrt sqrt, cbrt cbrt, exp exp, log ln, sin sin, atan atan, tanh tanh))
}

pub fn add_to(speeds: &mut Speeds, slices: Question, timer: &Timer) {
    for (this, form, that, baseline, shape) in [
        ("row-major `ndarray`", "row-major", "slices", None, Shape::Throughput),
        ("column-major `ndarray`", "column-major", "slices", None, Shape::Throughput),
        ("every second column", "strided", "`mapv` with std", Some("mapv"), Shape::Throughput),
        ("`parallel`, 10^7 elements", "parallel", "slices", None, Shape::LARGE),
        ("`parallel`, 2^18 elements", "parallel", "slices", None, JUST_SHARED),
        ("`parallel`, 8,192 elements", "parallel", "slices", None, Shape::Throughput),
    ] {
        let question = slices.shaped(shape);
        speeds.push(this, that, |workload| {
            let time = |form| {
                let build = || loop_of(&workload.subject, form);
                timer.time_loop(workload, question.of(Who::Named(form)), build)
            };
            let ours = time(form)?;
            Some(baseline.map_or_else(|| timer.time(workload, question), time)? / ours)
        });
    }
}
