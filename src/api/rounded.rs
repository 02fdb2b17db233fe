//! The correctly rounded tier, which is the crate's root.

for_each_record!(scalar_form rounded);

methods! {
    rounded,
    /// Every function as a method with std's name, for `f32`, `f64` and code generic over both.
    ///
    /// The methods sit behind [`cr`](Self::cr), for "correctly rounded", so std's own do not hide
    /// them.
    ///
    /// ```
    /// use halfulp::FloatExt;
    ///
    /// fn side<T: FloatExt>(volume: T) -> T {
    ///     volume.cr().cbrt()
    /// }
    ///
    /// assert_eq!(side(27.0_f32), 3.0);
    /// assert_eq!(2.0_f64.cr().mul_add(3.0, 1.0), 7.0);
    /// ```
    trait FloatExt { fn cr }
}

/// Every function on slices of `f32` or `f64`: inputs first, output last.
///
/// An input is a slice, a `&Vec`, an `&array` or one value for all elements. With the `half` feature,
/// this form and those built on it take that crate's `f16` and `bf16` too.
///
/// ```
/// let (a, c) = (vec![1.0_f32, 2.0, 3.0], [0.5; 3]);
/// let mut out = [0.0; 3];
/// halfulp::slice::fma(&a, 2.0, &c, &mut out);
/// assert_eq!(out, [2.5, 4.5, 6.5]);
/// ```
pub mod slice {
    for_each_record!(in_form slice_form rounded slices);
    softmax_forms!(rounded, ThisThread);
}

/// Every function on slices of `f32` or `f64`, overwriting the first operand. The modules inside
/// overwrite a later one.
///
/// ```
/// let mut xs = vec![8.0, 27.0];
/// halfulp::in_place::cbrt(&mut xs);
/// assert_eq!(xs, [2.0, 3.0]);
/// halfulp::in_place::second::pow(10.0, &mut xs);
/// assert_eq!(xs, [100.0, 1000.0]);
/// ```
pub mod in_place {
    in_place_module!(in_place_form rounded slices);
    softmax_forms!(rounded, ThisThread, in place);
}

/// Whole formulas on slices, at vector speed.
///
/// The closure is given a [`Block`](formula::Block) of elements of each input, and treats it as one
/// number. Each result has the bits of the same formula on scalars, with this crate's functions:
/// nothing is fused or reordered. Nothing is allocated.
///
/// ```
/// use halfulp::formula;
///
/// let (spot, strike) = (vec![100.0_f64, 120.0], vec![100.0, 90.0]);
/// let mut out = vec![0.0; 2];
/// formula::map!([&spot, &strike], &mut out, |[s, k]| (s / k).ln() * 0.5 + 1.0);
/// assert_eq!(out[1], halfulp::log(120.0 / 90.0) * 0.5 + 1.0);
///
/// formula::in_place!(&mut out, [&spot], |x, [s]| s.gt(110.0).select(0.0, x));
/// assert_eq!(formula::sum!([&out], |[x]| 2.0 * x), 2.0);
/// ```
///
/// # Macros
///
/// Each function has a macro of the same name, which is faster. It pastes the closure once for
/// each backend, and each copy gets its own type of block. So the closure cannot name that type or
/// capture a block, and its helpers must be generic over [`Real`](formula::Real).
///
/// Each column in a macro's list may have its own type:
///
/// | Elements | As an input | As an output |
/// |---|---|---|
/// | `f32` or `f64`, which is then the formula's type | Yes | Yes |
/// | `f16`, `bf16`, with the `half` feature | Converted exactly | Rounded once |
/// | `i8`, `u8`, `i16`, `u16` | Converted exactly | No |
/// | `i32`, `u32`, which make the formula's type `f64` | Converted exactly | No |
/// | An array of one of those, such as `[f32; 3]` | A block for each value | Likewise |
///
/// If no column sets the type, [`map!`](formula::map!) and the others that write compute in `f32`,
/// and a reduction computes in the type of its result.
///
/// ```
/// let pixels: [[u8; 3]; 2] = [[255, 255, 255], [0, 0, 0]];
/// let mut grey = [0.0_f32; 2];
/// halfulp::formula::map!([&pixels], &mut grey, |[r, g, b]| ((r + g + b) / 765.0).powf(2.2));
/// assert_eq!(grey, [1.0, 0.0]);
/// ```
pub mod formula {
    pub use crate::api::formula::block::{Block, Fast, Rounded};
    pub use crate::api::formula::mask::{Mask, select};
    pub use crate::api::formula::real::{Number, Real};
    pub use crate::reductions::Reduction;

    formula_forms! { Rounded, ThisThread; $
        __map __map_many __in_place __in_place_many __sum __sum_many __max __min __reduce
    }

    /// What the macros expand to.
    #[doc(hidden)]
    pub mod __private {
        pub use crate::api::formula::run::*;
        pub use crate::arrays::columns::{List, inputs, outputs};
        pub use crate::reductions::ThisThread;
        #[cfg(feature = "rayon")]
        pub use crate::reductions::Threads;
        pub use core::convert::identity;
    }

    /// The same, on the threads of rayon's current pool, with the same bits. Needs the `rayon`
    /// feature.
    ///
    /// Up to 24,576 elements stay on the calling thread. For more, what [`crate::parallel`] says of
    /// busy pools and of `fork` holds here too.
    #[cfg(feature = "rayon")]
    pub mod parallel {
        use super::{Block, Number, Reduction, Rounded};

        formula_forms! { Rounded, Threads, Sync; $
            __parallel_map __parallel_map_many __parallel_in_place __parallel_in_place_many
            __parallel_sum __parallel_sum_many __parallel_max __parallel_min __parallel_reduce
        }
    }
}

/// As [`slice`](mod@slice), into memory that is not initialized. Each function returns its output,
/// initialized.
///
/// ```
/// let mut memory = [std::mem::MaybeUninit::uninit(); 2];
/// let roots = halfulp::uninit::cbrt(&[8.0, 27.0], &mut memory);
/// assert_eq!(roots, [2.0, 3.0]);
/// ```
pub mod uninit {
    for_each_record!(in_form uninit_form rounded);
}

/// As [`slice`](mod@slice), into a new `Vec` that is not filled first. If all inputs are single
/// values, it has one element.
///
/// ```
/// assert_eq!(halfulp::vec::cbrt(&[8.0, 27.0]), [2.0, 3.0]);
/// ```
#[cfg(feature = "std")]
pub mod vec {
    for_each_record!(in_form vec_form rounded);
}

/// Every function on `[f32; N]` and `[f64; N]` by value, and with the `wide` feature on that
/// crate's vectors. It is safe, and runs on the active backend. Beside one of those, an operand
/// may be one value.
///
/// ```
/// assert_eq!(halfulp::array::cbrt([1.0, 8.0, 27.0, 64.0]), [1.0, 2.0, 3.0, 4.0]);
/// assert_eq!(halfulp::array::pow([3.0, 4.0], 2.0), [9.0, 16.0]);
/// ```
pub mod array {
    pub use crate::api::array::{IntegerOperand, Packed, PackedOperand};

    for_each_record!(in_form array_form rounded);
}

/// Every function on one SIMD register, for your own loops.
///
/// Each is always inlined and makes no choice of backend. Call it from a function that enables
/// the register's target features; from any other it is many times slower.
///
/// ```
/// # #[cfg(target_arch = "x86_64")] {
/// use std::arch::x86_64::*;
///
/// #[target_feature(enable = "avx2,fma")]
/// fn geometric_mean(a: __m256d, b: __m256d, c: __m256d) -> __m256d {
///     // SAFETY: this function runs only with AVX2 and FMA.
///     unsafe { halfulp::register::cbrt(_mm256_mul_pd(_mm256_mul_pd(a, b), c)) }
/// }
///
/// if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
///     // SAFETY: the CPU has both.
///     let mean = unsafe {
///         let [a, b, c] = [1.0, 3.0, 9.0].map(|x| _mm256_set1_pd(x));
///         _mm256_cvtsd_f64(geometric_mean(a, b, c))
///     };
///     assert_eq!(mean, 3.0);
/// }
/// # }
/// ```
pub mod register {
    pub use crate::api::register::Register;

    for_each_record!(in_form register_form rounded);
}

/// As [`slice`](mod@slice), on the threads of rayon's current pool. Needs the `rayon` feature.
///
/// A slice of fewer than 2^18 elements stays on the calling thread. A longer one waits until the
/// pool has started each of its tasks, so a busy pool delays it. A child of `fork` has none of its
/// parent's threads and would wait forever. In both cases, make the call inside `install` of a new
/// pool, or use [`slice`](mod@slice).
///
/// ```
/// let (xs, mut out) = (vec![27.0; 1_000_000], vec![0.0; 1_000_000]);
/// halfulp::parallel::cbrt(&xs, &mut out);
/// assert!(out.iter().all(|&root| root == 3.0));
/// ```
#[cfg(feature = "rayon")]
pub mod parallel {
    for_each_record!(in_form slice_form rounded parallel);
    softmax_forms!(rounded, Threads);

    /// The same, overwriting the first operand.
    pub mod in_place {
        in_place_module!(in_place_form rounded parallel);
        softmax_forms!(rounded, Threads, in place);
    }
}

/// Every function on `ndarray`'s arrays and views, of any shape and strides. Needs the `ndarray`
/// feature.
///
/// The result has the first operand's shape and memory order.
///
/// ```
/// use ndarray::{array, s};
///
/// let mut a = array![[1.0, 8.0], [27.0, 64.0]];
/// assert_eq!(halfulp::ndarray::cbrt(&a.t()), array![[1.0, 3.0], [2.0, 4.0]]);
///
/// halfulp::ndarray::in_place::fma(&mut a.slice_mut(s![.., 0]), 2.0, &array![0.5, 0.25]);
/// assert_eq!(a, array![[2.5, 8.0], [54.25, 64.0]]);
/// ```
#[cfg(feature = "ndarray")]
pub mod ndarray {
    pub use crate::api::ndarray::ArrayOperand;

    for_each_record!(in_form ndarray_form rounded);

    /// The same, overwriting the first operand.
    pub mod in_place {
        in_place_module!(ndarray_in_place_form rounded);
    }
}
