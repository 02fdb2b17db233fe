//! The examples' formulas, beside plain loops with std.
//!
//! A benchmark is named `formula/contender`: `cargo bench -- black_scholes`.

#![allow(dead_code, clippy::duplicate_mod, reason = "each example is a whole program")]

#[path = "../examples/black_scholes.rs"]
mod black_scholes;
#[path = "../examples/box_muller.rs"]
mod box_muller;
#[path = "../examples/haversine.rs"]
mod haversine;
#[path = "../examples/implied_volatility.rs"]
mod implied_volatility;
#[path = "../examples/softmax.rs"]
mod softmax;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use std::time::Duration;

/// The elements of each example.
const LEN: usize = 65_536;

macro_rules! compare {
    ($criterion:ident, $example:ident, $outputs:literal) => {{
        let (inputs, mut out) = ($example::inputs(), vec![0.0; $outputs * LEN]);
        let mut group = $criterion.benchmark_group(stringify!($example));
        group.throughput(Throughput::Elements(LEN as u64));
        group.bench_function("halfulp", |bencher| {
            bencher.iter(|| $example::with_halfulp(&inputs, black_box(&mut out)));
        });
        group.bench_function("std", |bencher| {
            bencher.iter(|| $example::with_std(&inputs, black_box(&mut out)));
        });
        group.finish();
    }};
}

fn formulas(criterion: &mut Criterion) {
    compare!(criterion, black_scholes, 1);
    compare!(criterion, implied_volatility, 1);
    compare!(criterion, box_muller, 2);
    compare!(criterion, haversine, 1);
    compare!(criterion, softmax, 1);
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_secs(1))
        .sample_size(10)
        .nresamples(2000);
    targets = formulas
}
criterion_main!(benches);
