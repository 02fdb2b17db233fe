//! Finds the volatility that explains each option's price, with a loop inside a formula.
//!
//! `cargo run --release --example implied_volatility`

mod support;

use halfulp::formula::{self, Real};
use std::f64::consts::FRAC_1_SQRT_2;
use support::{race_with_std, spread};

const LEN: usize = 65_536;
const RATE: f64 = 0.03;
const NEWTON_STEPS: usize = 6;
const FIRST_GUESS: f64 = 0.4;
/// The normal density at 0.
const PEAK: f64 = 0.3989422804014327;

fn normal_cdf<R: Real>(x: R) -> R {
    0.5 * (x * -FRAC_1_SQRT_2).erfc()
}

/// A call's price and its derivative, for the standard deviation of the logarithm at expiry.
fn price_and_slope<R: Real>(spot: R, discounted: R, moneyness: R, deviation: R) -> (R, R) {
    let d1 = moneyness / deviation + 0.5 * deviation;
    let price = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - deviation);
    (price, spot * PEAK * (-0.5 * d1 * d1).exp())
}

fn implied<R: Real>([spot, strike, years, quote]: [R; 4]) -> R {
    let discounted = strike * (-RATE * years).exp();
    let (moneyness, root) = ((spot / discounted).ln(), years.sqrt());
    let mut deviation = FIRST_GUESS * root;
    for _ in 0..NEWTON_STEPS {
        let (price, slope) = price_and_slope(spot, discounted, moneyness, deviation);
        deviation -= (price - quote) / slope;
    }
    deviation / root
}

fn volatilities() -> Vec<f64> {
    spread(0.2, 0.6, LEN)
}

pub fn inputs() -> [Vec<f64>; 4] {
    let [spot, strike, years] =
        [(90.0, 110.0), (85.0, 115.0), (0.5, 2.0)].map(|(low, high)| spread(low, high, LEN));
    let mut quotes = volatilities();
    formula::in_place(&mut quotes, [&spot, &strike, &years], |volatility, [s, k, t]| {
        let discounted = k * (-RATE * t).exp();
        price_and_slope(s, discounted, (s / discounted).ln(), volatility * t.sqrt()).0
    });
    [spot, strike, years, quotes]
}

pub fn with_halfulp([spot, strike, years, quotes]: &[Vec<f64>; 4], out: &mut [f64]) {
    formula::map!([spot, strike, years, quotes], out, implied);
}

pub fn with_std(inputs: &[Vec<f64>; 4], out: &mut [f64]) {
    let normal_cdf = |x: f64| 0.5 * libm::erfc(x * -FRAC_1_SQRT_2);
    for (index, volatility) in out.iter_mut().enumerate() {
        let [spot, strike, years, quote] = inputs.each_ref().map(|column| column[index]);
        let discounted = strike * (-RATE * years).exp();
        let (moneyness, root) = ((spot / discounted).ln(), years.sqrt());
        let mut deviation = FIRST_GUESS * root;
        for _ in 0..NEWTON_STEPS {
            let d1 = moneyness / deviation + 0.5 * deviation;
            let price = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - deviation);
            deviation -= (price - quote) / (spot * PEAK * (-0.5 * d1 * d1).exp());
        }
        *volatility = deviation / root;
    }
}

fn main() {
    let inputs = inputs();
    let found =
        race_with_std(LEN, 1, |out| with_halfulp(&inputs, out), |out| with_std(&inputs, out));
    for (index, (&found, volatility)) in found.iter().zip(volatilities()).enumerate() {
        assert_eq!(found, implied(inputs.each_ref().map(|column| column[index])));
        assert!((found - volatility).abs() < 1e-9, "found {found} for {volatility}");
    }
}
