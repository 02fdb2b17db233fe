//! Each form of each listed function, in both widths and tiers, on every backend.

#![allow(unused_parens)]

use halfulp::Backend;
use halfulp::array::Packed;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use halfulp::register::Register;
use halfulp_catalog::{Case, Columns, Function, Range, Real, Tier};
use halfulp_execution::harness::{self, Check};
use halfulp_execution::stored;
use ndarray::{Array1, ArrayView1, s};
#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::mem::MaybeUninit;

include!("../../../src/list.rs");

/// A multiple of every register's and array's length.
const BLOCK: usize = 192;
/// The 32 bytes of `wide`'s vectors here are one register of AVX2, and two of NEON. This is the
/// other count.
const ARRAY_BYTES: usize = if cfg!(target_arch = "x86_64") { 64 } else { 16 };

/// Here the kernels are inlined but not optimized, so each temporary has a place of its own.
const STACK: usize = 8 << 20;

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

/// The type of an operand beside a `$Packed`.
macro_rules! operand {
    (T, $Packed:ty: $Trait:path) => {
        $Packed
    };
    (i32, $Packed:ty: $Trait:path) => {
        <$Packed as $Trait>::Integers
    };
}

/// The form of a function that takes `$Packed` by value.
macro_rules! packed {
    ($function:path, $float:ty, $Packed:ty: $Trait:path, $backend:expr, [$($features:literal)?],
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {{
        $(#[target_feature(enable = $features)])?
        #[allow(unused_unsafe)]
        fn run(columns: &Columns<$float>) -> Vec<Vec<$float>> {
            bind!(columns, $first: T $(, $arg: $type)*);
            let mut results = Vec::new();
            for start in (0..$first.len()).step_by(size_of::<$Packed>() / size_of::<$float>()) {
                // SAFETY: this function has the register's features.
                let ($($out),*) = unsafe { $function(load::<$Packed, _>($first, start) $(, load::<operand!($type, $Packed: $Trait), _>($arg, start))*) };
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

/// A register alone, and in arrays of two and of four.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! registers {
    ($function:path, $float:ty, $Register:ty, $backend:ident, $features:literal, $args:tt -> $outputs:tt) => {
        &[
            packed!($function, $float, $Register: Register, Some(Backend::$backend), [$features], $args -> $outputs),
            packed!($function, $float, [$Register; 2]: Register, Some(Backend::$backend), [$features], $args -> $outputs),
            packed!($function, $float, [$Register; 4]: Register, Some(Backend::$backend), [$features], $args -> $outputs),
        ]
    };
}

/// The forms that take floats by value.
macro_rules! by_value {
    ($api:ident, $base:ident, $float:ty, [$Narrow:ident, $Broad:ident, $Neon:ident, $Wide:ident], $args:tt -> $outputs:tt) => {
        &[
            #[cfg(target_arch = "x86_64")]
            registers!($api::register::$base, $float, $Narrow, Avx2, "avx2,fma", $args -> $outputs),
            #[cfg(target_arch = "x86_64")]
            registers!($api::register::$base, $float, $Broad, Avx512, "avx512f,avx512dq,avx512vl", $args -> $outputs),
            #[cfg(target_arch = "aarch64")]
            registers!($api::register::$base, $float, $Neon, Neon, "neon", $args -> $outputs),
            // The first goes to the slice driver, and the others to one register or two.
            &[
                packed!($api::array::$base, $float, [$float; 3]: Packed, None, [], $args -> $outputs),
                packed!($api::array::$base, $float, wide::$Wide: Packed, None, [], $args -> $outputs),
                packed!($api::array::$base, $float, [$float; ARRAY_BYTES / size_of::<$float>()]: Packed, None, [], $args -> $outputs),
            ],
        ]
    };
}

/// The forms that are built on slices.
macro_rules! on_slices {
    ($api:ident, $base:ident, $float:ty,
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($out:ident $(, $second:ident)?)) => {{
        &[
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

/// Long runs of each range, for the main path and the edge path; the ranges mixed; and the stored
/// vectors, for the accurate path. A short run takes one block each of everyday, mixed and stored
/// cases.
fn cases<T: Real>(function: &Function<T>) -> Vec<Case<T>> {
    let short = std::env::var_os("HALFULP_SHORT_RUN").is_some();
    let mut cases = Range::Everyday.sample(function, if short { BLOCK } else { 50 * BLOCK }, 1);
    let others = Range::ALL.map(|range| range.sample(function, BLOCK, 2));
    let mixed = (0..BLOCK).flat_map(|index| others.iter().map(move |range| range[index]));
    if short {
        cases.extend(mixed.take(BLOCK));
    } else {
        cases.extend(others.iter().flatten().copied().chain(mixed));
    }
    let (stored, _) = stored::vectors(function);
    cases.extend((0..BLOCK).map(|index| stored[index * stored.len() / BLOCK]));
    cases
}

/// Compares the forms that suit the active backend with the scalar function.
fn check<T: Real>(tier: &Tier, base: &str, forms: &[&[Form<T>]]) {
    let function = tier.get::<T>(base).expect("the catalog follows the same list");
    let cases = cases(&function);
    let columns = Columns::of(function.arguments, &cases);
    let expected = function.run(halfulp_catalog::Form::Scalar, &cases);
    let suits = |form: &&Form<T>| match (form.backend, Backend::active()) {
        (None, _) | (Some(Backend::Avx2), Backend::Avx512) => true,
        (Some(own), active) => own == active,
    };
    for form in forms.iter().copied().flatten().filter(suits) {
        // SAFETY: the active backend has the form's registers.
        let outputs = unsafe { (form.run)(&columns) };
        assert_eq!(outputs.len(), function.outputs);
        for (which, output) in outputs.iter().enumerate() {
            assert_eq!(output.len(), cases.len());
            for ((&case, expected), &result) in cases.iter().zip(&expected).zip(output) {
                let (expected, name) = (expected[which], form.name);
                assert!(
                    result.same(expected),
                    "{} as {name} is {result:?}, not {expected:?}",
                    function.show(case)
                );
            }
        }
    }
}

macro_rules! check_by_value {
    ([$api:ident $tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $args:tt -> $outputs:tt) => {
        check(&$tier, stringify!($name), by_value!($api, $name, f64, [__m256d, __m512d, float64x2_t, f64x4], $args -> $outputs));
        check(&$tier, stringify!($name), by_value!($api, $name, f32, [__m256, __m512, float32x4_t, f32x8], $args -> $outputs));
    };
}

macro_rules! check_on_slices {
    ([$api:ident $tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $args:tt -> $outputs:tt) => {
        check(&$tier, stringify!($name), &[on_slices!($api, $name, f64, $args -> $outputs)]);
        check(&$tier, stringify!($name), &[on_slices!($api, $name, f32, $args -> $outputs)]);
    };
}

fn main() {
    use halfulp::fast as fast_api;

    let mut checks = Check::on_each_backend("registers_and_arrays", || {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn(|| {
            let (rounded, fast) = (halfulp_catalog::rounded(), halfulp_catalog::fast());
            for_each_function!(check_by_value halfulp rounded);
            for_each_function!(check_by_value fast_api fast);
        });
        thread.expect("a thread starts").join().expect("every form agrees");
    });
    checks.extend(Check::on_each_backend("forms_on_slices", || {
        let (rounded, fast) = (halfulp_catalog::rounded(), halfulp_catalog::fast());
        for_each_function!(check_on_slices halfulp rounded);
        for_each_function!(check_on_slices fast_api fast);
    }));
    harness::run(checks);
}
