//! The slices of `f16` and `bf16` are correctly rounded, on every backend.

use half::{bf16, f16};
use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{Kind, Random};
use halfulp_check::half::stored::HalfDigests;
use halfulp_check::half::sweep::{fingerprint, sweep};
use halfulp_check::half::{Half, HalfFunction, Operand, Verifier, fast, nearest, rounded};
use halfulp_check::styles;

/// Defines a test of each format, from the generic function of that name.
macro_rules! in_both_formats {
    ($($name:ident),*) => {$(
        mod $name {
            #[test]
            fn f16() {
                super::$name::<half::f16>();
            }

            #[test]
            fn bf16() {
                super::$name::<half::bf16>();
            }
        }
    )*};
}

in_both_formats!(
    every_input_of_one_argument,
    every_first_argument_beside_some_second_ones,
    multiply_add_rounds_once,
    every_length,
    the_fast_tier_is_within_one_place,
    the_reference_rounds_to_nearest
);

fn with_arguments<H: Half>(count: usize) -> impl Iterator<Item = HalfFunction<H>> {
    rounded().into_iter().filter(move |function| function.double.arguments.len() == count)
}

fn verify<H: Half>(function: &HalfFunction<H>, operands: &[Operand<H>]) {
    let mut verifier = Verifier::new::<H>(function.double);
    for &backend in Backend::available() {
        let results = with_backend(backend, || function.run(operands));
        verifier.check(operands, &results).unwrap_or_else(|error| panic!("on {backend}: {error}"));
    }
}

fn random_floats<H: Half>(random: &mut Random, len: usize) -> Vec<H> {
    (0..len).map(|_| H::with_bits(random.uniform(0.0, 65536.0) as u16)).collect()
}

fn every_input_of_one_argument<H: Half>() {
    let all = H::all();
    with_arguments(1).for_each(|function| verify(&function, &[Operand::Floats(&all)]));
}

/// Small exponents make exact ties, and large powers of two make subnormal quotients.
fn every_first_argument_beside_some_second_ones<H: Half>() {
    let all = H::all();
    for function in with_arguments::<H>(2) {
        if function.double.arguments[1] == Kind::Integer {
            for n in [-2, -1, 1, 2, 3, 7, -100, 70_000, i32::MAX] {
                verify(&function, &[Operand::Floats(&all), Operand::Integers(&vec![n; all.len()])]);
            }
        } else {
            let mut seconds =
                Vec::from([-2.0, 0.5, 2.0, 3.0, 24576.0].map(|y| vec![H::of(y); 1 << 16]));
            seconds.push(random_floats(&mut Random::new(1), all.len()));
            for second in &seconds {
                verify(&function, &[Operand::Floats(&all), Operand::Floats(second)]);
            }
        }
    }
}

/// Many products with 1.5 are midpoints, which the least addend must tip.
fn multiply_add_rounds_once<H: Half>() {
    let (all, mut random) = (H::all(), Random::new(2));
    let mut addends = Vec::from([0, 1, 0x8001].map(|bits| vec![H::with_bits(bits); all.len()]));
    addends.push(random_floats(&mut random, all.len()));
    let factors = [vec![H::of(1.5); all.len()], random_floats(&mut random, all.len())];
    for function in with_arguments::<H>(3) {
        for (b, c) in [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3)] {
            verify(&function, &[&all[..], &factors[b], &addends[c]].map(Operand::Floats));
        }
    }
}

/// Lengths around a group and a chunk, with a midpoint at every other place.
fn every_length<H: Half>() {
    let function = with_arguments::<H>(3).next().expect("fma is listed");
    for len in (0..70).chain([319, 320, 321, 1023, 1024, 1025]) {
        let a = Vec::from_iter((0..len).map(|index| H::with_bits(0x5000 + index as u16 % 32)));
        let (b, c) = (vec![H::of(1.5); len], vec![H::with_bits(1); len]);
        verify(&function, &[&a[..], &b, &c].map(Operand::Floats));
    }
}

fn the_fast_tier_is_within_one_place<H: Half>() {
    let (all, mut random) = (H::all(), Random::new(3));
    let others = [(); 2].map(|()| random_floats::<H>(&mut random, all.len()));
    let integers = Vec::from_iter((0..all.len() as i32).map(|index| index % 19 - 9));
    for (rounded, fast) in rounded::<H>().into_iter().zip(fast::<H>()) {
        let columns = rounded.double.arguments.iter().zip([&all, &others[0], &others[1]]);
        let operands = Vec::from_iter(columns.map(|(kind, floats)| match kind {
            Kind::Float => Operand::Floats(floats),
            Kind::Integer => Operand::Integers(&integers),
        }));
        // The backend must not change between the two forms that are compared.
        let results = with_backend(Backend::active(), || fast.run(&operands));
        let places = u16::from(!rounded.double.entry().is_basic_operation);
        for (right, result) in rounded.run(&operands).concat().into_iter().zip(results.concat()) {
            let both_nan = right.wide().is_nan() && result.wide().is_nan();
            let is_near = right.bits().abs_diff(result.bits()) <= places;
            assert!(both_nan || is_near, "{} is {result:?}, not {right:?}", fast.double.name);
        }
    }
}

fn the_reference_rounds_to_nearest<H: Half>() {
    let all = H::all();
    for pair in all.windows(2).take_while(|pair| pair[0].wide().is_finite()) {
        let (low, high) = (pair[0].wide(), pair[1].wide());
        let middle = (low + high.min(2.0_f64.powi(H::MAX_EXPONENT + 1))) / 2.0;
        let even = if pair[0].bits() % 2 == 0 { low } else { high };
        let rounded = [low, middle.next_down(), middle, middle.next_up()].map(nearest::<H>);
        assert_eq!(rounded, [low, low, even, high]);
    }
}

#[test]
fn rounding_twice_is_noticed() {
    let mut exp = rounded::<f16>().into_iter().find(|it| it.double.name == "exp").unwrap();
    exp.slice = |operands, [out, _]| {
        let [Operand::Floats(xs)] = operands else { unreachable!() };
        *out = xs.iter().map(|x| f16::from_f32(halfulp::expf(x.to_f32()))).collect();
    };
    let error = sweep(&exp, 1).err().expect("some results are wrong").to_string();
    assert!(error.starts_with("in f16, exp("), "{error}");
}

/// In each of these, the `f64` result is a midpoint and the exact one is not.
#[test]
fn what_lies_beyond_f64_decides() {
    let [least, a, b] = [bf16::from_bits(1), bf16::from_f32(1.5), bf16::from_f32(131.0)];
    assert_eq!(halfulp::vec::fma(a, b, least), [bf16::from_f32(197.0)]);
    assert_eq!(halfulp::vec::fma(a, b, bf16::ZERO), [bf16::from_f32(196.0)]);
    assert_eq!(halfulp::vec::atan2(bf16::from_bits(3), bf16::from_f32(2.0)), [least]);
}

#[test]
fn all_pairs_were_swept_with_todays_code() {
    let due = HalfDigests::read().unwrap().due_sweeps();
    assert!(due.is_empty(), "today's code has not been swept, so run:\n{}", due.join("\n"));
}

#[test]
fn a_missing_or_stale_line_names_its_command() {
    let text = HalfDigests::read().unwrap().to_string();
    let line = text.lines().find(|line| line.starts_with("logaddexp bf16")).unwrap();
    let stale = line.replace(line.split_whitespace().nth(3).unwrap(), "0123456789abcdef");
    for changed in ["", &stale] {
        let due = HalfDigests::parse(&text.replace(line, changed)).unwrap().due_sweeps();
        assert!(due.contains(&"cargo run --release -p halfulp-check -- half logaddexp".into()));
    }
}

#[test]
fn a_lost_tie_rule_changes_the_fingerprint() {
    let mut atan2 = rounded::<bf16>().into_iter().find(|it| it.double.name == "atan2").unwrap();
    let with_rule = fingerprint(&atan2, styles::FUSED_VECTOR);
    atan2.slice = |operands, [out, _]| {
        let [Operand::Floats(ys), Operand::Floats(xs)] = operands else { unreachable!() };
        let angles = ys.iter().zip(*xs).map(|(y, x)| halfulp::atan2(y.wide(), x.wide()));
        *out = angles.map(|angle| bf16::from_f64(nearest::<bf16>(angle))).collect();
    };
    assert_ne!(fingerprint(&atan2, styles::FUSED_VECTOR), with_rule);
}

#[test]
fn no_backend_changes_a_fingerprint() {
    let pow = rounded::<f16>().into_iter().find(|it| it.double.name == "pow").unwrap();
    let on = |backend| with_backend(backend, || fingerprint(&pow, styles::FUSED_VECTOR));
    Backend::available().iter().for_each(|&backend| assert_eq!(on(backend), on(Backend::Portable)));
}
