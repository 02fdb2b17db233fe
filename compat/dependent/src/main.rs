//! Prints how often each crate's results differ from halfulp's, and fails if any does.

use nalgebra::{ComplexField, Rotation2};
use num_traits::Float;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use rand_distr::{Distribution, LogNormal, OpenClosed01, StandardNormal, Weibull};
use std::process::ExitCode;

const COUNT: u32 = 20_000;

/// What a crate computes from a number between 0 and 10, and what halfulp does.
type Case = (&'static str, fn(f64) -> [f64; 2]);

const CASES: &[Case] = &[
    ("glam exp", |x| [glam::Vec3::splat(x as f32).exp().x, halfulp::expf(x as f32)].map(f64::from)),
    ("glam powf", |x| {
        [glam::Vec2::splat(x as f32).powf(1.7).y, halfulp::powf(x as f32, 1.7)].map(f64::from)
    }),
    ("nalgebra rotation", |x| [Rotation2::new(x)[(1, 0)], halfulp::sin(x)]),
    ("nalgebra ln", |x| [ComplexField::ln(x), halfulp::log(x)]),
    ("num-traits tanh", |x| [Float::tanh(x), halfulp::tanh(x)]),
    ("num-traits atan2", |x| [Float::atan2(x, 1.7), halfulp::atan2(x, 1.7)]),
    ("rand_distr log-normal", |x| {
        [sample(LogNormal::new(0.0, 1.0).unwrap(), x), halfulp::exp(sample(StandardNormal, x))]
    }),
    ("rand_distr Weibull", |x| {
        let exponential = -halfulp::log(sample(OpenClosed01, x));
        [sample(Weibull::new(1.0, 4.0).unwrap(), x), halfulp::pow(exponential, 0.25)]
    }),
    ("libm lgamma", |x| [libm::Libm::<f64>::lgamma(x), halfulp::lgamma(x)]),
];

fn sample(distribution: impl Distribution<f64>, seed: f64) -> f64 {
    distribution.sample(&mut Xoshiro256PlusPlus::seed_from_u64(seed.to_bits()))
}

fn main() -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for (name, both) in CASES {
        let results = (1..=COUNT).map(|step| both(f64::from(step) * 10.0 / f64::from(COUNT)));
        let differing = results.filter(|[theirs, ours]| theirs.to_bits() != ours.to_bits()).count();
        println!("{name}: {differing} of {COUNT} differ from halfulp's");
        if differing > 0 {
            code = ExitCode::FAILURE;
        }
    }
    code
}
