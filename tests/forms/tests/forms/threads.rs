//! Slices long enough to be shared among threads.

use crate::panic_message;
use halfulp_catalog::Random;

const SHARED: usize = 1 << 18;

#[test]
fn any_number_of_threads_gives_the_slice_results() {
    let mut random = Random::new(8);
    // The last is cut into the longer pieces.
    let calls =
        [(1, SHARED), (2, SHARED - 1), (2, SHARED + 1), (3, SHARED + 100_003), (2, 4 * SHARED + 3)];
    for (threads, len) in calls {
        let [a, c] =
            [(); 2].map(|()| (0..len).map(|_| random.uniform(0.5, 2.0)).collect::<Vec<_>>());
        let (expected, mut out, mut overwritten) =
            (halfulp::vec::fma(&a, 3.0, &c), vec![0.0; len], a.clone());
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            halfulp::parallel::fma(&a, 3.0, &c, &mut out);
            halfulp::parallel::in_place::fma(&mut overwritten, 3.0, &c);
        });
        assert!(out == expected && overwritten == expected, "{len} elements on {threads} threads");
    }
}

#[test]
fn unequal_lengths_panic_with_nothing_written() {
    let (xs, mut out) = (vec![8.0; 2 * SHARED - 1], vec![0.0; 2 * SHARED]);
    let message = panic_message(|| halfulp::parallel::cbrt(&xs, &mut out));
    assert!(message.contains("524287") && message.contains("524288"), "{message}");
    assert!(out.iter().all(|&element| element == 0.0));
}
