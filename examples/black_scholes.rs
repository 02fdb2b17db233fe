//! Prices call options. One function serves for a whole slice and for a single option.
//!
//! `cargo run --release --example black_scholes`

mod support;

use halfulp::formula::{self, Real};
use std::f64::consts::FRAC_1_SQRT_2;
use support::{race_with_std, spread};

const LEN: usize = 65_536;
const RATE: f64 = 0.03;

fn normal_cdf<R: Real>(x: R) -> R {
    0.5 * (x * -FRAC_1_SQRT_2).erfc()
}

fn price<R: Real>([spot, strike, years, volatility]: [R; 4]) -> R {
    let deviation = volatility * years.sqrt();
    let d1 = ((spot / strike).ln() + (RATE + 0.5 * volatility * volatility) * years) / deviation;
    spot * normal_cdf(d1) - strike * (-RATE * years).exp() * normal_cdf(d1 - deviation)
}

pub fn inputs() -> [Vec<f64>; 4] {
    [(80.0, 120.0), (70.0, 130.0), (0.1, 2.0), (0.1, 0.6)].map(|(low, high)| spread(low, high, LEN))
}

pub fn with_halfulp([spot, strike, years, volatility]: &[Vec<f64>; 4], prices: &mut [f64]) {
    formula::map!([spot, strike, years, volatility], prices, price);
}

pub fn with_std(inputs: &[Vec<f64>; 4], prices: &mut [f64]) {
    let normal_cdf = |x: f64| 0.5 * libm::erfc(x * -FRAC_1_SQRT_2);
    for (index, price) in prices.iter_mut().enumerate() {
        let [spot, strike, years, volatility] = inputs.each_ref().map(|column| column[index]);
        let deviation = volatility * years.sqrt();
        let d1 =
            ((spot / strike).ln() + (RATE + 0.5 * volatility * volatility) * years) / deviation;
        *price =
            spot * normal_cdf(d1) - strike * (-RATE * years).exp() * normal_cdf(d1 - deviation);
    }
}

fn main() {
    let inputs = inputs();
    let prices =
        race_with_std(LEN, 1, |out| with_halfulp(&inputs, out), |out| with_std(&inputs, out));
    for (index, &result) in prices.iter().enumerate() {
        assert_eq!(result, price(inputs.each_ref().map(|column| column[index])));
    }
}
