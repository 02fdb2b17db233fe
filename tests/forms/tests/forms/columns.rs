//! What only the formula macros take: 16-bit columns, and several results of one pass.

use crate::formulas::on_threads;
use crate::panic_message;
use half::{bf16, f16};
use halfulp::formula::{self, Reduction};
use halfulp::internals::with_backend;
use halfulp::{Backend, fast};

fn on_each_backend(check: impl Fn()) {
    Backend::available().iter().for_each(|&backend| with_backend(backend, &check));
}

#[test]
fn every_16_bit_float_is_loaded_exactly() {
    let halves = Vec::from_iter((0..=u16::MAX).map(f16::from_bits));
    let brains = Vec::from_iter((0..=u16::MAX).map(bf16::from_bits));
    let same = |a: f64, b: f64| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan();
    on_each_backend(|| {
        let (mut singles, mut doubles) = (vec![[0.0_f32; 2]; 65_536], vec![[0.0_f64; 2]; 65_536]);
        formula::map_many!([&halves, &brains], [&mut singles], |[h, b]| [h, b]);
        formula::map_many!([&halves, &brains], [&mut doubles], |[h, b]| [h, b]);
        for index in 0..65_536 {
            let exact = [halves[index].to_f64(), brains[index].to_f64()];
            let results = [singles[index].map(f64::from), doubles[index]];
            assert!(results.iter().all(|pair| same(pair[0], exact[0]) && same(pair[1], exact[1])));
        }
    });
}

/// Just below, on and just above the midpoint after each finite number, with the bits that each
/// rounds to. Rounding through a wider type first would put the outer two on the midpoint.
fn around_midpoints(infinity: u16, value: impl Fn(u16) -> f64) -> (Vec<f64>, Vec<u16>) {
    let around = |bits: u16| {
        let next =
            if bits + 1 < infinity { value(bits + 1) } else { 2.0 * value(bits) - value(bits - 1) };
        let midpoint = (value(bits) + next) / 2.0;
        let above = (-midpoint.next_up(), 0x8000 | (bits + 1));
        [(midpoint.next_down(), bits), (midpoint, bits + bits % 2), above]
    };
    (0..infinity).flat_map(around).unzip()
}

#[test]
fn a_16_bit_output_is_rounded_once() {
    let (for_halves, half_bits) = around_midpoints(0x7c00, |bits| f16::from_bits(bits).into());
    let (for_brains, brain_bits) = around_midpoints(0x7f80, |bits| bf16::from_bits(bits).into());
    on_each_backend(|| {
        let mut halves = vec![f16::ZERO; half_bits.len()];
        formula::map!([&for_halves], &mut halves, |[x]| x);
        assert!(halves.iter().map(|x| x.to_bits()).eq(half_bits.iter().copied()));

        let mut pairs = vec![[bf16::ZERO; 2]; brain_bits.len()];
        formula::map_many!([&for_brains], [&mut pairs], |[x]| [x, x]);
        assert!(
            pairs.iter().zip(&brain_bits).all(|(pair, &bits)| pair.map(bf16::to_bits) == [bits; 2])
        );

        // Without a wider column, the formula is in `f32`.
        let mut thirds = halves.clone();
        formula::in_place!(&mut thirds, [], |x, []| x / 3.0);
        let third = |x: &f16| f16::from_f32(x.to_f32() / 3.0).to_bits();
        assert!(thirds.iter().map(|x| x.to_bits()).eq(halves.iter().map(third)));
    });
}

#[test]
fn several_sums_have_the_bits_of_each_alone_on_any_threads() {
    let xs = Vec::from_iter((0..70_001).map(|index| f64::from(index % 977) / 7.0 - 60.0));
    let expected = [formula::sum([&xs], |[x]| x / 3.0), formula::sum([&xs], |[x]| x * x)];
    assert_eq!(formula::sum_many([&xs], |[x]| [x / 3.0, x * x]), expected);
    assert_eq!(fast::formula::sum_many!([&xs], |[x]| [x / 3.0, x * x]), expected);
    for threads in [1, 3] {
        on_threads(threads, || {
            assert_eq!(formula::parallel::sum_many!([&xs], |[x]| [x / 3.0, x * x]), expected);
            assert_eq!(formula::parallel::min!([&xs], |[x]| x), -60.0);
        });
    }
}

#[test]
fn extremes_skip_nan_and_order_the_zeros() {
    let both = |xs: &[f32]| {
        let extremes = formula::reduce([xs], [Reduction::Min, Reduction::Max], |[x]| [x, x]);
        let each = [formula::min!([xs], |[x]| x), formula::max([xs], |[x]| x)];
        assert_eq!(extremes.map(f32::to_bits), each.map(f32::to_bits));
        extremes.map(f32::to_bits)
    };
    on_each_backend(|| {
        for len in [0, 1, 40, 2000] {
            let mut xs = vec![f32::NAN; len];
            assert_eq!(both(&xs), [f32::INFINITY, f32::NEG_INFINITY].map(f32::to_bits));
            for zeros in [[0.0, -0.0], [-0.0, 0.0]] {
                xs.insert(len / 2, zeros[0]);
                xs.push(zeros[1]);
                assert_eq!(both(&xs), [-0.0, 0.0].map(f32::to_bits));
            }
        }
    });
}

#[test]
fn columns_of_unequal_length_are_named_with_nothing_written() {
    let (pixels, levels, mut out) = ([[1.0_f32; 3]; 500], [1_u8; 499], [f16::ZERO; 500]);
    let message =
        panic_message(|| formula::map!([&pixels, &levels], &mut out, |[r, g, b, a]| r + g + b + a));
    assert!(message.contains("500") && message.contains("499"), "{message}");
    assert_eq!(out, [f16::ZERO; 500]);
}
