//! The targets of the forms for `ndarray` and `rayon`.

use halfulp_peers::{Chunk, Loop, Real};
use halfulp_speed::bench::{Bench, IN_CACHE, Shape, Who};
use halfulp_speed::subject::Subject;
use halfulp_speed::table::Table;
use halfulp_speed::targets::{Bound::*, Sheet};
use halfulp_speed::view::Selection;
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

pub fn targets(selection: &Selection, bench: &Bench) -> Table {
    let sampled = selection.subjects.iter().filter(|subject| loop_of(subject, "mapv").is_some());
    let mut sheet = Sheet::new(
        "ndarray and rayon, on sqrt, cbrt, exp, log, sin, atan and tanh",
        bench,
        sampled,
    );
    let slices = selection.slices();
    let time = |subject: &Subject, form, shape| {
        let question = slices.shaped(shape);
        match form {
            "slice" => bench.time(subject, question),
            _ => bench.time_loop(subject, question.of(Who::Named(form)), || loop_of(subject, form)),
        }
    };
    // Where two times are meant to be level, 0.9 leaves room for noise.
    for (target, form, baseline, shape, least) in [
        ("row-major arrays over slices", "row-major", "slice", Shape::Throughput, 0.9),
        ("column-major arrays over slices", "column-major", "slice", Shape::Throughput, 0.9),
        ("every second column over mapv with std", "strided", "mapv", Shape::Throughput, 2.0),
        ("parallel over slices, 10^7 elements", "parallel", "slice", Shape::LARGE, 1.7),
        ("parallel over slices, 2^18 elements", "parallel", "slice", JUST_SHARED, 0.9),
        ("parallel over slices, 8,192 elements", "parallel", "slice", Shape::Throughput, 0.9),
    ] {
        let ratios = sheet.each(
            |_| true,
            |subject| Some(time(subject, baseline, shape)? / time(subject, form, shape)?),
        );
        sheet.judge(target, EachAtLeast(least), ratios);
    }
    sheet.table
}
