//! Slices of `sqrt`, where some registers take Newton's iteration in place of the instruction.

use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{Form, Random, Real};

/// A float whose root is just under or over a midpoint M, by M² ≡ `excess` modulo 2^(p + 1).
///
/// The excess must be 1 modulo 8. M is lifted bit by bit, by Hensel's lemma.
fn beside_a_midpoint<T: Real>(excess: i128) -> Option<T> {
    let bits = T::PRECISION + 1;
    let mut root = 1_i128;
    for bit in 3..bits {
        root += ((root * root - excess) >> bit & 1) << (bit - 1);
    }
    let square = ((1 << bits) - root).pow(2) - excess;
    let x = T::of(square as f64);
    (x.wide() as i128 == square).then_some(x)
}

/// Each number fills a run of lanes that is longer than any block, so no other sends it to the divider.
fn assert_rounded<T: Real>(numbers: impl IntoIterator<Item = T>) {
    let function = crate::listed::<T>("sqrt");
    let cases: Vec<_> = numbers.into_iter().flat_map(|x| [[x; 3]; 64]).collect();
    assert!(cases.len() > 64 * 1000);
    for &backend in Backend::available() {
        let results = with_backend(backend, || function.run(Form::Slice, &cases));
        for ([x, ..], [root, _]) in cases.iter().zip(results) {
            // Rounding twice is harmless for the root of an `f32`.
            assert!(root.same(T::of(x.wide().sqrt())), "{:?} on {backend}", x.wide());
        }
    }
}

#[test]
fn roots_beside_midpoints_are_rounded_correctly() {
    fn check<T: Real>() {
        let excesses = (-2000..2000).map(|step| 8 * step + 1);
        assert_rounded(excesses.filter_map(beside_a_midpoint::<T>));
    }
    check::<f64>();
    check::<f32>();
}

#[test]
fn roots_in_every_binade_are_rounded_correctly() {
    fn check<T: Real>() {
        let mut random = Random::new(3);
        let sizes =
            (T::LEAST_EXPONENT - 1..=T::MAX_EXPONENT + 1).map(T::power_of_two).flat_map(|x| {
                [x.stepped(-1), x, x.stepped(1), T::of(x.wide() * random.uniform(1.0, 2.0))]
            });
        assert_rounded(sizes.chain([T::of(f64::NAN)]).flat_map(|size| [size, -size]));
    }
    check::<f64>();
    check::<f32>();
}
