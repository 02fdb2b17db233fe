//! The formula macros, compiled as a dependent compiles them, give the bits of the scalars.

use crate::arena::Arena;
use crate::harness::Check;
use halfulp::fast;
use halfulp::formula::{self, Real, Reduction};
use halfulp_catalog::{Random, special_values};

/// Around a tile and a piece of each width, and enough for the loop's longest run.
const LENGTHS: [usize; 14] = [0, 1, 63, 64, 65, 127, 128, 129, 383, 385, 769, 1537, 2500, 8000];

pub fn checks() -> Vec<Check> {
    [
        Check::on_each_backend("formulas::doubles_match_the_scalars", doubles),
        Check::on_each_backend("formulas::singles_match_the_scalars", singles),
        Check::on_each_backend("formulas::columns_are_converted_and_interleaved", columns),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// One in `rarity` is a special value, which a main path leaves undone.
fn column<T: halfulp_catalog::Real>(len: usize, rarity: i32, seed: u64) -> Vec<T> {
    let (mut random, specials) = (Random::new(seed + len as u64), special_values::<T>());
    let mut element = || match random.between(1, rarity) {
        1 => random.pick(&specials),
        _ => T::of(random.uniform(0.01, 4.0)),
    };
    (0..len).map(|_| element()).collect()
}

/// No special values, a few, and so many that the loop hands them on whole.
fn shapes() -> impl Iterator<Item = (usize, i32)> {
    LENGTHS.into_iter().flat_map(|len| [1 << 30, 90, 3].map(|rarity| (len, rarity)))
}

/// Runs `work` in the mode that is least like the default, where the target has modes.
fn in_worst_mode(mut work: impl FnMut()) {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    crate::modes::Mode::WORST.run(&mut work);
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    work();
}

fn assert_same<T: halfulp_catalog::Real>(results: &[T], expected: impl Fn(usize) -> T) {
    for (index, &result) in results.iter().enumerate() {
        let (right, len) = (expected(index), results.len());
        assert!(result.same(right), "{result:?} is not {right:?}, at {index} of {len}");
    }
}

/// An undone lane must be noticed through a comparison, and on either side of a `select`.
fn branching<R: Real>(x: R, y: R) -> [R; 2] {
    let (sin, cos) = (x * y).sin_cos();
    [x.ln().gt(0.25).select(1.0, y / 3.0), y.lt(2.0).select(sin, cos + x.powf(y))]
}

#[inline(never)]
fn kept_apart<R: Real<f32>>(x: R, y: R) -> R {
    (-x).exp() * y.powf(2.4) + y.powi(3)
}

fn doubles() {
    let mut arena = Arena::new();
    for (len, rarity) in shapes() {
        let (x, y) = (column::<f64>(len, rarity, 1), column(len, rarity, 2));
        // The output ends at a page that faults.
        let all = arena.elements::<f64>();
        let start = all.len() - len;
        let (first, mut second) = (&mut all[start..], vec![0.0; len]);
        let (mut over_x, mut over_y, mut totals) = (x.clone(), y.clone(), [0.0; 3]);
        in_worst_mode(|| {
            formula::map_many!([&x, &y], [first, &mut second], |[x, y]| branching(x, y));
            formula::in_place_many!([&mut over_x, &mut over_y], [], |[x, y], []| branching(x, y));
            let reductions = [Reduction::Sum, Reduction::Max, Reduction::Min];
            totals = formula::reduce!([&x, &y], reductions, |[x, y]| {
                let product = x.atan() * y;
                [product.is_finite().select(product.clamp(-9.0, 9.0), 0.0), product, product]
            });
        });
        for (which, results) in [(0, &*first), (1, &second), (0, &over_x), (1, &over_y)] {
            assert_same(results, |index| branching(x[index], y[index])[which]);
        }

        let products = Vec::from_iter(x.iter().zip(&y).map(|(&x, y)| halfulp::atan(x) * y));
        let finite = |&x: &f64| if x.is_finite() { x.clamp(-9.0, 9.0) } else { 0.0 };
        let expected = [
            formula::sum([&Vec::from_iter(products.iter().map(finite))], |[x]| x),
            products.iter().copied().fold(f64::NEG_INFINITY, halfulp::fmaximum_num),
            products.iter().copied().fold(f64::INFINITY, halfulp::fminimum_num),
        ];
        assert_same(&totals, |which| expected[which]);
    }
}

fn singles() {
    for (len, rarity) in shapes() {
        let (x, y) = (column::<f32>(len, rarity, 3), column(len, rarity, 4));
        let (mut out, mut over_x) = (vec![0.0; len], x.clone());
        in_worst_mode(|| {
            formula::map!([&x, &y], &mut out, |[x, y]| kept_apart(x, y));
            fast::formula::in_place!(&mut over_x, [&y], |x, [y]| x.tanh() * y.ln() + 0.1);
        });
        assert_same(&out, |index| kept_apart(x[index], y[index]));
        assert_same(&over_x, |index| fast::tanhf(x[index]) * fast::logf(y[index]) + 0.1);
    }
}

fn columns() {
    for (len, rarity) in shapes() {
        let values = column::<f32>(3 * len, rarity, 5);
        let pixels = values.as_chunks::<3>().0;
        let levels = Vec::from_iter((0..len).map(|index| [index as u8, !index as u8]));
        let depths = Vec::from_iter((0..len).map(|index| (index * 257) as i16));
        let (mut out, mut swapped) = (vec![[0.0; 2]; len], pixels.to_vec());
        formula::map_many!([pixels, &levels, &depths], [&mut out], |[r, g, b, u, v, depth]| {
            [r.cbrt() + g * u, b * v - depth]
        });
        formula::in_place_many!([&mut swapped], [], |[r, g, b], []| [b, r.cbrt(), g]);
        assert_same(out.as_flattened(), |index| {
            let ([r, g, b], [u, v]) = (pixels[index / 2], levels[index / 2].map(f32::from));
            [halfulp::cbrtf(r) + g * u, b * v - f32::from(depths[index / 2])][index % 2]
        });
        assert_same(swapped.as_flattened(), |index| {
            let [r, g, b] = pixels[index / 3];
            [b, halfulp::cbrtf(r), g][index % 3]
        });

        // An `f32` could not hold these.
        let counts = Vec::from_iter((0..len as u32).map(|index| u32::MAX - index));
        let total = formula::sum!([&counts], |[count]| count);
        assert_eq!(total, counts.iter().map(|&count| u64::from(count)).sum::<u64>() as f64);
    }
}
