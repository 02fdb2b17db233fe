//! All 2^32 arguments of the `f32` functions that have a short way or a compact accurate path.

use halfulp_kernels::code;

const BLOCK: usize = 1 << 10;

type Block = [f32; BLOCK];

/// The stand-in's function without FMA, and halfulp's. Each fills one or two blocks of results.
pub type Pair = [fn(&Block, &mut [Block; 2]); 2];

macro_rules! pairs {
    ($($namef:ident $name:ident),*; $($more:tt)*) => {
        &[
            $((stringify!($namef), [
                |xs, [out, _]| each(xs, out, code::$namef::unfused),
                |xs, [out, _]| halfulp::slice::$name(xs, out),
            ]),)*
            $($more)*
        ]
    };
}

pub const FUNCTIONS: &[(&str, Pair)] = pairs! {
    acosf acos, acoshf acosh, asinf asin, asinhf asinh, atanf atan, atanhf atanh, cbrtf cbrt, cosf cos,
    coshf cosh, erff erf, erfcf erfc, expf exp, exp10f exp10, exp2f exp2, expm1f expm1, logf log,
    log10f log10, log1pf log1p, log2f log2, sinf sin, sinhf sinh, tanf tan, tanhf tanh;
    ("sqrtf", [
        |xs, [out, _]| each(xs, out, code::sqrtf_by_series),
        |xs, [out, _]| halfulp::slice::sqrt(xs, out),
    ]),
    ("sincosf", [
        |xs, [sines, cosines]| {
            for index in 0..BLOCK {
                (sines[index], cosines[index]) = code::sincosf::unfused(xs[index]);
            }
        },
        |xs, [sines, cosines]| halfulp::slice::sincos(xs, sines, cosines),
    ]),
};

fn each(xs: &Block, out: &mut Block, function: impl Fn(f32) -> f32) {
    xs.iter().zip(out).for_each(|(&x, result)| *result = function(x));
}

pub fn compare(name: &str, [ours, theirs]: &Pair) {
    let (mut results, mut expected) = ([[0.0; BLOCK]; 2], [[0.0; BLOCK]; 2]);
    let same = |(a, b): (&f32, &f32)| (a.to_bits() == b.to_bits()) | (a.is_nan() & b.is_nan());
    for first in (0..=u32::MAX).step_by(BLOCK) {
        let xs = std::array::from_fn(|index| f32::from_bits(first + index as u32));
        ours(&xs, &mut results);
        theirs(&xs, &mut expected);
        let both = || results.as_flattened().iter().zip(expected.as_flattened());
        // A count has no early exit, so the compiler vectorizes it.
        if both().map(|pair| u32::from(!same(pair))).sum::<u32>() > 0 {
            let (index, (result, expected)) =
                both().enumerate().find(|(_, pair)| !same(*pair)).unwrap();
            panic!("{name}({:e}) gives {result:e}, not {expected:e}", xs[index % BLOCK]);
        }
    }
    println!("{name}: all 2^32 results are halfulp's");
}
