//! Runs functions on slices of `f16` and `bf16`, and times them beside `f32`.
//!
//! `cargo run --release --example half --features half`

mod support;

use half::{bf16, f16};
use halfulp::slice;
use support::{race, spread};

const LEN: usize = 65_536;

/// Takes the function, and each of its operands.
macro_rules! compare {
    ($function:ident($($operand:ident),*)) => {{
        let (mut singles, mut halves, mut brains) =
            (vec![0.0; LEN], vec![f16::ZERO; LEN], vec![bf16::ZERO; LEN]);
        let [single, half, brain] = race(LEN, [
            &mut || slice::$function($(&$operand.0,)* &mut singles),
            &mut || slice::$function($(&$operand.1,)* &mut halves),
            &mut || slice::$function($(&$operand.2,)* &mut brains),
        ]);
        // The `f32` operands are those of `f16`, whose results are the nearest ones.
        for (&single, half) in singles.iter().zip(halves) {
            let distance = |bits| (f16::from_bits(bits).to_f32() - single).abs();
            let bits = half.to_bits();
            assert!(distance(bits) <= distance(bits + 1).min(distance(bits.wrapping_sub(1))));
        }
        let (name, half, brain) = (stringify!($function), single / half, single / brain);
        println!("{name:6} f32 takes {single:.2} ns. Of its speed, f16 has {half:.2} and bf16 {brain:.2}.");
    }};
}

/// The same numbers in each format.
fn operand(low: f64, high: f64) -> (Vec<f32>, Vec<f16>, Vec<bf16>) {
    let values = spread(low, high, LEN);
    let halves: Vec<_> = values.iter().copied().map(f16::from_f64).collect();
    let singles = halves.iter().map(|half| half.to_f32()).collect();
    (singles, halves, values.into_iter().map(bf16::from_f64).collect())
}

fn main() {
    let (x, y, z) = (operand(0.1, 8.0), operand(-4.0, 4.0), operand(-1.0, 1.0));
    println!("on {}", halfulp::Backend::active());
    compare!(exp(y));
    compare!(log(x));
    compare!(sin(y));
    compare!(tanh(y));
    compare!(erf(y));
    compare!(sqrt(x));
    compare!(pow(x, y));
    compare!(atan2(y, z));
    compare!(hypot(y, z));
    compare!(fma(x, y, z));
}
