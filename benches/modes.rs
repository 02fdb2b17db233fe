//! What it costs to work in any floating-point mode, and to raise C's flags:
//! `cargo bench -p halfulp-bench --bench modes`.

use halfulp::Backend;
use halfulp::internals::{Job, rounded};
use halfulp_bench::arrays::{Arrays, Loop};
use halfulp_bench::interfaces::c;
use halfulp_bench::subject::{self, Tier};
use halfulp_bench::timer::{Question, Shape, Timer, Who};
use halfulp_bench::workload::Workload;
use libloading::Library;
use std::hint::black_box;

include!("../src/list.rs");

const LEN: usize = 1000;
const SECONDS: f64 = 20.0;

/// The loops of one function. A bare one calls the kernel with no care for modes or flags.
#[derive(Clone, Copy)]
enum Form {
    BareScalar,
    CScalar,
    BareArray { in_place: bool },
    CArray { in_place: bool },
}

type Build = fn(&Library, Form) -> Loop;

macro_rules! type_for {
    ($name:ident, $type:ty) => {
        $type
    };
}

macro_rules! build {
    ($name:ident, $T:ty, $($arg:ident),*) => {
        (stringify!($name), |library, form| {
            type Scalar = unsafe extern "C" fn($(type_for!($arg, $T)),*) -> $T;
            type Array = unsafe extern "C" fn($(type_for!($arg, *const $T),)* *mut $T, usize);
            extern "C" fn bare($($arg: $T),*) -> $T {
                halfulp::$name($($arg),*)
            }
            let name = concat!("halfulp_", stringify!($name));
            // SAFETY: these are the header's signatures, and the library outlives the loops.
            let (scalar, array): (Scalar, Array) = unsafe {
                let array = format!("{name}_array");
                (*library.get(name.as_bytes()).unwrap(), *library.get(array.as_bytes()).unwrap())
            };
            let scalar = black_box(if matches!(form, Form::CScalar) { scalar } else { bare });
            Box::new(move |arrays: &mut Arrays| {
                let chunk = arrays.whole::<$T>();
                let [out, _] = chunk.outputs;
                if let Form::BareArray { in_place: true } | Form::CArray { in_place: true } = form {
                    out.copy_from_slice(chunk.inputs[0]);
                }
                let (len, out) = (out.len(), out.as_mut_ptr());
                let mut inputs = chunk.inputs.map(|input| input.as_ptr());
                if let Form::BareArray { in_place: true } | Form::CArray { in_place: true } = form {
                    inputs[0] = out;
                }
                let [$($arg,)* ..] = inputs;
                // SAFETY: each array has `len` elements.
                unsafe {
                    match form {
                        Form::BareScalar | Form::CScalar => {
                            (0..len).for_each(|i| *out.add(i) = scalar($(*$arg.add(i)),*))
                        }
                        Form::BareArray { .. } => {
                            let job = Job { len, outputs: [out], inputs: [$($arg),*], strides: [1; _] };
                            rounded::$name::ENTRY.slice()(&job)
                        }
                        Form::CArray { .. } => array($($arg,)* out, len),
                    }
                }
            })
        })
    };
}

/// Takes the functions from floats to one float.
macro_rules! push_both_widths {
    ([$all:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: T)*) -> ($out:ident)) => {
        $all.push(build!($name, f64, $first $(, $arg)*));
        $all.push(build!($namef, f32, $first $(, $arg)*));
    };
    ($($other:tt)*) => {};
}

const ROWS: [&str; 7] = [
    "Rust slice of 1,000",
    "Rust slice of 1, against a loop of scalars",
    "Rust slice of 4, against a loop of scalars",
    "Rust slice of 7, against a loop of scalars",
    "C scalar",
    "C array of 1,000",
    "C array of 1,000, in place",
];

/// A function's figure for each of the rows.
fn costs(timer: &Timer, library: &Library, workload: &Workload, build: Build) -> [f64; 7] {
    let slice = Question::throughput(Who::Slice(Tier::Rounded), Backend::active());
    let time = |question: Question| timer.time(workload, question).unwrap();
    let named = |name, form| {
        let question = slice.of(Who::Named(name));
        timer.time_loop(workload, question, || Some(build(library, form))).unwrap()
    };
    let short =
        |len| time(slice.shaped(Shape::Short(len))) / time(slice.of(Who::Scalar(Tier::Rounded)));
    let bare = named("bare array", Form::BareArray { in_place: false });
    // A loop in place begins by copying its arguments, which is subtracted.
    [
        time(slice) / bare,
        short(1),
        short(4),
        short(7),
        named("C scalar", Form::CScalar) / named("bare scalar", Form::BareScalar),
        named("C array", Form::CArray { in_place: false }) / bare,
        (named("C in place", Form::CArray { in_place: true }) - time(slice.of(Who::Copy)))
            / (named("bare in place", Form::BareArray { in_place: true })
                - time(slice.of(Who::Copy))),
    ]
}

#[allow(clippy::vec_init_then_push)]
fn main() {
    let path = c::install().expect("the C library builds").join("lib/libhalfulp.so");
    // SAFETY: the library runs no code when it is loaded.
    let library = unsafe { Library::new(path) }.expect("the C library loads");
    let mut builds: Vec<(&str, Build)> = Vec::new();
    for_each_function!(push_both_widths builds);
    let subjects = subject::all();
    let workload =
        |name| Workload::everyday(*subjects.iter().find(|it| it.name == name).unwrap(), LEN);
    let all: Vec<_> = builds.into_iter().map(|(name, build)| (workload(name), build)).collect();
    let figures: Vec<_> = Timer::answer(SECONDS, |timer| {
        all.iter()
            .map(|(it, build)| (it.subject.name, costs(timer, &library, it, *build)))
            .collect()
    });

    println!(
        "{} functions on {}\n\n| Call | Median | Worst |\n|---|--:|---|",
        all.len(),
        Backend::active()
    );
    for (row, title) in ROWS.iter().enumerate() {
        let mut sorted: Vec<_> = figures.iter().map(|(name, costs)| (costs[row], name)).collect();
        sorted.sort_by(|a, b| b.0.total_cmp(&a.0));
        let worst: Vec<_> =
            sorted[..12].iter().map(|(cost, name)| format!("{cost:.2} `{name}`")).collect();
        println!("| {title} | {:.2} | {} |", sorted[sorted.len() / 2].0, worst.join(", "));
    }
}
