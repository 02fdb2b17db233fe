//! Loops over the scalar functions that are inlined into their caller, beside std's.
//!
//! A benchmark is named `function/contender`: `cargo bench -- '^powi constant'`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use std::time::Duration;

const LEN: usize = 2048;

fn compare<T: Copy + From<u16> + std::ops::Div<Output = T>>(
    criterion: &mut Criterion,
    name: &str,
    ours: impl Fn(T) -> T,
    theirs: impl Fn(T) -> T,
) {
    fn map<T: Copy>(xs: &[T], out: &mut [T], function: impl Fn(T) -> T) {
        black_box(out).iter_mut().zip(black_box(xs)).for_each(|(out, &x)| *out = function(x));
    }
    let xs: Vec<_> = (1..=LEN as u16).map(|k| T::from(k) / T::from(211)).collect();
    let (mut out, mut group) = (xs.clone(), criterion.benchmark_group(name));
    group.throughput(Throughput::Elements(LEN as u64));
    group.bench_function("halfulp", |bencher| bencher.iter(|| map(&xs, &mut out, &ours)));
    group.bench_function("std", |bencher| bencher.iter(|| map(&xs, &mut out, &theirs)));
    group.finish();
}

fn powers<const N: i32>(criterion: &mut Criterion) {
    let n = black_box(N);
    compare(criterion, &format!("powi constant {N}"), |x| halfulp::powi(x, N), |x| x.powi(N));
    compare(criterion, &format!("powif constant {N}"), |x| halfulp::powif(x, N), |x| x.powi(N));
    compare(criterion, &format!("powi variable {N}"), |x| halfulp::powi(x, n), |x| x.powi(n));
    compare(criterion, &format!("powif variable {N}"), |x| halfulp::powif(x, n), |x| x.powi(n));
}

fn exact(criterion: &mut Criterion) {
    compare(criterion, "sqrt", halfulp::sqrt, f64::sqrt);
    compare(criterion, "sqrtf", halfulp::sqrtf, f32::sqrt);
    compare(criterion, "fabsf", halfulp::fabsf, f32::abs);
    compare(criterion, "floorf", halfulp::floorf, f32::floor);
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(20))
        .measurement_time(Duration::from_millis(200))
        .sample_size(20)
        .nresamples(2000);
    targets = exact, powers<{ -4 }>, powers<3>, powers<7>, powers<8>
}
criterion_main!(benches);
