//! The examples of the README, the manual and the crate's documentation, as they were released.

#![allow(unused_variables)]

fn readme_page() {
    // A whole formula at vector speed, with the bits of the same formula on scalars.
    let (spot, strike) = (vec![100.0_f64, 120.0, 80.0], vec![100.0, 90.0, 95.0]);
    let mut out = vec![0.0; 3];
    halfulp::formula::map([&spot, &strike], &mut out, |[s, k]| (s / k).ln() * 0.5 + 1.0);
    assert_eq!(out[1], halfulp::log(120.0 / 90.0) * 0.5 + 1.0);

    // Scalars have the names of the libm crate: `use halfulp as libm;` works.
    assert_eq!(halfulp::cbrt(27.0), 3.0);
    assert_eq!(halfulp::log10f(1000.0), 3.0);

    // One function on slices of f32 or f64: inputs first, output last. An input may be one value.
    let mut xs = vec![0.25, 4.0, 9.0];
    halfulp::slice::pow(&xs, 1.5, &mut out);
    halfulp::in_place::fma(&mut xs, 2.0, &out);
    assert_eq!(xs, [0.625, 16.0, 45.0]);

    println!("running on {}", halfulp::Backend::active());
}

fn bessel_page() {
    assert_eq!(halfulp::j0(2.404825557695773), -6.10876525973673e-17); // the float nearest a zero
    assert_eq!(halfulp::jn(2_000_000_000, 1.0), 0.0);
}

fn fast_page() {
    let (xs, mut out) = ([0.25_f32, 0.5], [0.0; 2]);
    let y = halfulp::fast::tanhf(xs[0]);
    halfulp::fast::slice::exp(&xs, &mut out);
    halfulp::fast::in_place::pow(&mut out, 2.4);
}

fn forms_page_1() {
    let (xs, mut out) = (vec![1.0, 4.0, 9.0], [0.0; 3]);
    halfulp::slice::pow(&xs, 1.5, &mut out);
    assert_eq!(out, [1.0, 8.0, 27.0]);
}

fn forms_page_2() {
    use halfulp::in_place;

    let mut xs = [1.0, 2.0];
    in_place::second::pow(10.0, &mut xs);
    in_place::third::fma(2.0, &[3.0, 4.0], &mut xs);
    assert_eq!(xs, [16.0, 108.0]);
}

fn forms_page_3() {
    use half::f16;

    let xs = [f16::from_f32(0.007298)];
    assert_eq!(halfulp::vec::exp(&xs), [f16::from_bits(0x3c07)]);
    // Through `f32`, it is rounded twice.
    assert_eq!(f16::from_f32(halfulp::expf(xs[0].to_f32())), f16::from_bits(0x3c08));
}

fn forms_page_4() {
    use halfulp::FloatExt;

    fn softplus<T: FloatExt>(x: T) -> T {
        x.cr().exp().cr().ln_1p()
    }

    assert_eq!(softplus(0.0_f64), std::f64::consts::LN_2);
}

fn forms_page_5() {
    {
        let (mut logs, mut signs) = ([0.0; 2], [0; 2]);
        halfulp::slice::lgamma_r(&[-0.5, 3.0], &mut logs, &mut signs);
        assert_eq!((logs, signs), ([1.2655121234846454, std::f64::consts::LN_2], [-1, 1]));
    }
}

fn forms_page_6() {
    let mut memory = [std::mem::MaybeUninit::uninit(); 3];
    let powers = halfulp::uninit::exp2(&[1.0, 2.0, 3.0], &mut memory);
    assert_eq!(halfulp::vec::pow(&*powers, 2.0), [4.0, 16.0, 64.0]);
}

fn forms_page_7() {
    use wide::f32x8;

    assert_eq!(halfulp::array::log2([1.0, 2.0, 4.0, 8.0]), [0.0, 1.0, 2.0, 3.0]);
    assert_eq!(halfulp::array::powi(f32x8::splat(2.0), 3), f32x8::splat(8.0));
    assert_eq!(halfulp::array::pow([3.0, 4.0], 2.0), [9.0, 16.0]);
}

fn forms_page_8() {
    use ndarray::{array, s};

    let mut a = array![[1.0, 4.0], [9.0, 16.0]];
    assert_eq!(halfulp::ndarray::pow(&a, &array![2.0, 0.5]), array![[1.0, 2.0], [81.0, 4.0]]);

    halfulp::ndarray::in_place::sqrt(&mut a.slice_mut(s![.., 0]));
    assert_eq!(a, array![[1.0, 4.0], [3.0, 16.0]]);
}

fn forms_page_9() {
    let mut xs = vec![0.0_f32; 1_000_000];
    halfulp::parallel::in_place::cos(&mut xs);
    assert!(xs.iter().all(|&x| x == 1.0));
}

fn formulas_page_1() {
    use halfulp::formula;

    let (spot, strike) = (vec![100.0_f64, 120.0], vec![100.0, 90.0]);
    let mut out = vec![0.0; 2];
    formula::map([&spot, &strike], &mut out, |[s, k]| (s / k).ln() * 0.5 + 1.0);
    assert_eq!(out[1], halfulp::log(120.0 / 90.0) * 0.5 + 1.0);
}

fn formulas_page_2() {
    use halfulp::formula::{self, Block};

    let mut xs = [-1.0_f64, 2.0, 3.0];
    formula::in_place(&mut xs, [], |x, []| x.lt(0.0).select(0.0, Block::from(10.0).powf(x)));
    assert_eq!(xs, [0.0, 100.0, 1000.0]);
}

fn formulas_page_3() {
    use halfulp::formula::{self, Real};

    fn normal_cdf<R: Real>(x: R) -> R {
        0.5 * (-x * std::f64::consts::FRAC_1_SQRT_2).erfc()
    }

    let mut out = [0.0; 2];
    formula::map([&[0.3, 1.7]], &mut out, |[x]| normal_cdf(x));
    assert_eq!(out, [normal_cdf(0.3), normal_cdf(1.7)]);
}

fn formulas_page_4() {
    let mut weights = [1000.0_f32, f32::NEG_INFINITY, 1000.0];
    halfulp::in_place::softmax(&mut weights);
    assert_eq!(weights, [0.5, 0.0, 0.5]);
}

fn processes_page_1() {
    let work = || halfulp::vec::powi(&[0.1; 100], &[-310; 100])[99];
    let thread = std::thread::Builder::new().stack_size(128 * 1024).spawn(work).unwrap();
    assert_eq!(thread.join().unwrap(), f64::INFINITY);
}

fn processes_page_2() {
    let (xs, mut out) = (vec![0.0; 1_000_000], vec![0.0; 1_000_000]);
    let pool = rayon::ThreadPoolBuilder::new().build().unwrap();
    pool.install(|| halfulp::parallel::exp(&xs, &mut out));
    assert_eq!(out[999_999], 1.0);
}

fn crate_rustdoc() {
    assert_eq!(halfulp::cbrt(27.0), 3.0);

    let xs = [1.0, 8.0, -64.0];
    let mut out = [0.0; 3];
    halfulp::slice::cbrt(&xs, &mut out);
    halfulp::in_place::fma(&mut out, 2.0, &xs);
    assert_eq!(out, [3.0, 12.0, -72.0]);
}

fn fast_rustdoc() {
    let mut activations = [-2.0_f32, 0.0, 30.0];
    halfulp::fast::in_place::tanh(&mut activations);
    assert_eq!(activations, [halfulp::fast::tanhf(-2.0), 0.0, 1.0]);
}

fn modules_rustdoc_1() {
    use halfulp::FloatExt;

    fn side<T: FloatExt>(volume: T) -> T {
        volume.cr().cbrt()
    }

    assert_eq!(side(27.0_f32), 3.0);
    assert_eq!(2.0_f64.cr().mul_add(3.0, 1.0), 7.0);
}

fn modules_rustdoc_2() {
    let (a, c) = (vec![1.0_f32, 2.0, 3.0], [0.5; 3]);
    let mut out = [0.0; 3];
    halfulp::slice::fma(&a, 2.0, &c, &mut out);
    assert_eq!(out, [2.5, 4.5, 6.5]);
}

fn modules_rustdoc_3() {
    let mut xs = vec![8.0, 27.0];
    halfulp::in_place::cbrt(&mut xs);
    assert_eq!(xs, [2.0, 3.0]);
    halfulp::in_place::second::pow(10.0, &mut xs);
    assert_eq!(xs, [100.0, 1000.0]);
}

fn modules_rustdoc_4() {
    use halfulp::formula;

    let (spot, strike) = (vec![100.0_f64, 120.0], vec![100.0, 90.0]);
    let mut out = vec![0.0; 2];
    formula::map([&spot, &strike], &mut out, |[s, k]| (s / k).ln() * 0.5 + 1.0);
    assert_eq!(out[1], halfulp::log(120.0 / 90.0) * 0.5 + 1.0);

    formula::in_place(&mut out, [&spot], |x, [s]| s.gt(110.0).select(0.0, x));
    assert_eq!(formula::sum([&out], |[x]| 2.0 * x), 2.0);
}

fn modules_rustdoc_5() {
    let mut memory = [std::mem::MaybeUninit::uninit(); 2];
    let roots = halfulp::uninit::cbrt(&[8.0, 27.0], &mut memory);
    assert_eq!(roots, [2.0, 3.0]);
}

fn modules_rustdoc_6() {
    assert_eq!(halfulp::vec::cbrt(&[8.0, 27.0]), [2.0, 3.0]);
}

fn modules_rustdoc_7() {
    assert_eq!(halfulp::array::cbrt([1.0, 8.0, 27.0, 64.0]), [1.0, 2.0, 3.0, 4.0]);
    assert_eq!(halfulp::array::pow([3.0, 4.0], 2.0), [9.0, 16.0]);
}

fn modules_rustdoc_8() {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::*;

        #[target_feature(enable = "avx2,fma")]
        fn geometric_mean(a: __m256d, b: __m256d, c: __m256d) -> __m256d {
            // SAFETY: this function runs only with AVX2 and FMA.
            unsafe { halfulp::register::cbrt(_mm256_mul_pd(_mm256_mul_pd(a, b), c)) }
        }

        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
            // SAFETY: the CPU has both.
            let mean = unsafe {
                let [a, b, c] = [1.0, 3.0, 9.0].map(|x| _mm256_set1_pd(x));
                _mm256_cvtsd_f64(geometric_mean(a, b, c))
            };
            assert_eq!(mean, 3.0);
        }
    }
}

fn modules_rustdoc_9() {
    let (xs, mut out) = (vec![27.0; 1_000_000], vec![0.0; 1_000_000]);
    halfulp::parallel::cbrt(&xs, &mut out);
    assert!(out.iter().all(|&root| root == 3.0));
}

fn modules_rustdoc_10() {
    use ndarray::{array, s};

    let mut a = array![[1.0, 8.0], [27.0, 64.0]];
    assert_eq!(halfulp::ndarray::cbrt(&a.t()), array![[1.0, 3.0], [2.0, 4.0]]);

    halfulp::ndarray::in_place::fma(&mut a.slice_mut(s![.., 0]), 2.0, &array![0.5, 0.25]);
    assert_eq!(a, array![[2.5, 8.0], [54.25, 64.0]]);
}

fn real_rustdoc() {
    use halfulp::formula::{self, Real};

    fn gelu<R: Real<f32>>(x: R) -> R {
        0.5 * x * (-x * std::f32::consts::FRAC_1_SQRT_2).erfc()
    }

    let mut xs = [-1.0, 0.0, 2.5];
    formula::in_place(&mut xs, [], |x, []| gelu(x));
    assert_eq!(xs, [gelu(-1.0), 0.0, gelu(2.5)]);
}

fn backend_rustdoc() {
    use halfulp::Backend;

    println!("running on {}", Backend::active());
    assert!(Backend::available().contains(&Backend::active()));
}
