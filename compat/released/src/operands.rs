//! Which types are operands, and what the compiler infers. Private traits decide both.

use halfulp::array::{self, Packed};
use halfulp::register::Register;
use halfulp::{Float, FloatExt, SliceFloat, fast::FastExt, formula::Number, in_place, slice};

fn slices<T: SliceFloat>(x: T, xs: &mut [T], vec: Vec<T>, boxed: Box<[T]>, out: &mut [T]) {
    slice::fma(x, &*xs, &vec, out);
    slice::fma(&boxed, &[x; 3], &mut *xs, out);
    slice::powi(&xs, 2, out);
    slice::powi(x, &vec![2; 3], out);
    in_place::powi(out, &[2, 3][..]);
}

fn anything_that_lends_a_slice(xs: &(impl AsRef<[f32]> + ?Sized), out: &mut [f32]) {
    slice::pow(xs, 2.0, out);
}

fn slice_floats() {
    let _ = (slices::<f32>, slices::<f64>);
    #[cfg(feature = "half")]
    let _ = (slices::<half::f16>, slices::<half::bf16>);
}

fn floats<T: Float, const N: usize>(x: T, xs: [T; N], out: &mut [T]) -> (T, [T; N]) {
    slice::pow(&xs, x, out);
    (x.cr().exp().fast().exp(), array::powi(array::powi(array::pow(xs, xs), [2; N]), 2))
}

fn packed<P: Packed>(x: P, n: P::Integers) -> P {
    let _: &[i32] = n.as_ref();
    array::powi(array::powi(array::fma(x, x, x), n), 2)
}

fn one_value_beside_an_array(xs: [f32; 4], ys: [f64; 3]) -> f64 {
    f64::from(array::fma(2.0, xs, 1.0)[0]) + array::pow(2.0, ys)[0] + array::pow(ys, 2.0)[0]
}

#[cfg(feature = "wide")]
fn wide_vectors() {
    use wide::*;

    fn has<P: Packed<Integers = [i32; N]>, const N: usize>() {}
    let _ = (has::<f32x4, 4>, has::<f32x8, 8>, has::<f32x16, 16>);
    let _ = (has::<f64x2, 2>, has::<f64x4, 4>, has::<f64x8, 8>);
    let _: (f32x8, f64x2) = (array::pow(f32x8::ONE, 2.0), array::pow(2.0, f64x2::ONE));
}

fn registers() {
    fn has<R: Register<Integers = I>, I>() {}
    macro_rules! alone_and_in_arrays {
        ($($register:ty: $integers:ty),*) => {$(
            has::<$register, $integers>();
            has::<[$register; 2], [$integers; 2]>();
            has::<[$register; 4], [$integers; 4]>();
        )*};
    }

    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::*;
        alone_and_in_arrays!(__m256d: __m128i, __m256: __m256i, __m512d: __m256i, __m512: __m512i);
    }
    #[cfg(target_arch = "aarch64")]
    {
        use std::arch::aarch64::*;
        alone_and_in_arrays!(float64x2_t: int32x2_t, float32x4_t: int32x4_t);
    }
}

#[cfg(feature = "ndarray")]
fn ndarrays(mut a: ndarray::Array2<f32>, row: ndarray::ArrayView1<f32>, n: ndarray::ArrayD<i32>) {
    let _: ndarray::Array2<f32> = halfulp::ndarray::fma(&a.t(), &row, 2.0);
    let _: ndarray::Array2<f32> = halfulp::ndarray::pow(&a, &*a);
    let _: ndarray::Array2<f64> = halfulp::ndarray::pow(&a.mapv(f64::from), 2.0);
    #[cfg(feature = "half")]
    let _ = halfulp::ndarray::pow(&a.mapv(half::f16::from_f32), half::f16::ONE);
    #[cfg(feature = "half")]
    let _ = halfulp::ndarray::pow(&a.mapv(half::bf16::from_f32), half::bf16::ONE);
    halfulp::ndarray::in_place::powi(&mut a.view_mut(), &n);
    halfulp::ndarray::in_place::powi(&mut a, 2);
}

// What each bound implies.

fn slice_float<T: SliceFloat>(x: T) -> impl Copy + Send + Sync + 'static {
    x
}

fn float<T: Float>(x: T) -> impl SliceFloat + FloatExt + FastExt {
    x
}

fn extended(
    x: impl FloatExt,
    y: impl FastExt,
    z: impl Number,
) -> (impl Float, impl Float, impl Float) {
    (x, y, z)
}

fn copied(x: impl Packed, y: impl Register) -> (impl Copy, impl Copy) {
    (x, y)
}

fn numbers() -> (impl Number, impl Number) {
    (1.0_f32, 1.0_f64)
}
