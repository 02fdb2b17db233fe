//! A random formula on slices gives the bits of the same steps on scalars.

use halfulp::Backend;
use halfulp::formula::{Block, Fast, Real, Rounded, select};
use halfulp::internals::with_backend;
use halfulp_catalog::{Random, Real as _, special_values};

include!("../../../../src/list.rs");

const FORMULAS: u64 = 150;
/// Around a group, a block of each width, and a run.
const LENGTHS: [usize; 16] =
    [0, 1, 2, 15, 16, 17, 50, 100, 191, 192, 193, 383, 384, 385, 1536, 1537];

/// One operation, on three earlier values, a plain number and an integer.
struct Operation<R, T> {
    name: &'static str,
    in_formula: fn([R; 3], T, i32) -> R,
    on_scalars: fn([T; 3], T, i32) -> T,
}

struct Step<'a, R, T> {
    operation: &'a Operation<R, T>,
    operands: [usize; 3],
    number: T,
    integer: i32,
}

fn random_steps<'a, R, T: halfulp_catalog::Real>(
    operations: &'a [Operation<R, T>],
    seed: u64,
) -> Vec<Step<'a, R, T>> {
    let (mut random, count) = (Random::new(seed), operations.len());
    let steps = (0..random.between(1, 6)).map(|made| {
        // The first steps of the formulas take each operation in turn.
        let chosen = if made == 0 { seed as usize } else { random.between(0, 1 << 20) as usize };
        Step {
            operation: &operations[chosen % count],
            operands: [(); 3].map(|()| random.between(0, 3 + made) as usize),
            number: T::of(random.pick(&[0.0, 0.5, 2.0, -1.0, 0.3, -7.1])),
            integer: random.between(-4, 20),
        }
    });
    steps.collect()
}

/// Returns the first value that the steps make, and the last. They start from the inputs and a
/// constant.
fn evaluate<V: Copy + From<T>, R, T: Copy>(
    steps: &[Step<R, T>],
    inputs: [V; 3],
    code: impl Fn(&Operation<R, T>) -> fn([V; 3], T, i32) -> V,
) -> [V; 2] {
    let mut values = [&inputs[..], &[steps[0].number.into()]].concat();
    for step in steps {
        let operands = step.operands.map(|operand| values[operand]);
        values.push(code(step.operation)(operands, step.number, step.integer));
    }
    [values[4], values[values.len() - 1]]
}

fn random_column<T: halfulp_catalog::Real>(random: &mut Random, len: usize) -> Vec<T> {
    let specials = special_values::<T>();
    let mut element = || match random.between(0, 19) {
        0 => random.pick(&specials),
        1..5 => T::of(f64::from(random.between(-6, 6)) / 2.0),
        5..12 => T::of(random.uniform(0.0, 1.0)),
        _ => T::of(random.uniform(-9.0, 9.0)),
    };
    (0..len).map(|_| element()).collect()
}

/// Lists operations, each as an expression in a formula and then the same on scalars.
macro_rules! operations {
    ($names:tt; $($in_formula:expr $(=> $on_scalars:expr)?;)*) => {
        vec![$(operations!(@one $names, $in_formula, $($on_scalars,)? $in_formula)),*]
    };
    (@one ($values:pat, $number:ident, $integer:ident), $in_formula:expr, $on_scalars:expr $(, $same:expr)?) => {
        Operation::<R, T> {
            name: stringify!($in_formula),
            in_formula: |$values, $number, $integer| $in_formula,
            on_scalars: |$values, $number, $integer| $on_scalars,
        }
    };
}

/// Adds the operations of a record: one for each result.
macro_rules! add_function {
    (
        [$all:ident $api:ident $width:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $args:tt -> $results:tt,
        code $code:tt, fast: $fast:ident, facts $facts:tt, page { method: $method:ident, $($page:tt)* }
    ) => {
        add_function!($all, $method, by_width!($width, $api::$name, $api::$namef), $args -> $results);
    };
    ($all:ident, $method:ident, $function:expr, ($x:ident: T) -> ($out:ident: T)) => {
        $all.extend(operations!(([a, b, c], k, n); a.$method() => $function(a);));
    };
    ($all:ident, $method:ident, $function:expr, ($x:ident: T) -> $two:tt) => {
        $all.extend(operations!(([a, b, c], k, n);
            a.$method().0 => $function(a).0;
            a.$method().1 => $function(a).1 as T;
        ));
    };
    ($all:ident, $method:ident, $function:expr, ($x:ident: T, $y:ident: T) -> $out:tt) => {
        $all.extend(operations!(([a, b, c], k, n);
            a.$method(b) => $function(a, b);
            a.$method(k) => $function(a, k);
        ));
    };
    ($all:ident, $method:ident, $function:expr, ($x:ident: T, $y:ident: T, $z:ident: T) -> $out:tt) => {
        $all.extend(operations!(([a, b, c], k, n);
            a.$method(b, c) => $function(a, b, c);
            a.$method(k, c) => $function(a, k, c);
        ));
    };
    ($all:ident, $method:ident, $function:expr, ($x:ident: T, $n:ident: i32) -> $out:tt) => {
        $all.extend(operations!(([a, b, c], k, n); a.$method(n) => $function(a, n);));
    };
    ($all:ident, $method:ident, $function:expr, ($n:ident: i32, $x:ident: T) -> $out:tt) => {
        $all.extend(operations!(([a, b, c], k, n); a.$method(n) => $function(n, a);));
    };
}

macro_rules! by_width {
    (f64, $double:expr, $single:expr) => {
        $double
    };
    (f32, $double:expr, $single:expr) => {
        $single
    };
}

macro_rules! tests {
    ($($module:ident: $width:ident, $Tier:ident, $($api:ident)::+;)*) => {$(
        mod $module {
            use super::*;
            use $($api)::+ as api;

            type T = $width;

            #[allow(unused_variables, clippy::unnecessary_cast)]
            fn all_operations<R: Real<T>>() -> Vec<Operation<R, T>> {
                let mut all: Vec<Operation<R, T>> = operations! { ([a, b, c], k, n);
                    a + b; a - b; a * b; a / b; a % b; -a; a * b + c;
                    a + k; a - k; a * k; a / k; a % k; k + a; k - a; k * a; k / a; k % a;
                    { let mut x = a; x += b; x *= k; x -= c; x /= b; x %= k; x };
                    // Plain numbers are still plain beside a generic one.
                    a * (k * 0.5 + 1.0).abs();
                    a * R::constant(0.1) => a * 0.1;
                    a.abs(); a.signum(); a.recip(); a.fract(); a.to_radians(); a.to_degrees();
                    a.floor(); a.ceil(); a.trunc(); a.round(); a.round_ties_even();
                    a.clamp(-1.0, 2.0);
                    a.max(b) => by_width!($width, halfulp::fmax, halfulp::fmaxf)(a, b);
                    a.min(k) => by_width!($width, halfulp::fmin, halfulp::fminf)(a, k);
                    // A NaN's sign is unspecified.
                    a.copysign(b.is_nan().select(k, b)) => a.copysign(if b.is_nan() { k } else { b });
                    a.lt(b).select(c, k) => if a < b { c } else { k };
                    a.le(k).select(b, c) => if a <= k { b } else { c };
                    select(a.gt(b) & a.ge(c), 1.0, -2.0) => if a > b && a >= c { 1.0 } else { -2.0 };
                    (a.eq(b) | !c.ne(k)).select(a, c) => if a == b || c == k { a } else { c };
                    (a.is_finite() ^ b.is_infinite()).select(k, c)
                        => if a.is_finite() ^ b.is_infinite() { k } else { c };
                };
                for_each_record!(add_function all api $width);
                all
            }

            /// The formula of a seed, for the macros, which need it on blocks of several types.
            fn on_any_blocks<R: Real<T>>(seed: u64, inputs: [R; 3]) -> [R; 2] {
                evaluate(&random_steps(&all_operations(), seed), inputs, |operation| operation.in_formula)
            }

            #[test]
            fn a_formula_has_the_bits_of_its_steps_on_scalars() {
                // This crate is not optimized, so the kernels that tiles inline have huge frames.
                std::thread::Builder::new().stack_size(64 << 20).spawn(check_formulas).unwrap().join().unwrap();
            }

            fn check_formulas() {
                let operations = all_operations::<Block<T, $Tier>>();
                for seed in 0..FORMULAS.max(operations.len() as u64) {
                    let (steps, mut random) = (random_steps(&operations, seed), Random::new(!seed));
                    let len = random.pick(&LENGTHS);
                    let [a, b, c] = [(); 3].map(|()| random_column::<T>(&mut random, len));
                    let formula = |inputs| evaluate(&steps, inputs, |operation| operation.in_formula);
                    let names = Vec::from_iter(steps.iter().map(|step| step.operation.name));

                    let check = |form| {
                        let [mut first, mut last, mut alone] = [(); 3].map(|()| vec![-123.0; len]);
                        let [mut over_b, mut over_a, mut over_c] = [&b, &a, &c].map(Vec::clone);
                        match form {
                            0 => api::formula::map_many([&a, &b, &c], [&mut first, &mut last], formula),
                            1 => {
                                api::formula::map([&a, &b, &c], &mut alone, |x| formula(x)[0]);
                                api::formula::in_place(&mut over_b, [&a, &c], |b, [a, c]| formula([a, b, c])[1]);
                                (first, last) = (alone, over_b);
                            }
                            2 => {
                                let slices = [&mut over_a[..], &mut over_c];
                                api::formula::in_place_many(slices, [&b], |[a, c], [b]| formula([a, b, c]));
                                (first, last) = (over_a, over_c);
                            }
                            3 => api::formula::map_many!([&a, &b, &c], [&mut first, &mut last], |x| {
                                on_any_blocks(seed, x)
                            }),
                            _ => {
                                api::formula::map!([&a, &b, &c], &mut alone, |x| on_any_blocks(seed, x)[0]);
                                api::formula::in_place!(&mut over_b, [&a, &c], |b, [a, c]| {
                                    on_any_blocks(seed, [a, b, c])[1]
                                });
                                (first, last) = (alone, over_b);
                            }
                        }
                        for index in 0..len {
                            let inputs = [a[index], b[index], c[index]];
                            let expected = evaluate(&steps, inputs, |operation| operation.on_scalars);
                            let results = [first[index], last[index]];
                            assert!(
                                halfulp_catalog::agree(results, expected),
                                "{names:?} of {inputs:?} is {results:?}, not {expected:?} (seed {seed}, {})",
                                Backend::active()
                            );
                        }
                    };
                    for &backend in Backend::available() {
                        // Once through a function, and once through a macro.
                        with_backend(backend, || [seed % 3, 3 + seed % 2].map(check));
                    }
                }
            }

            tests!(@one_number $Tier);
        }
    )*};
    (@one_number Fast) => {};
    (@one_number Rounded) => {
        #[test]
        fn one_number_is_a_real_too() {
            let mut random = Random::new(1);
            for operation in all_operations::<T>() {
                for &[a, b, c, k] in random_column::<T>(&mut random, 400).as_chunks().0 {
                    let k = if k.is_nan() { 1.0 } else { k };
                    let [result, expected] =
                        [operation.in_formula, operation.on_scalars].map(|code| code([a, b, c], k, 3));
                    assert!(result.same(expected), "{} of {:?}", operation.name, [a, b, c, k]);
                }
            }
        }
    };
}

tests! {
    double: f64, Rounded, halfulp;
    single: f32, Rounded, halfulp;
    fast_double: f64, Fast, halfulp::fast;
    fast_single: f32, Fast, halfulp::fast;
}
