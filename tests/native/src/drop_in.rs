//! `use halfulp as libm;` works for every function of the `libm` crate that is not left out.

use std::collections::BTreeSet;
use std::process::Command;

/// The gamma and Bessel functions, which are not correctly rounded there.
const LEFT_OUT: &str =
    "lgamma lgammaf lgamma_r lgammaf_r tgamma tgammaf j0 j0f j1 j1f jn jnf y0 y0f y1 y1f yn ynf";

/// The names. An array of two functions compiles only if their signatures are the same.
macro_rules! with_the_same_signature {
    ($($name:ident)*) => {
        [$({
            let _ = [libm::$name, halfulp::$name];
            stringify!($name)
        }),*]
    };
}

/// The functions for which rustdoc writes a page.
fn public_functions_of_libm() -> BTreeSet<String> {
    let target = tempfile::tempdir().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["doc", "--offline", "--no-deps", "--package", "libm", "--target-dir"]);
    let output = cargo.arg(target.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let pages = target.path().join("doc/libm").read_dir().unwrap();
    let pages = pages.map(|page| page.unwrap().file_name().into_string().unwrap());
    pages.filter_map(|page| Some(page.strip_prefix("fn.")?.strip_suffix(".html")?.into())).collect()
}

#[test]
fn every_function_of_libm_is_provided_or_named_as_left_out() {
    let provided = with_the_same_signature! {
        acos acosf acosh acoshf asin asinf asinh asinhf atan atanf atan2 atan2f atanh atanhf
        cbrt cbrtf cos cosf cosh coshf erf erff erfc erfcf exp expf exp10 exp10f exp2 exp2f
        expm1 expm1f fma fmaf hypot hypotf log logf log10 log10f log1p log1pf log2 log2f pow powf
        sin sinf sincos sincosf sinh sinhf sqrt sqrtf tan tanf tanh tanhf

        ceil ceilf copysign copysignf fabs fabsf fdim fdimf floor floorf fmax fmaxf
        fmaximum fmaximumf fmaximum_num fmaximum_numf fmin fminf fminimum fminimumf
        fminimum_num fminimum_numf fmod fmodf frexp frexpf ilogb ilogbf ldexp ldexpf modf modff
        nextafter nextafterf remainder remainderf remquo remquof rint rintf round roundf
        roundeven roundevenf scalbn scalbnf trunc truncf
    };
    let known = provided.into_iter().chain(LEFT_OUT.split(' ')).map(String::from).collect();
    let public = public_functions_of_libm();
    let unaccounted: Vec<_> = public.symmetric_difference(&known).collect();
    assert!(unaccounted.is_empty(), "only in libm, or only here: {unaccounted:?}");
}
