//! What the C library is built on. `capi/tests` compares its flags with glibc's, on x86-64 alone.

use crate::condition::Condition;
use crate::ensure;
use crate::harness::{Check, Outcome};
use crate::modes::{Mode, flags_raised_by};
use crate::stored;
use halfulp::Backend;
use halfulp::bindings::{Array, Binding, Call, Exceptions, Float, Limits};
use halfulp::internals::with_backend;
use halfulp_catalog::{Case, Function, Random, Range, Real, Tier, combinations, essential_values};
use std::array::from_fn;

include!("../../../src/list.rs");

/// Random cases for each domain. `HALFULP_DOMAIN_CASES` can ask for more.
const DOMAIN_CASES: usize = 300;

#[cfg(target_arch = "x86_64")]
const FUSED: Backend = Backend::Avx2;
#[cfg(target_arch = "aarch64")]
const FUSED: Backend = Backend::Neon;

macro_rules! check_arrays_of {
    ([$tier:ident $catalog:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $($signature:tt)*) => {
        check_arrays(&$catalog, stringify!($name), halfulp::bindings::$tier::$name::BINDING);
        check_arrays(&$catalog, stringify!($name), halfulp::bindings::$tier::$namef::BINDING);
    };
}

macro_rules! check_domains_of {
    ([$tier:ident $catalog:ident $faults:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $($signature:tt)*) => {
        $faults.extend(check_domains_of!($tier, $catalog, $name, $name, f64).err());
        $faults.extend(check_domains_of!($tier, $catalog, $name, $namef, f32).err());
    };
    ($tier:ident, $catalog:ident, $base:ident, $name:ident, $float:ty) => {{
        use halfulp::bindings::$tier::OneLane;
        use halfulp::bindings::$tier::$name::{BINDING, Kernel};
        use halfulp::internals::$tier::$name::{IN, OUT};

        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,fma"))]
        fn quietly(args: [$float; IN]) -> Option<[$float; OUT]> {
            // SAFETY: this is compiled for FMA, and the kernel is the function's.
            unsafe { BINDING.quietly::<Kernel, OneLane<$float>>(args.map(Into::into)) }
                .map(|results| results.map(Into::into))
        }
        #[allow(unused_mut)]
        let mut quietly: unsafe fn(_) -> _ = quietly;
        #[cfg(target_arch = "x86_64")]
        if const { halfulp::bindings::$tier::$name::DIFFERS_ON_AVX512 } {
            #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
            fn on_avx512(args: [$float; IN]) -> Option<[$float; OUT]> {
                // SAFETY: this is compiled for `avx512`, and the kernel is the function's.
                unsafe { BINDING.quietly::<Kernel, _>(args.map(halfulp::bindings::Avx512Lane)) }
                    .map(|results| results.map(|result| result.0))
            }
            if Backend::active() == Backend::Avx512 {
                quietly = on_avx512;
            }
        }
        check_domain(&$catalog, stringify!($base), BINDING, quietly)
            .map_err(|fault| format!("{}: {fault}", stringify!($tier)))
    }};
}

fn check_fast_domains(faults: &mut Vec<String>) {
    let fast = halfulp_catalog::fast();
    for_each_function!(check_domains_of fast fast faults);
}

pub fn checks() -> Vec<Check> {
    let mut checks = Check::on_each_backend("exceptions::arrays_agree_with_scalars", || {
        let (rounded, fast) = (halfulp_catalog::rounded(), halfulp_catalog::fast());
        for_each_function!(check_arrays_of rounded rounded);
        for_each_function!(check_arrays_of fast fast);
    });
    checks.push(Check::new("exceptions::domains_are_quiet", Condition::to_run(FUSED), || {
        let mut faults = Vec::new();
        with_backend(FUSED, || {
            let rounded = halfulp_catalog::rounded();
            for_each_function!(check_domains_of rounded rounded faults);
            check_fast_domains(&mut faults);
        });
        ensure!(faults.is_empty(), "{}", faults.join("\n"));
        Ok(())
    }));
    let on_avx512 = Condition::to_run(Backend::Avx512);
    checks.push(Check::new("exceptions::fast_domains_are_quiet_on_avx512", on_avx512, || {
        let mut faults = Vec::new();
        with_backend(Backend::Avx512, || check_fast_domains(&mut faults));
        ensure!(faults.is_empty(), "{}", faults.join("\n"));
        Ok(())
    }));
    checks
}

/// An `i32` operand goes from the catalog's form to the kernels'.
fn lanes<T: Real + Float, const IN: usize>(function: &Function<T>, case: Case<T>) -> [T; IN] {
    from_fn(|which| match function.arguments[which] {
        halfulp_catalog::Kind::Float => case[which],
        halfulp_catalog::Kind::Integer => T::integer_lane(case[which].carried()),
    })
}

/// Each special case goes among ordinary ones. Nothing may be raised, only reported.
fn check_arrays<T: Real + Float, const IN: usize, const OUT: usize>(
    tier: &Tier,
    base: &str,
    binding: &Binding<T, IN, OUT>,
) {
    const LEN: usize = 17;
    let function = tier.get::<T>(base).expect("the catalog follows the same list");
    let ordinary = Range::Everyday.sample(&function, LEN, 5);
    let specials = combinations(&function, &essential_values());
    for (turn, &special) in specials.iter().step_by(specials.len().div_ceil(30) | 1).enumerate() {
        let mut cases = ordinary.clone();
        cases[turn % LEN] = special;
        let columns = halfulp_catalog::Columns::of(function.arguments, &cases);
        let floats = columns.floats.iter().map(|column| Array::new(column.as_ptr(), 1));
        let integers = columns.integers.iter().map(|column| Array::new(column.as_ptr(), 1));
        let inputs: Vec<_> = floats.chain(integers).collect();
        let mut results = [[T::default(); LEN]; OUT];
        let inputs = from_fn(|which| inputs[which]);
        let outputs = results.each_mut().map(|row| Array::new(row.as_mut_ptr(), 1));

        let (args, mut alone, mut together) = (lanes(&function, special), None, None);
        let raised = flags_raised_by(&mut || {
            alone = Some(binding.scalar(args));
            // SAFETY: each operand is an array of its own, of that length.
            together = Some(binding.arrays(&unsafe { Call::<T, _, _>::new(inputs, outputs, LEN) }));
        });
        let mut in_another_mode = None;
        Mode::WORST.run(&mut || in_another_mode = Some(binding.scalar(args)));

        let (shown, expected) = (function.show(special), (function.scalar)(special));
        assert_eq!(raised, 0, "{shown} raised flags");
        for (values, exceptions) in [alone, in_another_mode].map(Option::unwrap) {
            assert_eq!(Some(exceptions), together, "{shown}");
            for (which, value) in values.into_iter().enumerate() {
                let right = expected[which];
                assert!(value.same(right) && results[which][turn % LEN].same(right), "{shown}");
            }
        }
    }
}

/// A number from a little below the domain to a little above, often at an end or with few bits.
fn near<T: Real>(domain: &Limits, random: &mut Random) -> T {
    let [least, most] = [domain.least, domain.most].map(|end| T::of(end).bits());
    let bits = match random.bits() % 16 {
        0 => 0,
        1 => least + random.bits() % 4,
        2 => most - 1 - random.bits() % 4,
        3 => T::of(1.0).bits() + random.bits() % 9 - 4,
        4 => T::of(random.uniform(0.0, 50.0).round() * std::f64::consts::FRAC_PI_2).bits(),
        _ => least + random.bits() % (most - least),
    };
    let cut = if random.one_in(4) { random.bits() % u64::from(T::PRECISION) } else { 0 };
    T::with_bits(bits >> cut << cut | random.bits() & T::SIGN)
}

fn check_domain<T: Real + Float, const IN: usize, const OUT: usize>(
    tier: &Tier,
    base: &str,
    binding: &Binding<T, IN, OUT>,
    quietly: unsafe fn([T; IN]) -> Option<[T; OUT]>,
) -> Outcome {
    let function = tier.get::<T>(base).expect("the catalog follows the same list");
    let Some(domain) = &binding.domain else { return Ok(()) };
    let count = std::env::var("HALFULP_DOMAIN_CASES")
        .map_or(DOMAIN_CASES, |count| count.parse().expect("HALFULP_DOMAIN_CASES is a number"));
    // SAFETY: the backend with FMA is active.
    let quietly = |args| unsafe { quietly(args) };

    let everyday = Range::Everyday.sample(&function, 100, 6);
    let taken = everyday.iter().filter(|&&case| quietly(lanes(&function, case)).is_some()).count();
    ensure!(taken >= 90, "{} takes only {taken}% of everyday cases quietly", function.name);
    for mode in Mode::all().into_iter().take(4).skip(1) {
        let args = lanes(&function, everyday[0]);
        mode.run(&mut || assert!(quietly(args).is_none(), "{mode:x?} went unnoticed"));
    }

    let mut random = Random::new(7);
    let drawn = (0..count).map(|turn| {
        let mut case = everyday[turn % everyday.len()];
        for (arg, kind) in case.iter_mut().zip(function.arguments) {
            if *kind == halfulp_catalog::Kind::Float {
                *arg = near(domain, &mut random);
            } else if random.one_in(2) {
                *arg = T::carrying(random.bits() as i32 >> (random.bits() % 32));
            }
        }
        case
    });
    for case in drawn.chain(stored::vectors(&function).0) {
        let (args, mut results) = (lanes(&function, case), None);
        let raised = flags_raised_by(&mut || results = quietly(args));
        ensure!(raised == 0, "{} raised the flags {raised:#x}", function.show(case));
        if domain.contains::<T, IN, true>(args) {
            let (right, exceptions) = binding.scalar(args);
            ensure!(exceptions == Exceptions::NONE, "{}: {exceptions:?}", function.show(case));
            let agrees = |results: [T; OUT]| results.iter().zip(right).all(|(a, b)| a.same(b));
            ensure!(results.is_none_or(agrees), "{} differs", function.show(case));
        }
    }
    Ok(())
}
