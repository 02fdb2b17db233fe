//! What the C library is built on. `capi/tests` compares its flags with glibc's, on x86-64 alone.

use crate::condition::Condition;
use crate::ensure;
use crate::harness::{Check, Outcome};
use crate::modes::{Mode, flags_raised_by};
use crate::stored;
use halfulp::Backend;
use halfulp::bindings::{Array, Binding, Call, Evident, Exceptions, Float, Limits, Piece};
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

macro_rules! check_outside_of {
    ([$tier:ident $catalog:ident $faults:ident] $(#[$doc:meta])* $name:ident, $namef:ident: $($signature:tt)*) => {{
        use halfulp::bindings::{
            self,
            $tier::{$name as double, $namef as single},
        };
        let (base, wide) = (stringify!($name), bindings::rounded::$name::BINDING);
        $faults.extend(check_outside(&$catalog, base, double::BINDING, wide).err());
        $faults.extend(check_outside(&$catalog, base, single::BINDING, wide).err());
    }};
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
    checks.extend(Check::on_each_backend("exceptions::outside_domains_agree", || {
        let (rounded, fast) = (halfulp_catalog::rounded(), halfulp_catalog::fast());
        let mut faults = Vec::<String>::new();
        for_each_function!(check_outside_of rounded rounded faults);
        for_each_function!(check_outside_of fast fast faults);
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }));
    checks
}

fn domain_cases() -> usize {
    std::env::var("HALFULP_DOMAIN_CASES")
        .map_or(DOMAIN_CASES, |count| count.parse().expect("HALFULP_DOMAIN_CASES is a number"))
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
    let Some(domain) = &binding.scalar_domain else { return Ok(()) };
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
    let drawn = (0..domain_cases()).map(|turn| {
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

/// The numbers at and beside each bound of a function's evident results.
fn bounds<T: Real>(function: &Function<T>) -> Vec<T> {
    let pieces = match function.record().facts.evident {
        Some(Evident::Pieces(pieces)) => pieces.to_vec(),
        Some(Evident::Both(lists)) => lists.concat(),
        _ => Vec::new(),
    };
    let bound = |piece| match piece {
        Piece::Above(bound, _) | Piece::BelowMinus(bound, _) | Piece::Within(bound, _) => {
            T::of(bound[usize::from(T::BITS == 32)])
        }
        Piece::Exactly(x, _) => T::of(x.abs()),
        Piece::Itself => T::power_of_two(if T::BITS == 32 { -30 } else { -60 }),
        Piece::Slope(_) => T::power_of_two(-60),
    };
    let sizes = pieces.into_iter().map(|piece| bound(piece).bits());
    let around = sizes.flat_map(|bits| [bits.saturating_sub(1), bits, bits + 1]);
    around.flat_map(|bits| [bits, bits | T::SIGN]).map(T::with_bits).collect()
}

/// A number of any size, often a subnormal one, a short one, or one of about the size of `other`.
fn anywhere<T: Real>(other: T, random: &mut Random) -> T {
    let (fraction_bits, size) = (u64::from(T::PRECISION) - 1, random.bits() % T::SIGN);
    let near = |centre: T, binades: u64| {
        (centre.bits() + size % ((2 * binades) << fraction_bits))
            .wrapping_sub(binades << fraction_bits)
    };
    let bits = match random.bits() % 8 {
        0 => (size % (4 << fraction_bits)) >> (random.bits() % fraction_bits),
        1 | 2 => near(other, 1 << (random.bits() % 7)),
        3 | 4 => near(T::of(16.0), 8),
        5 => near(T::power_of_two(-60), 2),
        _ => size,
    };
    let cut = if random.one_in(4) { random.bits() % fraction_bits } else { 0 };
    T::with_bits((bits % T::SIGN) >> cut << cut | random.bits() & T::SIGN)
}

/// What C answers without the kernel must be what the kernel and the rules give, in any mode.
fn check_outside<T: Real + Float, const IN: usize, const OUT: usize>(
    tier: &Tier,
    base: &str,
    binding: &Binding<T, IN, OUT>,
    wide: &Binding<f64, IN, OUT>,
) -> Outcome {
    fn inside<T: Float, const IN: usize, const OUT: usize>(
        binding: &Binding<T, IN, OUT>,
        args: [T; IN],
    ) -> [T; OUT] {
        assert!(binding.scalar_domain.is_some_and(|domain| domain.contains::<T, IN, true>(args)));
        binding.scalar(args).0
    }
    let function = tier.get::<T>(base).expect("the catalog follows the same list");
    let mut cases = combinations(&function, &[essential_values(), bounds(&function)].concat());
    // Three arguments have thousands of combinations.
    cases = cases.iter().copied().step_by(cases.len().div_ceil(domain_cases()) | 1).collect();
    let mut random = Random::new(8);
    for mut case in Range::Everyday.sample(&function, domain_cases() / 3, 9) {
        for which in (0..IN).filter(|&it| function.arguments[it] == halfulp_catalog::Kind::Float) {
            case[which] = anywhere(case[0], &mut random);
        }
        cases.push(case);
    }

    let mut answered = 0;
    for case in cases {
        let (args, mut outcomes) = (lanes(&function, case), [None; 2]);
        let outside = || {
            let args = std::hint::black_box(args);
            binding.outside_domain(args, |it| inside(binding, it), wide, |it| inside(wide, it))
        };
        let raised = flags_raised_by(&mut || outcomes[0] = outside());
        ensure!(raised == 0, "{} raised the flags {raised:#x}", function.show(case));
        Mode::WORST.run(&mut || outcomes[1] = outside());
        for (results, exceptions) in outcomes.into_iter().flatten() {
            let (right, due) = binding.scalar(args);
            let agrees = results.iter().zip(right).all(|(result, right)| result.same(right));
            ensure!(
                agrees && exceptions == due,
                "{} is {right:?} with {due:?}, not {results:?} with {exceptions:?}",
                function.show(case)
            );
            answered += 1;
        }
    }
    let is_due =
        function.record().facts.evident.is_some() && function.record().integer_argument().is_none();
    ensure!(answered > 0 || !is_due, "{} has no evident result", function.name);
    Ok(())
}
