//! Every function that has a kernel, on the arguments of `data/vectors.txt` and on random ones.

use halfulp_kernels::code;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The arguments of a call, which are exact in its own type. Those that it lacks are ignored.
type Arguments = [f64; 3];

/// halfulp's function, and then each way into the stand-in. They give their results as text, which
/// tells all numbers apart and no NaN from another.
pub type Ways = &'static [fn(Arguments) -> String];

macro_rules! ways {
    ($T:ty, $x:pat, $arguments:tt, $($function:path),*) => {
        &[$(|arguments| {
            let $x = arguments.map(|argument| argument as $T);
            format!("{:?}", $function $arguments)
        }),*]
    };
}

macro_rules! functions {
    ($($T:ty, $x:pat, $arguments:tt: $($name:ident)* / $($derived:ident)*;)* => $($more:tt)*) => {
        &[
            $(
                $((stringify!($name), ways!($T, $x, $arguments, halfulp::$name, libm::$name, code::$name::unfused)),)*
                $((stringify!($derived), ways!($T, $x, $arguments, halfulp::$derived, libm::$derived)),)*
            )*
            $($more)*
        ]
    };
}

pub const FUNCTIONS: &[(&str, Ways)] = functions! {
    f64, [x, ..], (x):
        acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp10 exp2 expm1 j0 j1 lgamma log
        log10 log1p log2 sin sincos sinh tan tanh tgamma y0 y1 / lgamma_r sqrt;
    f32, [x, ..], (x):
        acosf acoshf asinf asinhf atanf atanhf cbrtf cosf coshf erff erfcf expf exp10f exp2f expm1f
        j0f j1f lgammaf logf log10f log1pf log2f sinf sincosf sinhf tanf tanhf tgammaf y0f y1f
        / lgammaf_r;
    f64, [x, y, _], (x, y): atan2 hypot pow /;
    f32, [x, y, _], (x, y): atan2f hypotf powf /;
    f64, [x, y, z], (x, y, z): fma /;
    f32, [x, y, z], (x, y, z): fmaf /;
    f64, [n, x, _], (n as i32 % 8, x): / jn yn;
    f32, [n, x, _], (n as i32 % 8, x): / jnf ynf;
    => ("sqrtf", ways!(f32, [x, ..], (x), halfulp::sqrtf, libm::sqrtf, code::sqrtf_by_series))
};

/// The first three numbers of each of the function's lines.
fn stored(name: &str) -> impl Iterator<Item = Arguments> {
    let vectors = include_str!("../../../data/vectors.txt");
    let section = match name {
        "jn" | "jnf" | "yn" | "ynf" | "lgamma_r" | "lgammaf_r" => "",
        _ => vectors.split_once(&format!("[{name}]\n")).expect("the others have vectors").1,
    };
    let number = |word: &str| {
        let bits = u64::from_str_radix(word, 16).expect("a vector is in hexadecimal");
        if word.len() == 8 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
    };
    section.lines().take_while(|line| !line.is_empty()).map(move |line| {
        let mut words = line.split(' ');
        std::array::from_fn(|_| words.next().map_or(0.0, number))
    })
}

/// Any `f32`, a number from 2^-12 to 2^12 in size, such a number with few bits, or a special value.
fn random(seed: impl Hash) -> f64 {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    let bits = hasher.finish();
    let moderate = bits & !(0x7ff << 52) | (1011 + (bits >> 52) % 24) << 52;
    match bits % 16 {
        0 => [0.0, 1.0, 2.0, f64::INFINITY, f64::NAN][(bits >> 8) as usize % 5]
            .copysign(moderate as i64 as f64),
        1..4 => f32::from_bits((bits >> 32) as u32).into(),
        4..8 => f64::from_bits(moderate & !0 << (40 + (bits >> 8) % 13)),
        _ => f64::from_bits(moderate),
    }
}

pub fn compare(name: &str, ways: Ways, count: u64) {
    let random = (0..count).map(|index| std::array::from_fn(|which| random((index, which))));
    for arguments in stored(name).chain(random) {
        let expected = ways[0](arguments);
        for (number, way) in ways.iter().enumerate().skip(1) {
            assert_eq!(way(arguments), expected, "{name} of {arguments:?}, by way {number}");
        }
    }
}
