//! Turns an image's linear light into perceived lightness, with `ndarray`.
//!
//! `cargo run --example image --features ndarray`

use ndarray::{Array3, array, s};

fn main() {
    let mut image =
        Array3::from_shape_fn((2, 4, 3), |(y, x, channel)| (1 + y * x + channel) as f32 / 8.0);

    // One channel is a strided view.
    let lightness = halfulp::ndarray::cbrt(&image.slice(s![.., .., 1]));
    assert_eq!(lightness, image.slice(s![.., .., 1]).mapv(halfulp::cbrtf));
    println!("{lightness:.3}");

    // A gain for each channel is broadcast over the pixels.
    halfulp::ndarray::in_place::fma(&mut image, &array![2.0, 1.0, 0.5], 0.125);
    assert_eq!(image.slice(s![0, 0, ..]), array![0.375, 0.375, 0.3125]);
}
