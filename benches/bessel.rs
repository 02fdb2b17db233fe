//! Calls of `jn` and `yn`, from everyday ones to the slowest:
//! `cargo bench -p halfulp-bench --bench bessel`.

use std::hint::black_box;
use std::time::Instant;

/// The best of three rounds, in microseconds per call, for arguments spread from `low` to `high`.
fn time(function: fn(i32, f64) -> f64, n: i32, (low, high): (f64, f64), calls: u32) -> f64 {
    let round = |_| {
        let start = Instant::now();
        for call in 1..=calls {
            let x = low + (high - low) * f64::from(call) / f64::from(calls);
            black_box(function(black_box(n), x));
        }
        start.elapsed().as_secs_f64() * 1e6 / f64::from(calls)
    };
    (0..3).map(round).fold(f64::INFINITY, f64::min)
}

fn main() {
    // The recurrence is longest where J has nearly vanished.
    let slowest = f64::from(i32::MAX) - 84.0 * f64::from(i32::MAX).cbrt();
    println!("| Order | Arguments | `jn`, µs | `yn`, µs |\n|--:|---|--:|--:|");
    for (n, range, calls) in [
        (2, (0.0, 50.0), 1000),
        (20, (0.0, 50.0), 1000),
        (1000, (500.0, 2000.0), 100),
        (10_000, (9000.0, 20_000.0), 20),
        (2_000_000_000, (0.0, 1.0), 1000),
        (i32::MAX, (1e10, 1e11), 100),
        (i32::MAX, (slowest, slowest), 1),
    ] {
        let [first, second] = [halfulp::jn, halfulp::yn].map(|it| time(it, n, range, calls));
        println!("| {n} | {:.0} to {:.0} | {first:.2} | {second:.2} |", range.0, range.1);
    }
}
