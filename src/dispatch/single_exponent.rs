//! `pow` and `powi` with an exponent for which the power takes only a few operations: on slices
//! with one exponent, and for `powi` on scalars, whose exponent is mostly a constant.

use super::prelude::*;
use crate::kernel::Attempt;
use crate::lanes::{Doubles, InlinedFused, Singles};
use crate::rounded::power::small_exponent::{SmallExponent, single_integer_power};

/// `INTEGER` is for `powi`.
pub struct SingleExponent<const INTEGER: bool>;

/// What the two widths do differently.
pub trait Width<L: Lanes> {
    fn power(exponent: SmallExponent, x: Vector<L>) -> Attempt<L>;
}

impl<L: Doubles> Width<L> for f64 {
    #[inline(always)]
    fn power(exponent: SmallExponent, x: Vector<L>) -> Attempt<L> {
        exponent.double(x)
    }
}

impl<L: Singles> Width<L> for f32 {
    #[inline(always)]
    fn power(exponent: SmallExponent, x: Vector<L>) -> Attempt<L> {
        exponent.single(x)
    }
}

/// The exponent that a lane holds. That of `powif` is the bits of an `i32`.
#[inline(always)]
fn exponent_in<T: Format, const INTEGER: bool>(lane: T) -> f64 {
    if INTEGER && !T::IS_DOUBLE { (lane.pattern() as i32).into() } else { lane.to_f64() }
}

#[cfg(feature = "half")]
impl<const IN: usize, const OUT: usize> Entry<f32, IN, OUT> {
    /// Whether the job takes the short way here, which is faster than the fast tier's kernel.
    ///
    /// # Safety
    /// The job must be valid, and its last input an integer if `is_integer`.
    #[inline(always)]
    pub unsafe fn takes_small_exponent(self, job: &Job<f32, IN, OUT>, is_integer: bool) -> bool {
        IN == 2 && self.has_small_exponents && job.strides[IN - 1] == 0 && {
            // SAFETY: an input with stride 0 points to a value.
            let lane = unsafe { *job.inputs[IN - 1] };
            let y = if is_integer { exponent_in::<_, true>(lane) } else { lane.into() };
            SmallExponent::of(y).is_some()
        }
    }
}

#[inline(always)]
fn scalar_power<T: Format>(x: T, n: i32) -> Option<[T; 1]> {
    let power = if T::IS_DOUBLE {
        T::from_f64(double_integer_power(x.to_f64(), n)?)
    } else {
        T::from_pattern(single_integer_power(f32::from_pattern(x.pattern()), n)?.pattern())
    };
    Some([power])
}

#[inline(always)]
fn double_integer_power(x: f64, n: i32) -> Option<f64> {
    match n {
        -1 => Some(1.0 / x),
        0 => Some(1.0),
        1 => Some(x),
        2 => Some(x * x),
        _ if Backend::active_is_known_to_fuse() => {
            let base = Vector(Scalar::<f64, InlinedFused>::splat(x));
            let attempt = SmallExponent::of_integer(n)?.double(base);
            attempt.done.all().then_some(attempt.value().0.0)
        }
        _ => None,
    }
}

/// A main loop, as [`Loops`] takes it.
///
/// # Safety
/// The job must be valid, with a single exponent, and `index` at most its length.
#[inline(always)]
unsafe fn small_power_loop<L: Lanes<Float: Width<L>>, const INTEGER: bool>(
    job: &Job<L::Float, 2, 1>,
    mut index: usize,
) -> usize {
    let job = *job;
    // SAFETY: an input with stride 0 points to a value.
    let y = exponent_in::<_, INTEGER>(unsafe { *job.inputs[1] });
    let Some(exponent) = SmallExponent::of(y) else { return index };
    while job.len - index >= L::LEN {
        // SAFETY: the job has a whole block there.
        let attempt = L::Float::power(exponent, unsafe { job.load(index, L::LEN)[0] });
        if !attempt.done.all() {
            break;
        }
        // SAFETY: as above.
        unsafe { job.store(index, L::LEN, attempt.values) };
        index += L::LEN;
    }
    index
}

/// The loops for a small exponent on one backend. What they leave goes to the function's own
/// stages.
macro_rules! small_power_loops {
    ($module:ident, $Backends:pat, $features:literal, $Doubles:ty, $Singles:ty, $most:literal) => {
        pub mod $module {
            use super::*;
            type Block = Pair<<T as Format>::ByWidth<$Doubles, $Singles>>;

            pub static LOOPS: Loops<T, 2, 1> = Loops {
                main: power_loop,
                block: Block::LEN,
                sifts: false,
                stages: &general::$module::STAGES,
            };

            #[target_feature(enable = $features)]
            unsafe fn power_loop(job: &Job<T, 2, 1>, index: usize, _: &mut Room) -> usize {
                // SAFETY: these loops are given only jobs with a single exponent.
                unsafe { small_power_loop::<Block, INTEGER>(job, index) }
            }
        }
    };
}

macro_rules! single_exponent {
    ($name:ident, $float:ty, $integer:literal, $square:ident, $reciprocal:ident, $root:ident) => {
        mod $name {
            use super::*;
            use crate::dispatch::rounded::$name as general;
            use general::scalar;

            type T = $float;
            const INTEGER: bool = $integer;

            for_each_vector_backend!(small_power_loops);

            /// # Safety
            /// The job must be valid and have a single exponent, and `backend` must be the active
            /// one.
            unsafe fn small_power(backend: Backend, job: &Job<T, 2, 1>) {
                for_each_vector_backend!(run_if_chosen, backend, job);
                // SAFETY: passed on to the caller.
                unsafe { general::generic_slice(backend, job) };
            }

            impl Shortcut<T, 2, 1> for SingleExponent<INTEGER> {
                const HAS_SMALL_EXPONENTS: bool = true;

                #[inline(always)]
                fn inlined_scalar([x, n]: [T; 2]) -> Option<[T; 1]> {
                    if INTEGER { scalar_power(x, exponent_in::<T, true>(n) as i32) } else { None }
                }

                #[inline(always)]
                unsafe fn slice(backend: Backend, job: &Job<T, 2, 1>) -> bool {
                    let Job { len, outputs, inputs: [x, y], strides: [stride, 0] } = *job else {
                        return false;
                    };
                    let of_base = Job { len, outputs, inputs: [x], strides: [stride] };
                    // SAFETY: an input with stride 0 points to a value, and a valid job stays valid
                    // without one of its inputs.
                    unsafe {
                        match exponent_in::<T, INTEGER>(*y) {
                            2.0 => $square::ENTRY.slice()(&of_base),
                            -1.0 => $reciprocal::ENTRY.slice()(&of_base),
                            0.5 => $root::ENTRY.slice()(&of_base),
                            y if SmallExponent::of(y).is_some() => small_power(backend, job),
                            _ => return false,
                        }
                    }
                    true
                }
            }
        }
    };
}

entry_points!(square, crate::rounded::power::Square<f64>, f64, NoShortcut, (x) -> (out));
entry_points!(squaref, crate::rounded::power::Square<f32>, f32, NoShortcut, (x) -> (out));
entry_points!(reciprocal, crate::rounded::power::Reciprocal<f64>, f64, NoShortcut, (x) -> (out));
entry_points!(reciprocalf, crate::rounded::power::Reciprocal<f32>, f32, NoShortcut, (x) -> (out));
entry_points!(half_power, crate::rounded::power::HalfPower<f64>, f64, NoShortcut, (x) -> (out));
entry_points!(half_powerf, crate::rounded::power::HalfPower<f32>, f32, NoShortcut, (x) -> (out));

single_exponent!(pow, f64, false, square, reciprocal, half_power);
single_exponent!(powi, f64, true, square, reciprocal, half_power);
single_exponent!(powf, f32, false, squaref, reciprocalf, half_powerf);
single_exponent!(powif, f32, true, squaref, reciprocalf, half_powerf);
