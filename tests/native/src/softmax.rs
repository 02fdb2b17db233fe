//! The errors of softmax and its relatives against MPFR, and their stack. Run with `--nocapture` to
//! see the largest.

use halfulp::{SliceFloat, fast, slice};
use halfulp_catalog::{Random, Real};
use halfulp_execution::stack::{SLICE_LIMIT, depth};
use rug::Float;

const PRECISION: u32 = 160;

fn exactly<T: Real>(x: T) -> Float {
    Float::with_val(PRECISION, x.wide())
}

/// The exponent of the least subnormal, and the precision.
fn format<T>() -> (i32, i32) {
    if size_of::<T>() == 8 { (-1074, 53) } else { (-149, 24) }
}

/// The error, less `subnormals` times the least one, in ulps of `scale`.
fn error<T: Real>(result: T, exact: &Float, scale: &Float, subnormals: usize) -> f64 {
    if result.wide().is_infinite() && result.same(T::of(exact.to_f64())) {
        return 0.0;
    }
    assert!(result.wide().is_finite(), "{result:?} for {exact}");
    let (least, precision) = format::<T>();
    let place = scale.get_exp().map_or(least, |exponent| least.max(exponent - precision));
    let allowance = Float::with_val(PRECISION, subnormals) << least;
    (((exactly(result) - exact).abs() - allowance) >> place).to_f64()
}

/// The largest errors of softmax, log_softmax, logsumexp and the fast softmax.
fn errors<T: Real + SliceFloat>(xs: &[T]) -> [f64; 4] {
    let [mut weights, mut logs, mut fast_weights] = [(); 3].map(|()| xs.to_vec());
    slice::softmax(xs, &mut weights);
    slice::log_softmax(xs, &mut logs);
    fast::slice::softmax(xs, &mut fast_weights);

    // Equal neighbours share their exact values, which makes long rows cheap.
    let runs = Vec::from_iter(xs.chunk_by(|a, b| a.same(*b)));
    let top = (0..runs.len()).max_by(|&a, &b| runs[a][0].wide().total_cmp(&runs[b][0].wide()));
    let largest = exactly(runs[top.unwrap()][0]);
    let terms = Vec::from_iter(runs.iter().map(|run| (exactly(run[0]) - &largest).exp()));
    let mut rest = Float::new(PRECISION);
    for (index, (run, term)) in runs.iter().zip(&terms).enumerate() {
        rest += term.clone() * (run.len() - usize::from(Some(index) == top));
    }
    let (sum, excess) = (rest.clone() + 1, rest.ln_1p());

    let logsumexp = largest.clone() + &excess;
    let scale = logsumexp.clone().abs().max(&excess);
    let mut worst = [0.0, 0.0, error(slice::logsumexp(xs), &logsumexp, &scale, xs.len()), 0.0];
    let mut start = 0;
    for (run, term) in runs.iter().zip(terms) {
        let (weight, log) = (term / &sum, exactly(run[0]) - &largest - &excess);
        for at in [start, start + run.len() - 1] {
            worst[0] = error(weights[at], &weight, &weight, 0).max(worst[0]);
            worst[1] = error(logs[at], &log, &log, xs.len()).max(worst[1]);
            worst[3] = error(fast_weights[at], &weight, &weight, 0).max(worst[3]);
        }
        start += run.len();
    }
    worst
}

fn check<T: Real + SliceFloat>(rows: impl IntoIterator<Item = Vec<f64>>) {
    let logarithms = if size_of::<T>() == 8 { 6.0 } else { 4.0 };
    let (bounds, mut worst) = ([3.0, logarithms, logarithms, 13.0], [0.0_f64; 4]);
    for row in rows {
        let xs = Vec::from_iter(row.into_iter().map(T::of));
        for (which, error) in errors(&xs).into_iter().enumerate() {
            let (len, start) = (xs.len(), &xs[..xs.len().min(8)]);
            assert!(error <= bounds[which], "{error} ulp in {which}, on {len} from {start:?}");
            worst[which] = worst[which].max(error);
        }
    }
    println!("{}: {worst:.2?} ulp", std::any::type_name::<T>());
}

/// `rows` is given the argument at which exp nearly overflows, and the largest float.
fn check_both_widths(rows: impl Fn(&mut Random, f64, f64) -> Vec<Vec<f64>>) {
    check::<f32>(rows(&mut Random::new(1), 88.0, f32::MAX.into()));
    check::<f64>(rows(&mut Random::new(2), 709.0, f64::MAX));
}

#[test]
fn a_difference_that_would_be_rounded_costs_nothing() {
    check::<f64>([vec![700.3, 0.1], vec![0.1, -700.3], vec![-0.1, -700.3]]);
    check::<f32>([vec![80.3, 0.1], vec![0.1, -80.3], vec![-0.1, -80.3]]);
}

/// The largest element is near each place where its shift changes. The others are near it, near 0,
/// near half the shift, or so far below that their results are about to underflow.
#[test]
fn the_bounds_hold_around_every_threshold() {
    check_both_widths(|random, high, _| {
        let tops = [0.0, -0.5, -1.5, 100.0, high / 2.0, high, 1.05 * high, 2.0 * high, 3.0 * high];
        let row = |_| {
            let top = random.pick(&tops) * random.pick(&[1.0, 1.0, -1.0])
                + random.uniform(-1.0, 1.0) * random.pick(&[0.0, 1e-9, 0.01, 1.0, 20.0]);
            let mut row = vec![top];
            for _ in 1..random.pick(&[2, 2, 2, 3, 5, 40]) {
                let centres = [top, 0.0, (top - high) / 2.0, top - high, top - high - 15.0];
                let spread = random.pick(&[1e-6, 1.0, 3.0, 25.0, high]);
                row.push((random.pick(&centres) + random.uniform(-spread, spread)).min(top));
            }
            row
        };
        (0..6000).map(row).collect()
    });
}

#[test]
fn the_bounds_hold_for_elements_of_every_size() {
    check_both_widths(|random, high, max| {
        let mut rows = vec![vec![max, -max], vec![max, max, 0.0], vec![-max; 3], vec![-max, 0.1]];
        for exponent in (-60..70).chain([120]) {
            for sign in [1.0, -1.0] {
                let top = sign * random.uniform(1.0, 2.0) * 2.0_f64.powi(exponent);
                rows.push(
                    [0.0, 1.0, 30.0, high].map(|gap| top - gap * random.uniform(0.9, 1.1)).into(),
                );
            }
        }
        rows
    });
}

/// Equal terms make a running sum's errors add up, and terms under half an ulp of it are all lost.
/// Near the top, the terms' sum overflows unless it is scaled.
#[test]
fn the_bounds_hold_for_long_rows() {
    check_both_widths(|random, high, _| {
        let mut rows = Vec::new();
        for len in [31, 100, 512, 1536, 5000, 100_000] {
            for top in [0.0, 0.3, -7.7, 99.9, high - 0.1, high + 0.6, 5000.0] {
                for gap in [0.0, 0.1, 2.3, 16.7, 36.8, high + 10.0] {
                    let mut row = vec![top - gap * random.uniform(1.0, 1.01); len];
                    row[random.pick(&[0, len / 2, len - 1])] = top;
                    rows.push(row);
                }
            }
        }
        rows.extend([700, 4000].map(|len| (0..len).map(|_| random.uniform(-9.0, 9.0)).collect()));
        rows.push(vec![0.1; 3_000_001]);
        rows
    });
}

/// Terms just above a power of two have the largest relative errors. The sum's are all alike here,
/// and the results are just below a power of two, where they count most.
#[test]
fn the_bounds_hold_where_the_errors_are_largest() {
    check_both_widths(|random, _, _| {
        let row = |_| {
            let mut row = vec![random.uniform(0.0, 0.002); random.pick(&[16, 32, 64, 128])];
            row[0] *= random.uniform(0.5, 1.0);
            row
        };
        (0..5000).map(row).collect()
    });
}

#[test]
fn a_call_takes_little_stack() {
    fn most<T: Real + SliceFloat>(columns: usize) -> usize {
        let mut random = Random::new(3);
        let xs = Vec::from_iter((0..64 * columns).map(|_| T::of(random.uniform(-800.0, 10.0))));
        let mut out = xs.clone();
        depth(&mut || {
            slice::softmax_rows(&xs, columns, &mut out);
            slice::log_softmax_rows(&xs, columns, &mut out);
            slice::logsumexp_rows(&xs, columns, &mut out[..64]);
        })
    }
    for columns in [3, 100, 5000] {
        let depths = [most::<f32>(columns), most::<f64>(columns)];
        println!("{columns} columns take {depths:?} bytes");
        assert!(depths.iter().all(|&depth| depth <= SLICE_LIMIT + 6 * 1024), "{depths:?}");
    }
}
