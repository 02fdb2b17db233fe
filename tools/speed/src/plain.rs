//! Loops of one instruction, which show what memory and the hardware allow.

use crate::input::Input;
use crate::subject::Subject;
use halfulp::Backend;
use halfulp_peers::{Chunk, Loop, Real};

/// What `pow` comes down to for a single exponent, and otherwise a copy.
pub fn loop_for(subject: &Subject, input: Input, backend: Backend) -> Loop {
    macro_rules! in_width {
        ($float:ty) => {
            match input {
                Input::SingleExponent(2.0) => map(backend, |x: $float| x * x),
                Input::SingleExponent(0.5) => map(backend, <$float>::sqrt),
                Input::SingleExponent(-1.0) => map(backend, <$float>::recip),
                _ => Box::new(|arrays| {
                    let chunk = arrays.whole::<$float>();
                    chunk.outputs[0].copy_from_slice(chunk.inputs[0]);
                }),
            }
        };
    }
    if subject.is_double { in_width!(f64) } else { in_width!(f32) }
}

/// A loop that the compiler vectorizes as widely as AVX2, if the backend is that wide.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn map<T: Real>(backend: Backend, operation: impl Fn(T) -> T + Copy + 'static) -> Loop {
    #[inline(always)]
    fn run<T: Real>(chunk: Chunk<T>, operation: impl Fn(T) -> T) {
        let Chunk { inputs: [xs, ..], outputs: [out, _], .. } = chunk;
        for (out, x) in out.iter_mut().zip(xs) {
            *out = operation(*x);
        }
    }

    #[cfg(target_arch = "x86_64")]
    if matches!(backend, Backend::Avx2 | Backend::Avx512) {
        #[target_feature(enable = "avx2")]
        fn run_with_avx2<T: Real>(chunk: Chunk<T>, operation: impl Fn(T) -> T) {
            run(chunk, operation);
        }
        // SAFETY: only backends that the CPU has are timed.
        return Box::new(move |arrays| unsafe { run_with_avx2(arrays.whole(), operation) });
    }
    Box::new(move |arrays| run(arrays.whole(), operation))
}
