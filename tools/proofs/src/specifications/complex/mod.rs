//! The complex functions. Each part of a result has a rounding test, and so a proof, of its own.

mod arithmetic;
mod factors;
mod logarithm;
mod products;
mod quotient;
mod root;
mod rounding;
mod samples;
mod tangent;
mod wide_hyperbolic;
mod wide_logarithm;
mod wide_products;

use super::Specification;
use crate::algebra::Polynomial;
use crate::proof::Proof;
use crate::samples::Paths;
use anyhow::Result;
use halfulp::internals::complex as kernels;
use samples::of_kernel;

const fn specify(
    name: &'static str,
    samples: fn(&Specification) -> Result<Paths>,
    truth: fn(&mut Proof) -> Option<Polynomial>,
    rows: fn() -> Vec<[f64; 2]>,
) -> Specification {
    Specification { name, truth, rows, argued: &[], precision: 256, samples }
}

pub const ALL: &[Specification] = &[
    specify("cdiv", of_kernel::<kernels::cdiv::K, f64, 4>, quotient::double, Vec::new),
    specify("cdivf", of_kernel::<kernels::cdivf::K, f32, 4>, quotient::single, Vec::new),
    specify("csqrt", of_kernel::<kernels::csqrt::K, f64, 2>, root::double, Vec::new),
    specify("csqrtf", of_kernel::<kernels::csqrtf::K, f32, 2>, root::single, Vec::new),
    specify("cexp", of_kernel::<kernels::cexp::K, f64, 2>, products::exp, products::exp_rows),
    specify(
        "cexpf",
        of_kernel::<kernels::cexpf::K, f32, 2>,
        wide_products::exp,
        wide_products::rows,
    ),
    specify(
        "csinh",
        of_kernel::<kernels::csinh::K, f64, 2>,
        products::sinh,
        products::hyperbolic_rows,
    ),
    specify(
        "ccosh",
        of_kernel::<kernels::ccosh::K, f64, 2>,
        products::cosh,
        products::hyperbolic_rows,
    ),
    specify("ccos", of_kernel::<kernels::ccos::K, f64, 2>, products::cosh, products::cos_rows),
    specify(
        "csinhf",
        of_kernel::<kernels::csinhf::K, f32, 2>,
        wide_products::hyperbolic::<1>,
        wide_products::rows,
    ),
    specify(
        "ccoshf",
        of_kernel::<kernels::ccoshf::K, f32, 2>,
        wide_products::hyperbolic::<1>,
        wide_products::rows,
    ),
    specify(
        "ccosf",
        of_kernel::<kernels::ccosf::K, f32, 2>,
        wide_products::hyperbolic::<0>,
        wide_products::cos_rows,
    ),
    specify("clog", of_kernel::<kernels::clog::K, f64, 2>, logarithm::log::<0>, logarithm::rows),
    specify(
        "clogf",
        of_kernel::<kernels::clogf::K, f32, 2>,
        wide_logarithm::log::<0>,
        wide_logarithm::rows,
    ),
    specify("clog2", of_kernel::<kernels::clog2::K, f64, 2>, logarithm::log::<2>, logarithm::rows),
    specify(
        "clog2f",
        of_kernel::<kernels::clog2f::K, f32, 2>,
        wide_logarithm::log::<2>,
        wide_logarithm::rows,
    ),
    specify(
        "clog10",
        of_kernel::<kernels::clog10::K, f64, 2>,
        logarithm::log::<10>,
        logarithm::rows,
    ),
    specify(
        "clog10f",
        of_kernel::<kernels::clog10f::K, f32, 2>,
        wide_logarithm::log::<10>,
        wide_logarithm::rows,
    ),
    specify(
        "ctanh",
        of_kernel::<kernels::ctanh::K, f64, 2>,
        tangent::double,
        products::hyperbolic_rows,
    ),
    specify(
        "ctanhf",
        of_kernel::<kernels::ctanhf::K, f32, 2>,
        tangent::single,
        wide_products::rows,
    ),
];
