//! `use halfulp as libm;` and the stand-in in `compat/libm` have all of the `libm` crate's API.

use std::collections::BTreeSet;
use std::process::Command;

#[path = "../../../compat/libm/src/functions.rs"]
mod stand_in;

/// The names. An array of functions compiles only if their signatures are the same.
macro_rules! with_the_same_signature {
    ($($name:ident $namef:ident),*) => {
        [$({
            let _ = [libm::$name, halfulp::$name, stand_in::$name];
            let _ = [libm::$namef, halfulp::$namef, stand_in::$namef];
            let _ = [libm::$name, stand_in::Libm::<f64>::$name];
            let _ = [libm::$namef, stand_in::Libm::<f32>::$name];
            [stringify!($name), stringify!($namef)]
        }),*]
    };
}

/// The functions for which rustdoc writes a page, and the names of those of `Libm`.
fn public_functions_of_libm() -> [BTreeSet<String>; 2] {
    let target = tempfile::tempdir().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["doc", "--offline", "--no-deps", "--package", "libm", "--target-dir"]);
    let output = cargo.arg(target.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let pages = target.path().join("doc/libm").read_dir().unwrap();
    let pages = pages.map(|page| page.unwrap().file_name().into_string().unwrap());
    let free =
        pages.filter_map(|page| Some(page.strip_prefix("fn.")?.strip_suffix(".html")?.into()));
    let page = std::fs::read_to_string(target.path().join("doc/libm/struct.Libm.html")).unwrap();
    let inherent = page.split("id=\"synthetic-implementations\"").next().unwrap();
    let anchors = inherent.split("id=\"method.").skip(1);
    let associated = anchors.map(|anchor| anchor.split(['"', '-']).next().unwrap().into());
    [free.collect(), associated.collect()]
}

#[test]
fn every_function_of_libm_is_provided() {
    let provided = with_the_same_signature! {
        acos acosf, acosh acoshf, asin asinf, asinh asinhf, atan atanf, atan2 atan2f, atanh atanhf,
        cbrt cbrtf, ceil ceilf, copysign copysignf, cos cosf, cosh coshf, erf erff, erfc erfcf,
        exp expf, exp10 exp10f, exp2 exp2f, expm1 expm1f, fabs fabsf, fdim fdimf, floor floorf,
        fma fmaf, fmax fmaxf, fmaximum fmaximumf, fmaximum_num fmaximum_numf, fmin fminf,
        fminimum fminimumf, fminimum_num fminimum_numf, fmod fmodf, frexp frexpf, hypot hypotf,
        ilogb ilogbf, j0 j0f, j1 j1f, jn jnf, ldexp ldexpf, lgamma lgammaf, lgamma_r lgammaf_r,
        log logf, log10 log10f, log1p log1pf, log2 log2f, modf modff, nextafter nextafterf,
        pow powf, remainder remainderf, remquo remquof, rint rintf, round roundf,
        roundeven roundevenf, scalbn scalbnf, sin sinf, sincos sincosf, sinh sinhf, sqrt sqrtf,
        tan tanf, tanh tanhf, tgamma tgammaf, trunc truncf, y0 y0f, y1 y1f, yn ynf
    };
    let [free, mut associated] = public_functions_of_libm();
    assert_eq!(free, provided.as_flattened().iter().map(|&name| name.into()).collect());

    let _ = [libm::Libm::<f64>::fmaximumf, stand_in::Libm::<f64>::fmaximumf];
    let _ = [libm::Libm::<f64>::fmaximum_numf, stand_in::Libm::<f64>::fmaximum_numf];
    let _ = [libm::Libm::<f64>::fminimumf, stand_in::Libm::<f64>::fminimumf];
    let _ = [libm::Libm::<f64>::fminimum_numf, stand_in::Libm::<f64>::fminimum_numf];
    associated.retain(|name| provided.iter().all(|[double, _]| name != double));
    assert_eq!(
        Vec::from_iter(associated),
        ["fmaximum_numf", "fmaximumf", "fminimum_numf", "fminimumf"]
    );
}

#[test]
fn the_stand_in_calls_the_function_of_each_width() {
    use stand_in::Libm;

    assert_eq!(Libm::<f64>::atan2(1.0, 2.0), halfulp::atan2(1.0, 2.0));
    assert_eq!(Libm::<f32>::lgamma_r(-0.5), halfulp::lgammaf_r(-0.5));
    assert_eq!(Libm::<f32>::fmaximum_num(-0.0, 0.0).to_bits(), 0);
}
