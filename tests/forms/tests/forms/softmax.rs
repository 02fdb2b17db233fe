//! `softmax`, `log_softmax` and `logsumexp`.

use crate::formulas::on_threads;
use crate::panic_message;
use half::{bf16, f16};
use halfulp::formula::Number;
use halfulp::internals::with_backend;
use halfulp::{Backend, SliceFloat, fast, in_place, parallel, slice};
use halfulp_catalog::{Random, Real};
use halfulp_execution::modes::Mode;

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

/// The same along rows.
macro_rules! along_rows {
    ($slice:ident, $in_place:path, $xs:expr, $columns:expr) => {{
        use $in_place as overwriting;
        let (xs, columns) = (&$xs[..], $columns);
        let [mut weights, mut logs, mut over, mut log_over] = [(); 4].map(|()| xs.to_vec());
        let mut sums = xs[..xs.len() / columns].to_vec();
        $slice::softmax_rows(xs, columns, &mut weights);
        $slice::log_softmax_rows(xs, columns, &mut logs);
        $slice::logsumexp_rows(xs, columns, &mut sums);
        overwriting::softmax_rows(&mut over, columns);
        overwriting::log_softmax_rows(&mut log_over, columns);
        assert!(same(&weights, &over) && same(&logs, &log_over), "it differs in place");
        let rows = weights.chunks(columns).zip(logs.chunks(columns)).zip(sums.chunks(1));
        Vec::from_iter(rows.flat_map(|((weights, logs), sum)| [weights, logs, sum].concat()))
    }};
}

fn same<T: Copy + Into<f64>>(first: &[T], second: &[T]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(&a, &b)| a.into().same(b.into()))
}

fn of<T: Real>(values: &[f64]) -> Vec<T> {
    values.iter().map(|&value| T::of(value)).collect()
}

/// The rows are what SciPy gives.
fn special_values<T: Real + Number + Into<f64>>(huge: f64) {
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
    fn check<T: Real + Number + Into<f64>>() {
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

/// Both sides of each width at which the code changes.
const WIDTHS: [usize; 18] =
    [1, 2, 3, 8, 10, 15, 16, 17, 31, 32, 33, 100, 256, 257, 512, 513, 1537, 2100];

/// Rows of every size, a few of which hold special values. There are enough for several batches.
fn matrix<T: Real>(columns: usize) -> Vec<T> {
    let mut random = Random::new(columns as u64);
    let mut xs = Vec::new();
    for _ in 0..(3000 / columns).clamp(5, 149) {
        let top = random.pick(&[5.0, 5.0, -0.3, -40.0, 95.0, 300.0, 720.0, -3000.0]);
        let mut row = Vec::from_iter((0..columns).map(|_| T::of(top - random.uniform(0.0, 25.0))));
        if random.one_in(3) {
            let place = random.bits() as usize % columns;
            row[place] = T::of(random.pick(&[-INF, -INF, INF, NAN, top - 730.0, top - 95.0]));
        } else if random.one_in(8) {
            row.fill(T::of(random.pick(&[-INF, top])));
        }
        xs.extend(row);
    }
    xs
}

#[test]
fn each_row_has_the_bits_of_one_row_on_every_backend() {
    fn check<T: Real + Number + Into<f64>>(columns: usize) {
        use fast::slice as fast_slice;

        let xs = matrix::<T>(columns);
        let rows = || xs.chunks(columns);
        let expected = Vec::from_iter(rows().flat_map(|row| all_three!(slice, in_place, row)));
        for &backend in Backend::available() {
            with_backend(backend, || {
                let case = format!("{columns} columns on {backend}");
                assert!(same(&along_rows!(slice, in_place, xs, columns), &expected), "{case}");
                let singly = rows().flat_map(|row| all_three!(fast_slice, fast::in_place, row));
                let together = along_rows!(fast_slice, fast::in_place, xs, columns);
                assert!(same(&together, &Vec::from_iter(singly)), "fast, {case}");
            });
        }
    }
    for columns in WIDTHS {
        check::<f32>(columns);
        check::<f64>(columns);
    }
}

#[test]
fn a_special_value_acts_alike_in_every_place_of_a_row() {
    fn check<T: Real + Number + Into<f64>>(columns: usize, place: usize) {
        let with = |others: f64, special: f64| {
            let mut row = vec![T::of(others); columns];
            row[place] = T::of(special);
            row
        };
        for (row, weights, logs, sum) in [
            (with(-INF, 2.0), with(0.0, 1.0), with(-INF, 0.0), 2.0),
            (with(-INF, -INF), with(NAN, NAN), with(NAN, NAN), -INF),
            (with(1.0, INF), with(NAN, NAN), with(-INF, NAN), INF),
            (with(1.0, NAN), with(NAN, NAN), with(NAN, NAN), NAN),
            (with(INF, NAN), with(NAN, NAN), with(NAN, NAN), NAN),
            (with(-INF, NAN), with(NAN, NAN), with(NAN, NAN), NAN),
        ] {
            let expected = [weights, logs, vec![T::of(sum)]].concat();
            assert!(same(&all_three!(slice, in_place, row), &expected), "{row:?}");
        }
    }
    for columns in WIDTHS {
        for place in (0..columns).filter(|&place| place < 17 || columns - place < 17) {
            check::<f32>(columns, place);
            check::<f64>(columns, place);
        }
    }
}

#[test]
fn rows_are_shared_among_threads_in_any_mode() {
    let in_worst_mode = |thread: rayon::ThreadBuilder| {
        let mut thread = Some(thread);
        std::thread::spawn(move || Mode::WORST.run(&mut || thread.take().unwrap().run()));
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).spawn_handler(in_worst_mode);
    let pool = pool.build().unwrap();
    for (rows, columns) in [(20_001, 3), (601, 100), (3, 30_000)] {
        let xs = logits::<f64>(rows * columns);
        let expected = along_rows!(slice, in_place, xs, columns);
        let shared = pool.install(|| along_rows!(parallel, parallel::in_place, xs, columns));
        let alone = pool.install(|| along_rows!(slice, in_place, xs, columns));
        assert!(same(&shared, &expected) && same(&alone, &expected), "{columns} columns");
    }
}

#[test]
fn results_of_16_bits_are_those_of_f32_rounded_once() {
    fn check<H: SliceFloat + Into<f32> + Into<f64>>(narrow: fn(f32) -> H) {
        for columns in WIDTHS {
            let xs = Vec::from_iter(matrix::<f32>(columns).into_iter().map(narrow));
            let wide: Vec<f32> = xs.iter().map(|&x| x.into()).collect();
            let expected = along_rows!(slice, in_place, wide, columns);
            let expected = Vec::from_iter(expected.into_iter().map(narrow));
            assert!(same(&along_rows!(slice, in_place, xs, columns), &expected), "{columns}");
            let first = all_three!(parallel, parallel::in_place, xs[..columns]);
            assert!(same(&first, &expected[..=2 * columns]), "one row of {columns}");
        }
        assert!(same(&[slice::logsumexp::<H>(&[])], &[narrow(f32::NEG_INFINITY)]));
    }
    check(f16::from_f32);
    check(bf16::from_f32);
}

#[test]
fn a_bad_shape_is_named_with_nothing_written() {
    let (xs, mut out) = ([2.0; 12], [7.0; 12]);
    for (message, cause) in [
        (panic_message(|| slice::softmax_rows(&xs, 5, &mut out)), "12 elements and 5 columns"),
        (panic_message(|| in_place::log_softmax_rows(&mut out, 13)), "12 elements and 13 columns"),
        (panic_message(|| in_place::softmax_rows(&mut out, 0)), "at least one column"),
        (panic_message(|| slice::logsumexp_rows(&[], 0, &mut out[..0])), "at least one column"),
        (panic_message(|| slice::log_softmax_rows(&xs, 3, &mut out[..9])), "equal lengths"),
        (panic_message(|| parallel::logsumexp_rows(&xs, 3, &mut out)), "4 rows and it has 12"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(out, [7.0; 12]);
    assert!(along_rows!(slice, in_place, xs[..0], usize::MAX).is_empty());
}
