//! Writes results into memory that was never filled.
//!
//! `cargo run --example uninit`

use std::mem::MaybeUninit;

fn main() {
    let volumes = [1.0, 8.0, 27.0, 1000.0];

    let mut on_the_stack = [MaybeUninit::uninit(); 4];
    let sides: &mut [f64] = halfulp::uninit::cbrt(&volumes, &mut on_the_stack);
    assert_eq!(sides, [1.0, 2.0, 3.0, 10.0]);

    let with_margins: Vec<f64> = halfulp::vec::fma(&*sides, 1.25, 0.5);
    assert_eq!(with_margins, [1.75, 3.0, 4.25, 13.0]);
    println!("sides {sides:?}, with margins {with_margins:?}");
}
