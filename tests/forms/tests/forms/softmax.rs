//! `softmax`, `log_softmax` and `logsumexp`.

use crate::formulas::on_threads;
use halfulp::formula::Number;
use halfulp::internals::with_backend;
use halfulp::{Backend, fast, in_place, parallel, slice};
use halfulp_catalog::{Random, Real};

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

/// The results of the three functions, in a row.
macro_rules! all_three {
    ($slice:ident, $in_place:path, $xs:expr) => {{
        use $in_place as overwriting;
        let xs = &$xs[..];
        let [mut weights, mut logs, mut over, mut log_over] = [(); 4].map(|()| xs.to_vec());
        $slice::softmax(xs, &mut weights);
        $slice::log_softmax(xs, &mut logs);
        overwriting::softmax(&mut over);
        overwriting::log_softmax(&mut log_over);
        assert!(same(&weights, &over) && same(&logs, &log_over), "it differs in place");
        [weights, logs, vec![$slice::logsumexp(xs)]].concat()
    }};
}

fn same<T: Real>(first: &[T], second: &[T]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(a, &b)| a.same(b))
}

fn of<T: Real>(values: &[f64]) -> Vec<T> {
    values.iter().map(|&value| T::of(value)).collect()
}

/// The rows are what SciPy gives.
fn special_values<T: Real + Number>(huge: f64) {
    use fast::slice as fast_slice;

    let ln_2 = std::f64::consts::LN_2;
    let rows: [(&[f64], &[f64]); 9] = [
        (&[], &[-INF]),
        (&[-3.0], &[1.0, 0.0, -3.0]),
        (&[-INF, 0.0], &[0.0, 1.0, -INF, 0.0, 0.0]),
        (&[-INF, -INF], &[NAN, NAN, NAN, NAN, -INF]),
        (&[INF, 1.0], &[NAN, NAN, NAN, -INF, INF]),
        (&[NAN, INF], &[NAN; 5]),
        (&[1.0, NAN], &[NAN; 5]),
        (&[huge, -huge], &[1.0, 0.0, 0.0, -INF, huge]),
        (&[-huge, -huge], &[0.5, 0.5, -ln_2, -ln_2, -huge]),
    ];
    for (xs, expected) in rows.map(|(xs, expected)| (of::<T>(xs), of::<T>(expected))) {
        for results in [all_three!(slice, in_place, xs), all_three!(fast_slice, fast::in_place, xs)]
        {
            assert!(same(&results, &expected), "{xs:?} gives {results:?}");
        }
    }
}

#[test]
fn special_values_are_those_of_scipy() {
    special_values::<f64>(1e308);
    special_values::<f32>(3e38);
}

#[test]
fn a_small_rest_is_not_lost() {
    let rest = halfulp::exp(-40.0);
    assert_eq!(all_three!(slice, in_place, [0.0, -40.0]), [1.0, rest, -rest, -40.0, rest]);
}

fn logits<T: Real>(len: usize) -> Vec<T> {
    let mut random = Random::new(len as u64);
    let mut logit = |index| if index % 10 == 9 { -INF } else { random.uniform(-20.0, 5.0) };
    (0..len).map(|index| T::of(logit(index))).collect()
}

#[test]
fn the_bits_are_the_same_on_every_backend_and_any_number_of_threads() {
    fn check<T: Real + Number>() {
        let xs = logits::<T>(3001);
        let expected = all_three!(slice, in_place, xs);
        for &backend in Backend::available() {
            assert!(same(&with_backend(backend, || all_three!(slice, in_place, xs)), &expected));
        }
        let xs = logits::<T>(50_000);
        let expected = all_three!(slice, in_place, xs);
        for threads in [1, 3] {
            assert!(same(
                &on_threads(threads, || all_three!(parallel, parallel::in_place, xs)),
                &expected
            ));
        }
    }
    check::<f32>();
    check::<f64>();
}

/// The definition in `f64` has 29 bits to spare for `f32`. In `f64` it shows only gross errors.
#[test]
fn the_errors_are_within_the_documented_bounds() {
    fn check<T: Real + Number>(len: usize, u: f64) {
        let xs = logits::<T>(len);
        let (results, wide) = (all_three!(slice, in_place, xs), xs.iter().map(|x| x.wide()));
        let (largest, ln_n) = (wide.clone().fold(-INF, f64::max), (len as f64).ln());
        let sum: f64 = wide.clone().map(f64::exp).sum();
        let assert_within = |index: usize, exact: f64, bound: f64| {
            let result = results[index].wide();
            assert!(result == exact || (result - exact).abs() <= bound * u, "{result} for {exact}");
        };
        for (index, x) in wide.enumerate() {
            let (weight, log) = (x.exp() / sum, x - sum.ln());
            assert_within(index, weight, weight * (largest - x + ln_n + 4.0));
            assert_within(len + index, log, 2.0 * log.abs() + 2.0 * ln_n + 2.0);
        }
        assert_within(2 * len, sum.ln(), sum.ln().abs() + 2.0 * ln_n + 2.0);
    }
    for len in [1, 2, 31, 33, 1024, 5000] {
        check::<f32>(len, 2.0_f64.powi(-24));
        check::<f64>(len, 2.0_f64.powi(-48));
    }
}
