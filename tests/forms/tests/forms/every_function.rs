//! Each form of each listed function, in both widths and tiers, on every backend.

#![allow(unused_parens)]

use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{Case, Columns, Function, Range, Real, Tier};
use ndarray::{Array1, ArrayView1, s};
use std::mem::MaybeUninit;

include!("../../../../src/list.rs");

/// A multiple of every register's and array's length.
const BLOCK: usize = 192;

struct Form<T> {
    name: &'static str,
    /// The backend whose registers the form takes, or `None` for any.
    backend: Option<Backend>,
    /// Returns a column for each output. Unsafe to call unless the CPU has `backend`.
    run: unsafe fn(&Columns<T>) -> Vec<Vec<T>>,
}

/// The elements from `start` on that fill a `P`, which must be a register or an array of them.
fn load<P, E>(elements: &[E], start: usize) -> P {
    assert!(size_of_val(&elements[start..]) >= size_of::<P>());
    // SAFETY: there are enough bytes, and any bits are valid in a register or a number.
    unsafe { elements.as_ptr().add(start).cast::<P>().read_unaligned() }
}

/// Appends the lanes of each output to its column.
fn store<P, T: Copy>(columns: &mut Vec<Vec<T>>, outputs: &[P]) {
    columns.resize(outputs.len(), Vec::new());
    for (column, output) in columns.iter_mut().zip(outputs) {
        // SAFETY: `P` is a register or an array of `T`.
        column.extend(unsafe {
            std::slice::from_raw_parts(
                (&raw const *output).cast::<T>(),
                size_of::<P>() / size_of::<T>(),
            )
        });
    }
}

/// The elements, backwards and each twice, so that a stride of −2 reads them.
fn scattered<E: Copy>(elements: &[E]) -> Array1<E> {
    let doubled: Array1<E> = elements.iter().rev().flat_map(|&element| [element; 2]).collect();
    doubled.slice_move(s![..;-2])
}

/// Names each operand's column.
macro_rules! bind {
    ($columns:ident, $($arg:ident: $type:ident),*) => {
        let mut floats = $columns.floats.iter();
        $(let $arg = &bind!(@column $type, floats.next(), $columns.integers.as_ref()).unwrap()[..];)*
    };
    (@column T, $floats:expr, $integers:expr) => { $floats };
    (@column i32, $floats:expr, $integers:expr) => { $integers };
}

/// The form of a function that takes `$Packed` by value.
macro_rules! packed {
    ($function:path, $float:ty, $Packed:ty, $backend:expr, [$($features:literal)?],
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {{
        $(#[target_feature(enable = $features)])?
        #[allow(unused_unsafe)]
        fn run(columns: &Columns<$float>) -> Vec<Vec<$float>> {
            bind!(columns, $first: T $(, $arg: $type)*);
            let mut results = Vec::new();
            for start in (0..$first.len()).step_by(size_of::<$Packed>() / size_of::<$float>()) {
                // SAFETY: this function has the register's features.
                let ($($out),*) = unsafe { $function(load::<$Packed, _>($first, start) $(, load($arg, start))*) };
                store(&mut results, &[$($out),*]);
            }
            results
        }
        Form { name: stringify!($Packed), backend: $backend, run }
    }};
}

/// A form whose `$body` computes all outputs from the operands' columns.
macro_rules! on_columns {
    ($name:literal, $float:ty, ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*), $body:block) => {
        Form { name: $name, backend: None, run: |columns: &Columns<$float>| {
            bind!(columns, $first: T $(, $arg: $type)*);
            let ($($out),*) = $body;
            vec![$($out.to_vec()),*]
        }}
    };
}

macro_rules! forms {
    ($api:ident, $base:ident, $float:ty, [$Narrow:ident, $Broad:ident, $Neon:ident, $Wide:ident],
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($out:ident $(, $second:ident)?)) => {{
        &[
            #[cfg(target_arch = "x86_64")]
            packed!($api::register::$base, $float, std::arch::x86_64::$Narrow, Some(Backend::Avx2), ["avx2,fma"],
                ($first $(, $arg: $type)*) -> ($out $(, $second)?)),
            #[cfg(target_arch = "x86_64")]
            packed!($api::register::$base, $float, std::arch::x86_64::$Broad, Some(Backend::Avx512), ["avx512f,avx512dq,avx512vl"],
                ($first $(, $arg: $type)*) -> ($out $(, $second)?)),
            #[cfg(target_arch = "aarch64")]
            packed!($api::register::$base, $float, std::arch::aarch64::$Neon, Some(Backend::Neon), ["neon"],
                ($first $(, $arg: $type)*) -> ($out $(, $second)?)),
            packed!($api::array::$base, $float, [$float; 3], None, [],
                ($first $(, $arg: $type)*) -> ($out $(, $second)?)),
            packed!($api::array::$base, $float, wide::$Wide, None, [],
                ($first $(, $arg: $type)*) -> ($out $(, $second)?)),
            on_columns!("vec", $float, ($first $(, $arg: $type)*) -> ($out $(, $second)?), { $api::vec::$base($first $(, $arg)*) }),
            on_columns!("uninit", $float, ($first $(, $arg: $type)*) -> ($out $(, $second)?), {
                let [mut $out $(, mut $second)?] = std::array::from_fn(|_| vec![MaybeUninit::uninit(); $first.len()]);
                let ($out $(, $second)?) = $api::uninit::$base($first $(, $arg)*, &mut $out $(, &mut $second)?);
                ($out.to_vec() $(, $second.to_vec())?)
            }),
            on_columns!("parallel", $float, ($first $(, $arg: $type)*) -> ($out $(, $second)?), {
                let [mut $out $(, mut $second)?] = std::array::from_fn(|_| $first.to_vec());
                $api::parallel::$base($first $(, $arg)*, &mut $out $(, &mut $second)?);
                ($out $(, $second)?)
            }),
            on_columns!("parallel in place", $float, ($first $(, $arg: $type)*) -> ($out $(, $second)?), {
                let [mut $out $(, mut $second)?] = std::array::from_fn(|_| $first.to_vec());
                $api::parallel::in_place::$base(&mut $out $(, $arg)* $(, &mut $second)?);
                ($out $(, $second)?)
            }),
            on_columns!("ndarray", $float, ($first $(, $arg: $type)*) -> ($out $(, $second)?), { $api::ndarray::$base(&ArrayView1::from($first) $(, &ArrayView1::from($arg))*) }),
            on_columns!("strided ndarray in place", $float, ($first $(, $arg: $type)*) -> ($out $(, $second)?), {
                let mut $out = scattered($first);
                $(let $second =)? $api::ndarray::in_place::$base(&mut $out $(, &scattered($arg))*);
                ($out $(, $second)?)
            }),
        ]
    }};
}

/// Long runs of each range, for the main path and the edge path, and then the ranges mixed.
fn cases<T: Real>(function: &Function<T>) -> Vec<Case<T>> {
    let mut cases = Range::Everyday.sample(function, 50 * BLOCK, 1);
    let others = Range::ALL.map(|range| range.sample(function, BLOCK, 2));
    cases.extend(others.iter().flatten());
    cases.extend((0..BLOCK).flat_map(|index| others.iter().map(move |range| range[index])));
    cases
}

fn check<T: Real>(tier: &Tier, base: &str, forms: &[Form<T>]) {
    let function = tier.get::<T>(base).unwrap();
    let cases = cases(&function);
    let columns = Columns::of(function.arguments, &cases);
    for &backend in Backend::available() {
        with_backend(backend, || {
            let expected = function.run(halfulp_catalog::Form::Scalar, &cases);
            for form in forms.iter().filter(|form| form.backend.is_none_or(|own| own == backend)) {
                // SAFETY: the CPU has the form's backend.
                let outputs = unsafe { (form.run)(&columns) };
                assert_eq!(outputs.len(), function.outputs);
                for (which, output) in outputs.iter().enumerate() {
                    assert_eq!(output.len(), cases.len());
                    for ((&case, expected), &result) in cases.iter().zip(&expected).zip(output) {
                        let (expected, name) = (expected[which], form.name);
                        assert!(
                            result.same(expected),
                            "{} as {name} on {backend} is {result:?}, not {expected:?}",
                            function.show(case)
                        );
                    }
                }
            }
        });
    }
    for form in forms
        .iter()
        .filter(|form| form.backend.is_some_and(|own| !Backend::available().contains(&own)))
    {
        eprintln!("skipped {} on {}: this CPU lacks it", function.name, form.name);
    }
}

macro_rules! test_function {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $args:tt -> $outputs:tt) => {
        #[test]
        fn $name() {
            let tier = halfulp_catalog::$tier();
            check(&tier, stringify!($name), forms!(api, $name, f64, [__m256d, __m512d, float64x2_t, f64x8], $args -> $outputs));
            check(&tier, stringify!($name), forms!(api, $name, f32, [__m256, __m512, float32x4_t, f32x8], $args -> $outputs));
        }
    };
}

mod rounded {
    use super::*;
    use halfulp as api;

    for_each_function!(test_function rounded);
}

mod fast {
    use super::*;
    use halfulp::fast as api;

    for_each_function!(test_function fast);
}

/// One function of each signature, on arrays of registers.
macro_rules! test_interleaved {
    ($($name:ident: $args:tt -> $outputs:tt;)*) => {$(
        test_interleaved!(@width $name, f64, 2, [__m256d, __m512d, float64x2_t], $args -> $outputs);
        test_interleaved!(@width $name, f32, 4, [__m256, __m512, float32x4_t], $args -> $outputs);
    )*};
    (@width $name:ident, $float:ty, $count:literal, [$Narrow:ident, $Broad:ident, $Neon:ident], $args:tt -> $outputs:tt) => {
        check::<$float>(&halfulp_catalog::rounded(), stringify!($name), &[
            #[cfg(target_arch = "x86_64")]
            packed!(halfulp::register::$name, $float, [std::arch::x86_64::$Narrow; 6 - $count],
                Some(Backend::Avx2), ["avx2,fma"], $args -> $outputs),
            #[cfg(target_arch = "x86_64")]
            packed!(halfulp::register::$name, $float, [std::arch::x86_64::$Broad; $count],
                Some(Backend::Avx512), ["avx512f,avx512dq,avx512vl"], $args -> $outputs),
            #[cfg(target_arch = "aarch64")]
            packed!(halfulp::register::$name, $float, [std::arch::aarch64::$Neon; $count],
                Some(Backend::Neon), ["neon"], $args -> $outputs),
        ]);
    };
}

#[test]
fn arrays_of_registers() {
    test_interleaved! {
        exp: (x) -> (out);
        hypot: (x, y: T) -> (out);
        powi: (x, n: i32) -> (out);
        sincos: (x) -> (sin, cos);
        fma: (a, b: T, c: T) -> (out);
    }
}

#[test]
fn single_values_make_a_vec_of_one() {
    assert_eq!(halfulp::vec::fma(2.0, 3.0, 1.0), [7.0]);
    assert_eq!(halfulp::vec::fma(2.0, &[3.0, 4.0], 1.0), [7.0, 9.0]);
    assert_eq!(halfulp::vec::fma(2.0, &[], 1.0), [0.0; 0]);
}

#[test]
fn unequal_lengths_are_named() {
    for message in [
        crate::panic_message(|| halfulp::vec::fma(&[1.0; 7], 2.0, &[3.0; 5])),
        crate::panic_message(|| {
            halfulp::uninit::cbrt(&[1.0; 5], &mut [MaybeUninit::uninit(); 7]).len()
        }),
    ] {
        assert!(message.contains("has 5 elements and another 7"), "{message}");
    }
}

#[test]
fn every_vector_of_wide_is_taken() {
    macro_rules! check {
        ($($Vector:ident $scalar:ident),*) => {$(
            let xs = std::array::from_fn(|lane| (lane as u8 + 2).into());
            assert_eq!(halfulp::array::cbrt(wide::$Vector::from_array(xs)).to_array(), xs.map(halfulp::$scalar));
        )*};
    }
    check!(f32x4 cbrtf, f32x8 cbrtf, f32x16 cbrtf, f64x2 cbrt, f64x4 cbrt, f64x8 cbrt);
    assert_eq!(halfulp::array::cbrt([0.0_f32; 0]), []);
}
