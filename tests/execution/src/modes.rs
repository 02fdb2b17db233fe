//! Slices give the default mode's bits in every floating-point mode, and leave the mode as it was.

use crate::harness::Check;
use crate::{difference, stored};
use halfulp_catalog::{Case, Columns, Form, Function, Input, Real, Results, rounded, tiers};
use std::arch::asm;
use std::hint::black_box;

/// The control bits of MXCSR or FPCR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode(u64);

#[cfg(target_arch = "x86_64")]
impl Mode {
    pub const DEFAULT: Self = Self(0x1f80);
    /// Each of these flips bits of the default. The roundings are up, down and toward zero.
    const ROUNDINGS: [u64; 3] = [2 << 13, 1 << 13, 3 << 13];
    /// Results are flushed, arguments are, and both are.
    const FLUSHINGS: [u64; 3] = [0x8000, 0x40, 0x8040];
    const TRAPS: u64 = 0x1f80;

    pub fn current() -> Self {
        let mut word = 0_u32;
        // SAFETY: the instruction only writes the word.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut word) };
        Self(u64::from(word) & !0x3f)
    }

    fn set(self) {
        // SAFETY: the tests do no arithmetic of their own until the default is back.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &self.0) };
    }
}

#[cfg(target_arch = "aarch64")]
impl Mode {
    pub const DEFAULT: Self = Self(0);
    /// Each of these flips bits of the default. The roundings are up, down and toward zero.
    const ROUNDINGS: [u64; 3] = [1 << 22, 2 << 22, 3 << 22];
    /// The default NaN, the alternative handling of subnormals, and plain flushing.
    const FLUSHINGS: [u64; 3] = [1 << 25, 0b11, 1 << 24];
    /// Most CPUs ignore these.
    const TRAPS: u64 = 0x9f00;

    pub fn current() -> Self {
        let word;
        // SAFETY: the instruction only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) word) };
        Self(word)
    }

    fn set(self) {
        // SAFETY: the tests do no arithmetic of their own until the default is back.
        unsafe { asm!("msr fpcr, {}", in(reg) self.0) };
    }
}

impl Mode {
    /// It rounds up, flushes subnormals and traps on everything.
    pub const WORST: Self =
        Self(Self::DEFAULT.0 ^ Self::ROUNDINGS[0] ^ Self::FLUSHINGS[2] ^ Self::TRAPS);

    /// Every rounding, with every flushing, with and without traps.
    pub fn all() -> Vec<Self> {
        let mut modes = vec![Self::DEFAULT];
        for choices in [&Self::ROUNDINGS[..], &Self::FLUSHINGS, &[Self::TRAPS]] {
            let changed =
                modes.iter().flat_map(|mode| choices.iter().map(|bits| Self(mode.0 ^ bits)));
            modes.extend(changed.collect::<Vec<_>>());
        }
        modes
    }

    /// Runs `work` in this mode.
    ///
    /// # Panics
    /// If `work` leaves another mode behind.
    pub fn run(self, work: &mut dyn FnMut()) {
        self.set();
        let before = Self::current();
        black_box(work)();
        let after = Self::current();
        Self::DEFAULT.set();
        assert_eq!(before, after, "the mode was not restored");
    }
}

/// The flags that `work` raises in the default mode, other than inexact. On x86-64 they include
/// that for a subnormal operand.
pub fn flags_raised_by(work: &mut dyn FnMut()) -> u64 {
    let mut flags = 0_u64;
    // SAFETY: the instructions only clear and read the flags.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        {
            Mode::DEFAULT.set();
            black_box(work)();
            asm!("stmxcsr [{}]", in(reg) &raw mut flags);
            flags & 0x1f
        }
        #[cfg(target_arch = "aarch64")]
        {
            asm!("msr fpsr, {}", in(reg) flags);
            black_box(work)();
            asm!("mrs {}, fpsr", out(reg) flags);
            flags & 0xf
        }
    }
}

pub(crate) fn checks() -> Vec<Check> {
    let mut checks = Check::on_each_backend("modes::slices_ignore_the_mode", || {
        tiers().iter().for_each(|tier| tier.for_each(check, check));
    });
    checks.extend(Check::on_each_backend("modes::one_exponent_ignores_the_mode", || {
        check_one_exponent::<f64>();
        check_one_exponent::<f32>();
    }));
    checks.extend(Check::on_each_backend("modes::known_faults_stay_fixed", known_faults));
    checks
}

fn run_in<T: Real>(
    mode: Mode,
    function: &Function<T>,
    form: Form,
    inputs: &[Input<T>],
) -> Vec<Results<T>> {
    let Input::Floats(first) = inputs[0] else { panic!("the first operand is a slice") };
    let (mut first, mut second) = (first.to_vec(), vec![T::default(); first.len()]);
    let outputs = &mut [&mut first[..], &mut second][..function.outputs];
    mode.run(&mut || match form {
        Form::InPlace => (function.in_place)(&inputs[1..], outputs),
        _ => (function.slice)(inputs, outputs),
    });
    first.into_iter().zip(second).map(Into::into).collect()
}

fn check<T: Real>(function: &Function<T>) {
    let (cases, _) = stored::vectors(function);
    let expected = function.run(Form::Scalar, &cases);
    let compare = |mode, form, start: usize, len: usize| {
        let (cases, expected) = (&cases[start..][..len], &expected[start..][..len]);
        let results =
            run_in(mode, function, form, &Columns::of(function.arguments, cases).inputs());
        assert_eq!(difference(function, cases, &results, expected), None, "{form:?} in {mode:x?}");
    };
    compare(Mode::WORST, Form::Slice, 0, cases.len());
    // Each mode takes a few of the cases, so that an emulator gets through them all.
    for (turn, mode) in Mode::all().into_iter().enumerate() {
        let (start, form) = (turn * 37 % (cases.len() - 17), Form::ALL[1 + turn / 4 % 2]);
        compare(mode, form, start, 17);
        compare(mode, form, start, 1 + turn % 7);
    }
}

fn check_one_exponent<T: Real>() {
    let powers = [2.0, -1.0, 0.5].map(|y| ("pow", T::of(y)));
    // The last does not fit an `f32`, so its conversion is inexact.
    let integer_powers = [2, -1, i32::MAX].map(|n| ("powi", T::carrying(n)));
    for (name, exponent) in powers.into_iter().chain(integer_powers) {
        let function = rounded().get::<T>(name).unwrap();
        let bases: Vec<T> = stored::vectors(&function).0.iter().map(|case| case[0]).collect();
        let cases: Vec<Case<T>> = bases.iter().map(|&x| [x, exponent, x]).collect();
        let inputs = [Input::Floats(&bases), Input::Value(exponent)];
        let results = run_in(Mode::WORST, &function, Form::Slice, &inputs);
        let expected = function.run(Form::Scalar, &cases);
        assert_eq!(difference(&function, &cases, &results, &expected), None);
    }
}

/// Arguments on which this library or another was far off in some mode.
fn known_faults() {
    fn gives<T: Real>(name: &str, case: [T; 2], right: T) {
        let function = rounded().get::<T>(name).unwrap();
        for (mode, len) in Mode::all().into_iter().flat_map(|mode| [(mode, 1), (mode, 64)]) {
            let columns = Columns::of(function.arguments, &vec![[case[0], case[1], right]; len]);
            for [result, _] in run_in(mode, &function, Form::Slice, &columns.inputs()) {
                assert!(result.same(right), "{name}{case:?} is {result:?} in {mode:x?}");
            }
        }
    }

    gives("rsqrt", [1e-40_f32, 0.0], f32::from_bits(0x60ad_790a));
    gives("log", [1e-38_f32, 0.0], -87.49823);
    gives("sin", [1e-30_f32, 0.0], 1e-30);
    gives("pow", [f32::MAX, 1.0], f32::MAX);
    gives("cospi", [1e-200, 0.0], 1.0);
    gives("hypot", [0.0, 0.0], 0.0);
    gives(
        "sin",
        [f64::from_bits(0xc003_8030_3c07_ee0b), 0.0],
        f64::from_bits(0xbfe4_b674_9790_d60a),
    );
    gives("cos", [2.319377313746917e184, 0.0], -0.550556898202866);
}
