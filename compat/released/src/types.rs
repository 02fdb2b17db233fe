//! The public types, and the standard traits that they had.

use halfulp::formula::{Block, Fast, Mask, Rounded};
use halfulp::{Backend, FloatExt, Methods, fast, fast::FastExt};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

fn plain<T: Copy + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}

fn plain_types() {
    let _ = (plain::<Backend>, plain::<Methods<f32>>, plain::<fast::Methods<f64>>);
    let _ = (plain::<Rounded>, plain::<Fast>, plain::<Mask<f64>>);
}

fn plain_blocks() {
    let _ = (plain::<Block<f64>>, plain::<Block<f32, Fast>>, plain::<Mask<Block<f64>>>);
}

fn methods(x: f32) -> (Methods<f32>, fast::Methods<f32>) {
    (x.cr(), x.fast())
}

fn tiers_have_no_values(tier: Result<Rounded, Fast>) -> ! {
    match tier {}
}

fn backend() -> impl Display + Eq + Hash {
    let _: &'static [Backend] = Backend::available();
    match Backend::active() {
        Backend::Portable => Backend::Portable,
        other => other,
    }
}

// A cast shows the order of the variants.
const _: () = {
    use Backend::*;

    let released = [Portable, Sse2, Simd128, Avx2, Avx512, Neon, Sve];
    let mut index = 0;
    while index < released.len() {
        assert!(released[index] as usize == index);
        index += 1;
    }
};
