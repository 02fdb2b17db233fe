//! Computes on arrays by value, and on the vectors of `wide`, with no `unsafe`.
//!
//! `cargo run --example packed --features wide`

use wide::f32x8;

fn main() {
    assert_eq!(halfulp::array::cbrt([1.0, 8.0, -27.0]), [1.0, 2.0, -3.0]);

    let sides = f32x8::from([1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]);
    let roots = halfulp::array::cbrt(sides * sides * sides);
    assert_eq!(roots, sides);
    println!("{roots}");
}
