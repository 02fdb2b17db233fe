//! The distances between pairs of places on the Earth.
//!
//! `cargo run --release --example haversine`

mod support;

use halfulp::formula::{self, Real};
use support::{race_with_std, spread};

const LEN: usize = 65_536;
const DIAMETER_IN_KM: f64 = 12_742.0;

/// The angles are in radians.
fn distance<R: Real>([lat1, lon1, lat2, lon2]: [R; 4]) -> R {
    let (north, east) = ((0.5 * (lat2 - lat1)).sin(), (0.5 * (lon2 - lon1)).sin());
    let haversine = north * north + lat1.cos() * lat2.cos() * east * east;
    DIAMETER_IN_KM * haversine.min(1.0).sqrt().asin()
}

pub fn inputs() -> [Vec<f64>; 4] {
    [(-1.5, 1.4), (-3.0, 3.1), (-1.3, 1.5), (-3.1, 2.9)].map(|(low, high)| spread(low, high, LEN))
}

pub fn with_halfulp([lat1, lon1, lat2, lon2]: &[Vec<f64>; 4], distances: &mut [f64]) {
    formula::map!([lat1, lon1, lat2, lon2], distances, distance);
}

pub fn with_std(inputs: &[Vec<f64>; 4], distances: &mut [f64]) {
    for (index, distance) in distances.iter_mut().enumerate() {
        let [lat1, lon1, lat2, lon2] = inputs.each_ref().map(|column| column[index]);
        let (north, east) = ((0.5 * (lat2 - lat1)).sin(), (0.5 * (lon2 - lon1)).sin());
        let haversine = north * north + lat1.cos() * lat2.cos() * east * east;
        *distance = DIAMETER_IN_KM * haversine.min(1.0).sqrt().asin();
    }
}

fn main() {
    let inputs = inputs();
    let distances =
        race_with_std(LEN, 1, |out| with_halfulp(&inputs, out), |out| with_std(&inputs, out));
    for (index, &result) in distances.iter().enumerate() {
        assert_eq!(result, distance(inputs.each_ref().map(|column| column[index])));
    }
}
