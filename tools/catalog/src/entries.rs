//! One entry for each function, with everything that the tools know of it.
//!
//! The first block has those fields of [`Entry`] that differ from the usual. `mpfr` has a formula
//! for each output. `peers` has the function in other crates: in `std` for the float type `T`, and
//! in the others for `f64` and then for `f32`.

use crate::Aim::*;
use crate::Distribution::*;
use crate::Parity::*;
use crate::peer::Native;
use crate::{Assembly, Crate, Entry, Family, Form, Visitor};
use halfulp::Backend;
#[cfg(feature = "mpfr")]
use rug::ops::PowAssignRound;
use std::f64::consts::{LN_2, LOG10_2, PI};

entries! {
    cbrt in Root {
        everyday: &[SignedBinades(-100, 100)],
        symmetry: &[Odd],
        assembly: &[
            Assembly { file: "x86_64/cbrt_scalar.s", backend: Backend::Avx2, form: Form::Scalar },
            Assembly { file: "x86_64/cbrt_avx2.s", backend: Backend::Avx2, form: Form::Slice },
            Assembly { file: "x86_64/cbrt_avx512.s", backend: Backend::Avx512, form: Form::Slice },
            Assembly { file: "aarch64/cbrt.s", backend: Backend::Sve, form: Form::Slice },
        ],
        mkl: "Cbrt",
    }
    mpfr [cbrt_round]
    peers {
        std: T::cbrt,
        libm: cbrt, cbrtf,
        core_math: cbrt, cbrtf,
        pxfm: f_cbrt, f_cbrtf,
        metallic: cbrt, cbrtf,
    }

    fma in MultiplyAdd {
        everyday: &[SignedBinades(-20, 20); 3],
        is_basic_operation: true,
        aim: Products,
    }
    mpfr [|a, [b, c], round| a.mul_add_round(b, c, round)]
    peers { std: T::mul_add, libm: fma, fmaf, }

    fms in MultiplyAdd {
        everyday: &[SignedBinades(-20, 20); 3],
        is_basic_operation: true,
        aim: Products,
        hard_cases: &["fma"],
    }
    mpfr [|a, [b, c], round| a.mul_sub_round(b, c, round)]
    peers { std: |a: T, b: T, c: T| a.mul_add(b, -c), }

    fnma in MultiplyAdd {
        everyday: &[SignedBinades(-20, 20); 3],
        is_basic_operation: true,
        aim: Products,
        hard_cases: &["fma"],
    }
    mpfr [|a, [b, c], round| a.mul_add_round(&b.as_neg(), c, round)]
    peers { std: |a: T, b: T, c: T| (-a).mul_add(b, c), }

    fnms in MultiplyAdd {
        everyday: &[SignedBinades(-20, 20); 3],
        is_basic_operation: true,
        aim: Products,
        hard_cases: &["fma"],
    }
    mpfr [|a, [b, c], round| a.mul_sub_round(&b.as_neg(), c, round)]
    peers { std: |a: T, b: T, c: T| (-a).mul_add(b, -c), }

    exp in Exponential {
        everyday: &[Uniform(-80.0, 80.0)],
        exact_at: &[(0.0, 1.0), (-0.0, 1.0)],
        period: LN_2,
        mkl: "Exp",
    }
    mpfr [exp_round]
    peers {
        std: T::exp,
        libm: exp, expf,
        core_math: exp, expf,
        pxfm: f_exp, f_expf,
        metallic: exp, expf,
    }

    exp2 in Exponential {
        everyday: &[Uniform(-120.0, 120.0)],
        second_stage_is_exact: true,
        exact_at: &[(0.0, 1.0), (-0.0, 1.0)],
        mkl: "Exp2",
    }
    mpfr [exp2_round]
    peers {
        std: T::exp2,
        libm: exp2, exp2f,
        core_math: exp2, exp2f,
        pxfm: f_exp2, f_exp2f,
        metallic: exp2, exp2f,
    }

    exp10 in Exponential {
        everyday: &[Uniform(-35.0, 35.0)],
        second_stage_is_exact: true,
        exact_at: &[(0.0, 1.0), (-0.0, 1.0)],
        period: LOG10_2,
        mkl: "Exp10",
    }
    mpfr [exp10_round]
    peers {
        libm: exp10, exp10f,
        core_math: exp10, exp10f,
        pxfm: f_exp10, f_exp10f,
        metallic: exp10, exp10f,
    }

    expm1 in Exponential {
        everyday: &[Uniform(-5.0, 5.0)],
        period: LN_2,
        mkl: "Expm1",
    }
    mpfr [exp_m1_round]
    peers {
        std: T::exp_m1,
        libm: expm1, expm1f,
        core_math: expm1, expm1f,
        pxfm: f_expm1, f_expm1f,
        metallic: expm1, expm1f,
    }

    log in Logarithm {
        everyday: &[Binades(-100, 100)],
        exact_at: &[(1.0, 0.0)],
        mkl: "Ln",
    }
    mpfr [ln_round]
    peers {
        std: T::ln,
        libm: log, logf,
        core_math: log, logf,
        pxfm: f_log, f_logf,
        metallic: log, logf,
    }

    log2 in Logarithm {
        everyday: &[Binades(-100, 100)],
        exact_at: &[(1.0, 0.0)],
        mkl: "Log2",
    }
    mpfr [log2_round]
    peers {
        std: T::log2,
        libm: log2, log2f,
        core_math: log2, log2f,
        pxfm: f_log2, f_log2f,
        metallic: log2, log2f,
    }

    log10 in Logarithm {
        everyday: &[Binades(-100, 100)],
        exact_at: &[(1.0, 0.0)],
        mkl: "Log10",
    }
    mpfr [log10_round]
    peers {
        std: T::log10,
        libm: log10, log10f,
        core_math: log10, log10f,
        pxfm: f_log10, f_log10f,
        metallic: log10, log10f,
    }

    log1p in Logarithm {
        everyday: &[Uniform(-0.9, 10.0)],
        argument_of: |t| t - 1.0,
        mkl: "Log1p",
    }
    mpfr [ln_1p_round]
    peers {
        std: T::ln_1p,
        libm: log1p, log1pf,
        core_math: log1p, log1pf,
        pxfm: f_log1p, f_log1pf,
        metallic: log1p, log1pf,
    }

    pow in Power {
        everyday: &[Binades(-10, 10), Uniform(-10.0, 10.0)],
        aim: Powers,
        mkl: "Pow",
    }
    mpfr [|x, [y, _], round| x.pow_assign_round(y, round)]
    peers {
        std: T::powf,
        libm: pow, powf,
        core_math: pow, powf,
        pxfm: f_pow, f_powf,
        metallic: pow, powf,
    }

    powi in Power {
        everyday: &[Binades(-10, 10), Integers(-10, 10)],
        aim: Powers,
        hard_cases: &["pow"],
        peer: "pow",
        svml: "pow",
        mkl: "Pow",
    }
    mpfr [|x, [n, _], round| x.pow_assign_round(n, round)]
    peers {
        std: T::powi,
        core_math: |x: f64, n: i32| pow(x, n.into()), |x: f32, n: i32| powf(x, n as f32),
    }

    sin in Radians {
        everyday: &[Uniform(-100.0, 100.0)],
        symmetry: &[Odd],
        within_one: true,
        period: PI,
        mkl: "Sin",
    }
    mpfr [sin_round]
    peers {
        std: T::sin,
        libm: sin, sinf,
        core_math: sin, sinf,
        pxfm: f_sin, f_sinf,
        metallic: sin, sinf,
    }

    cos in Radians {
        everyday: &[Uniform(-100.0, 100.0)],
        symmetry: &[Even],
        within_one: true,
        exact_at: &[(0.0, 1.0), (-0.0, 1.0)],
        period: PI,
        mkl: "Cos",
    }
    mpfr [cos_round]
    peers {
        std: T::cos,
        libm: cos, cosf,
        core_math: cos, cosf,
        pxfm: f_cos, f_cosf,
        metallic: cos, cosf,
    }

    sincos in Radians {
        everyday: &[Uniform(-100.0, 100.0)],
        symmetry: &[Odd, Even],
        within_one: true,
        period: PI,
        hard_cases: &["sin", "cos"],
        mkl: "SinCos",
    }
    mpfr [sin_round, cos_round]
    peers {
        std: T::sin_cos,
        libm: sincos, sincosf,
        core_math: sincos, sincosf,
        pxfm: f_sincos, f_sincosf,
        metallic: sincos, sincosf,
    }

    tan in Radians {
        everyday: &[Uniform(-100.0, 100.0)],
        symmetry: &[Odd],
        period: PI,
        mkl: "Tan",
    }
    mpfr [tan_round]
    peers {
        std: T::tan,
        libm: tan, tanf,
        core_math: tan, tanf,
        pxfm: f_tan, f_tanf,
        metallic: tan, tanf,
    }

    sinpi in HalfTurns {
        everyday: &[Uniform(-100.0, 100.0)],
        symmetry: &[Odd],
        within_one: true,
        exact_at: &[(0.5, 1.0), (1.5, -1.0)],
        mkl: "Sinpi",
    }
    mpfr [sin_pi_round]
    peers { core_math: sinpi, sinpif, pxfm: f_sinpi, f_sinpif, metallic: sinpi, sinpif, }

    cospi in HalfTurns {
        everyday: &[Uniform(-100.0, 100.0)],
        symmetry: &[Even],
        within_one: true,
        exact_at: &[(0.0, 1.0), (-0.0, 1.0), (1.0, -1.0), (2.0, 1.0)],
        mkl: "Cospi",
    }
    mpfr [cos_pi_round]
    peers { core_math: cospi, cospif, pxfm: f_cospi, f_cospif, metallic: cospi, cospif, }

    tanpi in HalfTurns {
        everyday: &[Uniform(-100.0, 100.0)],
        symmetry: &[Odd],
        mkl: "Tanpi",
    }
    mpfr [tan_pi_round]
    peers { core_math: tanpi, tanpif, pxfm: f_tanpi, f_tanpif, metallic: tanpi, tanpif, }

    asin in InverseTrig {
        everyday: &[Uniform(-1.0, 1.0)],
        symmetry: &[Odd],
        argument_of: |t| t / (1.0 + t * t).sqrt(),
        mkl: "Asin",
    }
    mpfr [asin_round]
    peers {
        std: T::asin,
        libm: asin, asinf,
        core_math: asin, asinf,
        pxfm: f_asin, f_asinf,
        metallic: asin, asinf,
    }

    acos in InverseTrig {
        everyday: &[Uniform(-1.0, 1.0)],
        exact_at: &[(1.0, 0.0)],
        argument_of: |t| t / (1.0 + t * t).sqrt(),
        mkl: "Acos",
    }
    mpfr [acos_round]
    peers {
        std: T::acos,
        libm: acos, acosf,
        core_math: acos, acosf,
        pxfm: f_acos, f_acosf,
        metallic: acos, acosf,
    }

    atan in InverseTrig {
        everyday: &[SignedBinades(-6, 6)],
        symmetry: &[Odd],
        argument_of: |t| 1.0 / t,
        mkl: "Atan",
    }
    mpfr [atan_round]
    peers {
        std: T::atan,
        libm: atan, atanf,
        core_math: atan, atanf,
        pxfm: f_atan, f_atanf,
        metallic: atan, atanf,
    }

    atan2 in InverseTrig {
        everyday: &[Uniform(-100.0, 100.0); 2],
        symmetry: &[Odd],
        aim: Quotients,
        mkl: "Atan2",
    }
    mpfr [|y, [x, _], round| y.atan2_round(x, round)]
    peers {
        std: T::atan2,
        libm: atan2, atan2f,
        core_math: atan2, atan2f,
        pxfm: f_atan2, f_atan2f,
        metallic: atan2, atan2f,
    }

    sinh in Hyperbolic {
        everyday: &[Uniform(-10.0, 10.0)],
        symmetry: &[Odd],
        period: LN_2,
        mkl: "Sinh",
    }
    mpfr [sinh_round]
    peers {
        std: T::sinh,
        libm: sinh, sinhf,
        core_math: sinh, sinhf,
        pxfm: f_sinh, f_sinhf,
        metallic: sinh, sinhf,
    }

    cosh in Hyperbolic {
        everyday: &[Uniform(-10.0, 10.0)],
        symmetry: &[Even],
        exact_at: &[(0.0, 1.0), (-0.0, 1.0)],
        period: LN_2,
        mkl: "Cosh",
    }
    mpfr [cosh_round]
    peers {
        std: T::cosh,
        libm: cosh, coshf,
        core_math: cosh, coshf,
        pxfm: f_cosh, f_coshf,
        metallic: cosh, coshf,
    }

    tanh in Hyperbolic {
        everyday: &[Uniform(-8.0, 8.0)],
        saturates: true,
        symmetry: &[Odd],
        within_one: true,
        period: LN_2,
        mkl: "Tanh",
    }
    mpfr [tanh_round]
    peers {
        std: T::tanh,
        libm: tanh, tanhf,
        core_math: tanh, tanhf,
        pxfm: f_tanh, f_tanhf,
        metallic: tanh, tanhf,
    }

    asinh in Hyperbolic {
        everyday: &[Uniform(-100.0, 100.0)],
        symmetry: &[Odd],
        argument_of: |t| (t - 1.0 / t) / 2.0,
        mkl: "Asinh",
    }
    mpfr [asinh_round]
    peers {
        std: T::asinh,
        libm: asinh, asinhf,
        core_math: asinh, asinhf,
        pxfm: f_asinh, f_asinhf,
        metallic: asinh, asinhf,
    }

    acosh in Hyperbolic {
        everyday: &[Uniform(1.0, 100.0)],
        exact_at: &[(1.0, 0.0)],
        argument_of: |t| (t + 1.0 / t) / 2.0,
        mkl: "Acosh",
    }
    mpfr [acosh_round]
    peers {
        std: T::acosh,
        libm: acosh, acoshf,
        core_math: acosh, acoshf,
        pxfm: f_acosh, f_acoshf,
        metallic: acosh, acoshf,
    }

    atanh in Hyperbolic {
        everyday: &[Uniform(-1.0, 1.0)],
        symmetry: &[Odd],
        argument_of: |t| (t - 1.0) / (t + 1.0),
        mkl: "Atanh",
    }
    mpfr [atanh_round]
    peers {
        std: T::atanh,
        libm: atanh, atanhf,
        core_math: atanh, atanhf,
        pxfm: f_atanh, f_atanhf,
        metallic: atanh, atanhf,
    }

    erf in ErrorFunction {
        everyday: &[Uniform(-4.0, 4.0)],
        saturates: true,
        symmetry: &[Odd],
        within_one: true,
        argument_of: f64::sqrt,
        mkl: "Erf",
    }
    mpfr [erf_round]
    peers { libm: erf, erff, core_math: erf, erff, pxfm: f_erf, f_erff, metallic: erf, erff, }

    erfc in ErrorFunction {
        everyday: &[Uniform(-4.0, 9.0)],
        saturates: true,
        exact_at: &[(0.0, 1.0), (-0.0, 1.0)],
        argument_of: f64::sqrt,
        mkl: "Erfc",
    }
    mpfr [erfc_round]
    peers {
        libm: erfc, erfcf,
        core_math: erfc, erfcf,
        pxfm: f_erfc, f_erfcf,
        metallic: erfc, erfcf,
    }

    hypot in Root {
        everyday: &[Uniform(-100.0, 100.0); 2],
        symmetry: &[Even],
        single_edge_is_exact: true,
        aim: Hypotenuses,
        mkl: "Hypot",
    }
    mpfr [|x, [y, _], round| x.hypot_round(y, round)]
    peers {
        std: T::hypot,
        libm: hypot, hypotf,
        core_math: hypot, hypotf,
        pxfm: f_hypot, f_hypotf,
        metallic: hypot, hypotf,
    }

    rsqrt in Root {
        everyday: &[Binades(-100, 100)],
        second_stage_is_exact: true,
        svml: "invsqrt",
        mkl: "InvSqrt",
    }
    mpfr [|x, _, round| {
        // MPFR's rec_sqrt(−0) is +inf, where C23 has −inf.
        if x.is_zero() { x.recip_round(round) } else { x.recip_sqrt_round(round) }
    }]
    peers { core_math: rsqrt, rsqrtf, pxfm: f_rsqrt, f_rsqrtf, metallic: rsqrt, rsqrtf, }

    sqrt in Root {
        everyday: &[Binades(-100, 100)],
        is_basic_operation: true,
        mkl: "Sqrt",
    }
    mpfr [sqrt_round]
    peers { std: T::sqrt, libm: sqrt, sqrtf, }

    // The rest of C23.
    asinpi in InverseTrig {
        everyday: &[Uniform(-1.0, 1.0)],
        symmetry: &[Odd],
        within_one: true,
        argument_of: |t| t / (1.0 + t * t).sqrt(),
        mkl: "Asinpi",
    }
    mpfr [asin_pi_round]
    peers { core_math: asinpi, asinpif, pxfm: f_asinpi, f_asinpif, metallic: asinpi, asinpif, }

    acospi in InverseTrig {
        everyday: &[Uniform(-1.0, 1.0)],
        within_one: true,
        exact_at: &[(1.0, 0.0), (0.0, 0.5), (-1.0, 1.0)],
        argument_of: |t| t / (1.0 + t * t).sqrt(),
        mkl: "Acospi",
    }
    mpfr [acos_pi_round]
    peers { core_math: acospi, acospif, pxfm: f_acospi, f_acospif, metallic: acospi, acospif, }

    atanpi in InverseTrig {
        everyday: &[SignedBinades(-6, 6)],
        symmetry: &[Odd],
        within_one: true,
        argument_of: |t| 1.0 / t,
        mkl: "Atanpi",
    }
    mpfr [atan_pi_round]
    peers { core_math: atanpi, atanpif, pxfm: f_atanpi, f_atanpif, metallic: atanpi, atanpif, }

    atan2pi in InverseTrig {
        everyday: &[Uniform(-100.0, 100.0); 2],
        symmetry: &[Odd],
        within_one: true,
        aim: Quotients,
        mkl: "Atan2pi",
    }
    mpfr [|y, [x, _], round| y.atan2_pi_round(x, round)]
    peers {
        core_math: atan2pi, atan2pif,
        pxfm: f_atan2pi, f_atan2pif,
        metallic: atan2pi, atan2pif,
    }

    exp2m1 in Exponential {
        everyday: &[Uniform(-5.0, 5.0)],
    }
    mpfr [exp2_m1_round]
    peers { core_math: exp2m1, exp2m1f, pxfm: f_exp2m1, f_exp2m1f, metallic: exp2m1, exp2m1f, }

    exp10m1 in Exponential {
        everyday: &[Uniform(-5.0, 5.0)],
        period: LOG10_2,
    }
    mpfr [exp10_m1_round]
    peers {
        core_math: exp10m1, exp10m1f,
        pxfm: f_exp10m1, f_exp10m1f,
        metallic: exp10m1, exp10m1f,
    }

    log2p1 in Logarithm {
        everyday: &[Uniform(-0.9, 10.0)],
        argument_of: |t| t - 1.0,
    }
    mpfr [log2_1p_round]
    peers { core_math: log2p1, log2p1f, pxfm: f_log2p1, f_log2p1f, metallic: log2p1, log2p1f, }

    log10p1 in Logarithm {
        everyday: &[Uniform(-0.9, 10.0)],
        argument_of: |t| t - 1.0,
    }
    mpfr [log10_1p_round]
    peers {
        core_math: log10p1, log10p1f,
        pxfm: f_log10p1, f_log10p1f,
        metallic: log10p1, log10p1f,
    }

    powr in Power {
        everyday: &[Binades(-10, 10), Uniform(-10.0, 10.0)],
        aim: Powers,
        hard_cases: &["pow"],
        mkl: "Powr",
    }
    mpfr [|x, [y, _], round| {
        // The special values are those of the formula. MPFR's own `powr` has no safe binding.
        let exponent = x.clone().ln() * y;
        if exponent.is_nan() {
            *x = exponent;
            return std::cmp::Ordering::Equal;
        }
        x.abs_mut();
        x.pow_assign_round(y, round)
    }]
    peers { core_math: pow, powf, pxfm: f_pow, f_powf, }

    pown in Power {
        everyday: &[Binades(-10, 10), Integers(-10, 10)],
        aim: Powers,
        hard_cases: &["pow"],
        peer: "pow",
        svml: "pow",
        mkl: "Pow",
    }
    mpfr [|x, [n, _], round| x.pow_assign_round(n, round)]
    peers {}

    rootn in Power {
        everyday: &[Binades(-100, 100), Integers(2, 10)],
        aim: Roots,
    }
    mpfr [|x, [n, _], round| x.root_i_round(n.to_f64() as i32, round)]
    peers {}

    compoundn in Power {
        everyday: &[Uniform(-0.5, 1.0), Integers(-10, 10)],
        aim: Growth,
    }
    mpfr [|x, [n, _], round| {
        if *x < -1 {
            return x.ln_1p_round(round);
        }
        // MPFR 4.2.2's own `compound` misrounds (2 − 2^-52)^-1 toward zero. This sum is exact.
        let bits = 64 + x.get_exp().unwrap_or(0).unsigned_abs();
        let base = rug::Float::with_val(bits, &*x + 1);
        rug::ops::AssignRound::assign_round(x, rug::ops::Pow::pow(&base, n.to_f64() as i32), round)
    }]
    peers {}

    // Angles in degrees.

    sind in Degrees {
        everyday: &[Uniform(-360.0, 360.0)],
        symmetry: &[Odd],
        within_one: true,
        exact_at: &[(30.0, 0.5), (90.0, 1.0), (180.0, 0.0), (210.0, -0.5)],
        period: 180.0,
        mkl: "Sind",
    }
    mpfr [|x, _, round| x.sin_u_round(360, round)]
    peers {}

    cosd in Degrees {
        everyday: &[Uniform(-360.0, 360.0)],
        symmetry: &[Even],
        within_one: true,
        exact_at: &[(0.0, 1.0), (60.0, 0.5), (90.0, 0.0), (180.0, -1.0)],
        period: 180.0,
        mkl: "Cosd",
    }
    mpfr [|x, _, round| x.cos_u_round(360, round)]
    peers {}

    tand in Degrees {
        everyday: &[Uniform(-360.0, 360.0)],
        symmetry: &[Odd],
        exact_at: &[(45.0, 1.0), (135.0, -1.0)],
        period: 180.0,
        mkl: "Tand",
    }
    mpfr [|x, _, round| x.tan_u_round(360, round)]
    peers {}

    // The gamma functions.

    tgamma in Gamma {
        everyday: &[Uniform(0.01, 30.0)],
        argument_of: |t| t - 1.0,
        mkl: "TGamma",
    }
    mpfr [gamma_round]
    peers {
        libm: tgamma, tgammaf,
        core_math: tgamma, tgammaf,
        pxfm: f_tgamma, f_tgammaf,
        metallic: tgamma, tgammaf,
    }

    lgamma in Gamma {
        everyday: &[Uniform(0.01, 100.0)],
        exact_at: &[(1.0, 0.0), (2.0, 0.0)],
        argument_of: |t| t - 1.0,
        mkl: "LGamma",
    }
    mpfr [|x, _, round| x.ln_abs_gamma_round(round).1]
    peers {
        libm: lgamma, lgammaf,
        core_math: lgamma, lgammaf,
        pxfm: f_lgamma, f_lgammaf,
        metallic: lgamma, lgammaf,
    }

    digamma in Gamma {
        everyday: &[Uniform(0.01, 20.0)],
        argument_of: |t| t - 1.0,
    }
    mpfr [digamma_round]
    peers {}

    trigamma in Gamma {
        everyday: &[Uniform(0.01, 20.0)],
        argument_of: |t| t - 1.0,
    }
    mpfr [|x, _, round| crate::reference::settle(x, round, crate::reference::gamma::trigamma)]
    peers {}

    betaln in Gamma {
        everyday: &[Uniform(0.01, 20.0); 2],
        aim: Betas,
    }
    mpfr [|x, [y, _], round| crate::reference::gamma::betaln(x, y, round)]
    peers {}

    // The Bessel functions.
    j0 in Bessel {
        everyday: &[Uniform(0.0, 50.0)],
        symmetry: &[Even],
        within_one: true,
        exact_at: &[(0.0, 1.0), (-0.0, 1.0)],
        period: 64.0,
        mkl: "J0",
    }
    mpfr [j0_round]
    peers { libm: j0, j0f, }

    j1 in Bessel {
        everyday: &[Uniform(0.0, 50.0)],
        symmetry: &[Odd],
        within_one: true,
        period: 64.0,
        mkl: "J1",
    }
    mpfr [|x, _, round| {
        // MPFR's j1(−inf) is +0, where an odd function has −0.
        if x.is_infinite() { x.recip_round(round) } else { x.j1_round(round) }
    }]
    peers { libm: j1, j1f, }

    y0 in Bessel {
        everyday: &[Uniform(0.0, 50.0)],
        period: 64.0,
        mkl: "Y0",
    }
    mpfr [y0_round]
    peers { libm: y0, y0f, }

    y1 in Bessel {
        everyday: &[Uniform(0.0, 50.0)],
        period: 64.0,
        mkl: "Y1",
    }
    mpfr [y1_round]
    peers { libm: y1, y1f, }

    i0e in ModifiedBessel {
        everyday: &[Uniform(0.01, 20.0)],
        symmetry: &[Even],
        within_one: true,
        exact_at: &[(0.0, 1.0), (-0.0, 1.0)],
        argument_of: |t| t - 1.0,
    }
    mpfr [|x, _, round| crate::reference::modified_bessel::scaled(0, x, round)]
    peers {}

    i1e in ModifiedBessel {
        everyday: &[Uniform(0.01, 20.0)],
        symmetry: &[Odd],
        within_one: true,
        argument_of: |t| t - 1.0,
    }
    mpfr [|x, _, round| crate::reference::modified_bessel::scaled(1, x, round)]
    peers {}

    // The normal distribution and the error function's relatives.
    erfinv in Normal {
        everyday: &[Uniform(-1.0, 1.0)],
        symmetry: &[Odd],
        argument_of: |t| 1.0 - t / 1024.0,
        mkl: "ErfInv",
    }
    mpfr [|x, _, round| crate::reference::settle(x, round, crate::reference::normal::erfinv)]
    peers { pxfm: f_erfinv, f_erfinvf, }

    erfcinv in Normal {
        everyday: &[Uniform(0.0, 2.0)],
        exact_at: &[(1.0, 0.0)],
        argument_of: |t| (-t).exp(),
        mkl: "ErfcInv",
    }
    mpfr [|x, _, round| crate::reference::settle(x, round, crate::reference::normal::erfcinv)]
    peers { pxfm: f_erfcinv, f_erfcinvf, }

    erfcx in Normal {
        everyday: &[Uniform(-4.0, 30.0)],
        exact_at: &[(0.0, 1.0), (-0.0, 1.0)],
        argument_of: |t| (t - 1.0) / 2_f64.sqrt(),
        mkl: "Erfcx",
    }
    mpfr [|x, _, round| crate::reference::settle(x, round, crate::reference::normal::erfcx)]
    peers { pxfm: f_erfcx, f_erfcxf, }

    ndtr in Normal {
        everyday: &[Uniform(-8.0, 8.0)],
        saturates: true,
        within_one: true,
        exact_at: &[(0.0, 0.5), (-0.0, 0.5)],
        argument_of: |t| 1.0 - t,
        svml: "cdfnorm",
        mkl: "CdfNorm",
    }
    mpfr [|x, _, round| crate::reference::settle(x, round, crate::reference::normal::ndtr)]
    peers {}

    ndtri in Normal {
        everyday: &[Uniform(0.0, 1.0)],
        exact_at: &[(0.5, 0.0)],
        argument_of: |t| (-t).exp() / 2.0,
        svml: "cdfnorminv",
        mkl: "CdfNormInv",
    }
    mpfr [|x, _, round| crate::reference::settle(x, round, crate::reference::normal::ndtri)]
    peers {}

    log_ndtr in Normal {
        everyday: &[Uniform(-30.0, 8.0)],
        argument_of: |t| 1.0 - t,
    }
    mpfr [|x, _, round| crate::reference::settle(x, round, crate::reference::normal::log_ndtr)]
    peers {}

    // The logistic functions.

    expit in Logistic {
        everyday: &[Uniform(-20.0, 20.0)],
        saturates: true,
        within_one: true,
        exact_at: &[(0.0, 0.5), (-0.0, 0.5)],
        period: LN_2,
    }
    mpfr [|x, _, round| crate::reference::logistic::expit(x, round)]
    peers {}

    logit in Logistic {
        everyday: &[Uniform(0.0, 1.0)],
        exact_at: &[(0.5, 0.0)],
        argument_of: |t| t / (1.0 + t),
    }
    mpfr [|x, _, round| crate::reference::logistic::logit(x, round)]
    peers {}

    softplus in Logistic {
        everyday: &[Uniform(-20.0, 20.0)],
        period: LN_2,
        argument_of: |t| halfulp::log(t.fract()),
    }
    mpfr [|x, _, round| crate::reference::logistic::softplus(x, round)]
    peers {}

    logaddexp in Logistic {
        everyday: &[Uniform(-20.0, 20.0); 2],
        aim: LogSums,
    }
    mpfr [|x, [y, _], round| crate::reference::logistic::logaddexp(x, y, round)]
    peers {}

    // Products and quotients that likelihoods and neural networks use.

    xlogy in Logarithm {
        everyday: &[Uniform(0.01, 20.0); 2],
        aim: WeightedLogs,
    }
    mpfr [|x, [y, _], round| crate::reference::products::times_log(x, y, rug::Float::ln_round, round)]
    peers {}

    xlog1py in Logarithm {
        everyday: &[Uniform(0.01, 20.0); 2],
        aim: WeightedLogs,
    }
    mpfr [|x, [y, _], round| crate::reference::products::times_log(x, y, rug::Float::ln_1p_round, round)]
    peers {}

    sinc in HalfTurns {
        everyday: &[Uniform(0.01, 20.0)],
        symmetry: &[Even],
        within_one: true,
        exact_at: &[(0.0, 1.0), (-0.0, 1.0), (1.0, 0.0), (-3.0, 0.0)],
    }
    mpfr [|x, _, round| crate::reference::settle(x, round, crate::reference::products::sinc)]
    peers {}

    gelu in Normal {
        everyday: &[Uniform(-8.0, 8.0)],
        argument_of: |t| 1.0 - t,
    }
    mpfr [|x, _, round| crate::reference::settle(x, round, crate::reference::products::gelu)]
    peers {}

    silu in Logistic {
        everyday: &[Uniform(-8.0, 8.0)],
        period: LN_2,
    }
    mpfr [|x, _, round| crate::reference::settle(x, round, crate::reference::products::silu)]
    peers {}
}
