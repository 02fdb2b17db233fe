//! Prices call options in one SIMD loop, and again in separate passes over slices.
//!
//! `cargo run --release --example black_scholes`

mod support;

use halfulp::Backend;
use support::{race, spread};

const LEN: usize = 1 << 21;
const RATE: f32 = 0.03;
const VOLATILITY: f32 = 0.25;
const DRIFT: f32 = RATE + VOLATILITY * VOLATILITY / 2.0;
/// The normal distribution is erfc(−d/√2)/2.
const TO_ERFC: f32 = -std::f32::consts::FRAC_1_SQRT_2;

struct Options {
    spot: Vec<f32>,
    strike: Vec<f32>,
    years: Vec<f32>,
}

fn in_passes(options: &Options, [d1, d2, discount]: &mut [Vec<f32>; 3], prices: &mut [f32]) {
    use halfulp::in_place;
    let len = prices.len();
    let (spot, strike, years) =
        (&options.spot[..len], &options.strike[..len], &options.years[..len]);
    let (d1, d2, discount) = (&mut d1[..len], &mut d2[..len], &mut discount[..len]);

    (0..len).for_each(|i| d1[i] = spot[i] / strike[i]);
    in_place::log(d1);
    for i in 0..len {
        let deviation = VOLATILITY * years[i].sqrt();
        let d = (d1[i] + DRIFT * years[i]) / deviation;
        (d1[i], d2[i], discount[i]) = (TO_ERFC * d, TO_ERFC * (d - deviation), -RATE * years[i]);
    }
    in_place::erfc(d1);
    in_place::erfc(d2);
    in_place::exp(discount);
    (0..len).for_each(|i| prices[i] = 0.5 * (spot[i] * d1[i] - strike[i] * discount[i] * d2[i]));
}

/// The fused loop, in the intrinsics of one register width.
macro_rules! fused {
    ($name:ident, $features:literal, $lanes:literal, $($intrinsic:ident as $alias:ident),*) => {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = $features)]
        fn $name(options: &Options, prices: &mut [f32]) {
            use halfulp::register::{erfc, exp, log};
            use std::arch::x86_64::{$($intrinsic as $alias),*};

            for (index, prices) in prices.as_chunks_mut::<$lanes>().0.iter_mut().enumerate() {
                // SAFETY: each load and the store take a slice as long as a register, and this
                // function has the register's features.
                unsafe {
                    let [spot, strike, years] = [&options.spot, &options.strike, &options.years]
                        .map(|column| column[$lanes * index..][..$lanes].as_ptr());
                    let (spot, strike, years) = (load(spot), load(strike), load(years));
                    let deviation = mul(splat(VOLATILITY), sqrt(years));
                    let d = div(add(log(div(spot, strike)), mul(splat(DRIFT), years)), deviation);
                    let discounted = mul(strike, exp(mul(splat(-RATE), years)));
                    let gain = mul(spot, erfc(mul(splat(TO_ERFC), d)));
                    let cost = mul(discounted, erfc(mul(splat(TO_ERFC), sub(d, deviation))));
                    store(prices.as_mut_ptr(), mul(splat(0.5), sub(gain, cost)));
                }
            }
        }
    };
}

fused! {
    fused_avx2, "avx2,fma", 8,
    _mm256_loadu_ps as load, _mm256_storeu_ps as store, _mm256_set1_ps as splat, _mm256_add_ps as add,
    _mm256_sub_ps as sub, _mm256_mul_ps as mul, _mm256_div_ps as div, _mm256_sqrt_ps as sqrt
}

fused! {
    fused_avx512, "avx512f,avx512dq,avx512vl", 16,
    _mm512_loadu_ps as load, _mm512_storeu_ps as store, _mm512_set1_ps as splat, _mm512_add_ps as add,
    _mm512_sub_ps as sub, _mm512_mul_ps as mul, _mm512_div_ps as div, _mm512_sqrt_ps as sqrt
}

fn fused_for(backend: Backend) -> Option<unsafe fn(&Options, &mut [f32])> {
    match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 => Some(fused_avx2),
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512 => Some(fused_avx512),
        _ => None,
    }
}

fn main() {
    let backend = Backend::active();
    let Some(fused) = fused_for(backend) else {
        return println!("Skipped: this example has loops for avx2 and avx512, not for {backend}.");
    };
    let column = |low, high| spread(low, high, LEN).into_iter().map(|x| x as f32).collect();
    let options = Options {
        spot: column(80.0, 120.0),
        strike: column(70.0, 130.0),
        years: column(0.25, 3.0),
    };
    let mut scratch = [(); 3].map(|()| vec![0.0; LEN]);
    let (mut prices, mut fused_prices) = (vec![0.0; LEN], vec![0.0; LEN]);

    let mut passes = || in_passes(&options, &mut scratch, &mut prices);
    // SAFETY: the CPU has the active backend's features.
    let mut one_loop = || unsafe { fused(&options, &mut fused_prices) };
    let [passes, one_loop] = race(LEN, [&mut passes, &mut one_loop]);
    assert!(prices == fused_prices);
    println!("ns per option on {backend}: {passes:.2} in passes, {one_loop:.2} in one loop");
}
