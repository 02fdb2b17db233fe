//! Shares a large slice among rayon's threads. The bits do not depend on how many there are.
//!
//! `cargo run --release --example threads --features rayon`

mod support;

use support::{race, spread};

const LEN: usize = 10_000_000;

fn main() {
    let xs = spread(-1000.0, 1000.0, LEN);
    let (mut alone, mut shared) = (vec![0.0; LEN], vec![0.0; LEN]);
    let mut on_one = || halfulp::slice::cbrt(&xs, &mut alone);
    let mut on_all = || halfulp::parallel::cbrt(&xs, &mut shared);
    let [one, all] = race(LEN, [&mut on_one, &mut on_all]);
    assert!(alone == shared);
    println!(
        "ns per element: {one:.2} on one thread, {all:.2} on {}",
        rayon::current_num_threads()
    );
}
