//! The forms that are built on slices, in other floating-point modes.

use halfulp_execution::modes::Mode;
use ndarray::{Array1, s};
use std::mem::MaybeUninit;

/// Subnormals, ordinary numbers and domain errors.
fn arguments(len: usize) -> Vec<f64> {
    (0..len).map(|index| [1e-310, 0.37, -1.0, 0.0][index % 4] * (1 + index) as f64).collect()
}

fn assert_logs(xs: &[f64], results: &[f64], mode: Mode) {
    assert_eq!(xs.len(), results.len());
    for (&x, &result) in xs.iter().zip(results) {
        let right = halfulp::log(x);
        assert!(result == right || result.is_nan() && right.is_nan(), "log({x}) in {mode:x?}");
    }
}

#[test]
fn every_form_ignores_the_mode() {
    for (mode, len) in Mode::all().into_iter().flat_map(|mode| [(mode, 3), (mode, 500)]) {
        let xs = arguments(len);
        let doubled: Array1<f64> = xs.iter().flat_map(|&x| [x; 2]).collect();
        let mut results = Vec::new();
        mode.run(&mut || {
            let (mut memory, mut overwritten) = (vec![MaybeUninit::uninit(); len], doubled.clone());
            halfulp::ndarray::in_place::log(&mut overwritten.slice_mut(s![..;2]));
            results = vec![
                halfulp::vec::log(&xs),
                halfulp::uninit::log(&xs, &mut memory).to_vec(),
                halfulp::ndarray::log(&doubled.slice(s![..;2])).to_vec(),
                overwritten.slice(s![..;2]).to_vec(),
            ];
        });
        results.iter().for_each(|results| assert_logs(&xs, results, mode));
    }
}

#[test]
fn every_thread_of_a_pool_ignores_its_mode() {
    let xs = arguments(1 << 19);
    let mut out = vec![0.0; xs.len()];
    let in_worst_mode = |thread: rayon::ThreadBuilder| {
        let mut thread = Some(thread);
        std::thread::spawn(move || Mode::WORST.run(&mut || thread.take().unwrap().run()));
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).spawn_handler(in_worst_mode);
    let pool = pool.build().unwrap();
    let before = pool.broadcast(|_| Mode::current());
    assert!(!before.contains(&Mode::DEFAULT));
    pool.install(|| halfulp::parallel::log(&xs, &mut out));
    assert_eq!(pool.broadcast(|_| Mode::current()), before);
    assert_logs(&xs, &out, Mode::WORST);
}
