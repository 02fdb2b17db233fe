//! Loops over the exact operations, beside the `libm` crate's:
//! `cargo bench -p halfulp-bench --bench exact`.

use halfulp_bench::table::Table;
use halfulp_catalog::Distribution::{SignedBinades, Uniform};
use halfulp_catalog::{Random, Real};
use std::hint::black_box;
use std::time::{Duration, Instant};

const LEN: usize = 8192;
const ROUNDS: usize = 200;

/// Two floats and an exponent: everyday ones, and ones of any size.
fn cases<T: Real>() -> [Vec<(T, T, i32)>; 2] {
    let mut random = Random::new(1);
    let any = SignedBinades(T::MIN_EXPONENT, T::MAX_EXPONENT);
    [(Uniform(-1000.0, 1000.0), Uniform(-10.0, 10.0), 20), (any, any, 2 * T::MAX_EXPONENT)].map(
        |(x, y, n)| {
            (0..LEN).map(|_| (random.draw(x), random.draw(y), random.between(-n, n))).collect()
        },
    )
}

#[inline(never)]
fn time<A: Copy, R>(cases: &[A], results: &mut [R], function: impl Fn(A) -> R) -> Duration {
    let start = Instant::now();
    results.iter_mut().zip(black_box(cases)).for_each(|(result, &case)| *result = function(case));
    black_box(results);
    start.elapsed()
}

/// Our nanoseconds per call, and our speed as a multiple of theirs.
fn compare<A: Copy, R: Copy + Default>(
    cases: &[A],
    ours: impl Fn(A) -> R,
    theirs: impl Fn(A) -> R,
) -> [Option<f64>; 2] {
    let (mut results, mut best) = (vec![R::default(); LEN], [Duration::MAX; 2]);
    for _ in 0..ROUNDS {
        best[0] = best[0].min(time(cases, &mut results, &ours));
        best[1] = best[1].min(time(cases, &mut results, &theirs));
    }
    [best[0].as_nanos() as f64 / LEN as f64, best[1].div_duration_f64(best[0])].map(Some)
}

fn main() {
    let header =
        ["function", "everyday, ns", "speed over libm's", "any size, ns", "speed over libm's"];
    let mut table = Table::new("Exact operations".into(), header.map(String::from));
    macro_rules! rows {
        ($case:pat => $arguments:tt: $($name:ident)*) => {$(
            let figures = cases().map(|cases| {
                compare(&cases, |$case| halfulp::$name $arguments, |$case| libm::$name $arguments)
            });
            table.push_figures(stringify!($name), figures.as_flattened());
        )*};
    }
    rows!((x, _, _) => (x):
        ceil ceilf fabs fabsf floor floorf frexp frexpf ilogb ilogbf modf modff rint rintf
        round roundf trunc truncf);
    rows!((x, _, n) => (x, n): scalbn scalbnf);
    rows!((x, y, _) => (x, y):
        copysign copysignf fdim fdimf fmax fmaxf fmin fminf fmaximum fmaximumf fminimum fminimumf
        fmaximum_num fmaximum_numf fminimum_num fminimum_numf nextafter nextafterf
        fmod fmodf remainder remainderf remquo remquof);
    print!("{table}");
}
