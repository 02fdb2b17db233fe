//! Runs a call on 16-bit floats, a chunk at a time.

use super::conversion::{self, Half};
use super::{GROUP, Particulars, TieRule, multiply_add};
use crate::api::call::{Call, Input};
use crate::api::operand::{SealedFloat, SealedSliceFloat};
use crate::api::vectorized::vectorized;
use crate::dispatch::Entry;
use crate::driver::{Job, Repeated};
use crate::environment;
use core::array::from_fn;
use core::mem::MaybeUninit;
use core::slice::{from_raw_parts, from_raw_parts_mut};

/// The `f32`s on the stack, for all operands together.
const ROOM: usize = 1024;

/// It is aligned as a [`Repeated`] is.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Aligned<A>(A);

#[derive(Clone, Copy)]
pub struct Code<const IN: usize, const OUT: usize> {
    double: Entry<f64, IN, OUT>,
    single: Entry<f32, IN, OUT>,
    particulars: Particulars<IN>,
}

macro_rules! half_float {
    ($($float:ty),*) => {$(
        impl SealedSliceFloat for $float {
            type SliceCode<const IN: usize, const OUT: usize> = Code<IN, OUT>;

            #[inline(always)]
            fn slice_code<const IN: usize, const OUT: usize>(
                double: Entry<f64, IN, OUT>,
                single: Entry<f32, IN, OUT>,
                particulars: Particulars<IN>,
            ) -> Code<IN, OUT> {
                Code { double, single, particulars }
            }

            fn run_slices<const IN: usize, const OUT: usize>(
                call: Call<'_, $float, IN, OUT>,
                code: Code<IN, OUT>,
            ) {
                let (inputs, outputs) = call.operands();
                let sources = inputs.map(|input| match input {
                    None => Source::Floats(outputs[0].cast()),
                    Some(Input::Slice(elements)) => Source::Floats(elements.as_ptr().cast()),
                    Some(Input::Value(value)) => Source::Value(value.to_bits()),
                    Some(Input::Integers(elements)) => Source::Integers(elements),
                    Some(Input::Integer(n)) => Source::Integer(n),
                });
                let outputs = outputs.map(<*mut $float>::cast);
                // SAFETY: the float is a transparent `u16`, and the operands are those of a call.
                environment::in_default_mode(|| unsafe {
                    run::<$float, IN, OUT>(&code, &sources, outputs, call.len());
                });
            }

            #[cfg(feature = "special")]
            #[inline(always)]
            fn gamma_sign(self) -> i32 {
                crate::rounded::gamma::sign(Self::widen(self.to_bits()))
            }
        }
    )*};
}

half_float!(half::f16, half::bf16);

#[derive(Clone, Copy)]
enum Source<'a> {
    Floats(*const u16),
    Value(u16),
    Integers(&'a [i32]),
    Integer(i32),
}

/// # Safety
/// The sources must be readable and the outputs writable for `len` elements. The first output may
/// be a source, and nothing else may overlap an output.
#[inline(never)]
unsafe fn run<H: Half, const IN: usize, const OUT: usize>(
    code: &Code<IN, OUT>,
    sources: &[Source<'_>; IN],
    outputs: [*mut u16; OUT],
    len: usize,
) {
    let chunk_len = const { ROOM / if IN < OUT { OUT } else { IN } / GROUP * GROUP };
    let mut room = MaybeUninit::<Aligned<[f32; ROOM]>>::uninit();
    let room = room.as_mut_ptr().cast::<f32>();
    // An input and the output of the same number share a buffer.
    let buffer = |which: usize| room.wrapping_add(which * chunk_len);
    let repeated = sources.map(|source| match source {
        Source::Value(value) => Some(Repeated([H::widen(value); _])),
        Source::Integer(n) => Some(Repeated([f32::integer_lane(n); _])),
        Source::Floats(_) | Source::Integers(_) => None,
    });
    let strides = from_fn(|which| usize::from(repeated[which].is_none()));

    let mut end = 0;
    while end < len {
        // SAFETY: passed on to the caller.
        let start =
            unsafe { in_one_pass::<H>(code.particulars.negations, sources, outputs[0], end, len) };
        let count = chunk_len.min(len - start);
        end = start + count;
        let inputs = from_fn(|which| match (sources[which], &repeated[which]) {
            (Source::Floats(elements), _) => {
                // SAFETY: the source has this chunk, and the buffer has room for its whole groups.
                unsafe { widen::<H>(from_raw_parts(elements.add(start), count), buffer(which)) };
                buffer(which).cast_const()
            }
            // An `f32` lane carries an integer's own bits.
            (Source::Integers(elements), _) => elements[start..].as_ptr().cast(),
            (_, value) => value.as_ref().expect("a single value is repeated").0.as_ptr(),
        });
        let job = Job { len: count, outputs: from_fn(buffer), inputs, strides };
        // SAFETY: each input has the chunk or is repeated, and each output has its own buffer.
        unsafe { code.single.slice()(&job) };

        // Settling reads the arguments again, so the output that may overwrite them comes last.
        for which in (0..OUT).rev() {
            // SAFETY: the buffer has room for whole groups, which the job and the padding fill.
            let (results, _) = unsafe {
                let padded = count.next_multiple_of(GROUP);
                if padded > count {
                    buffer(which).add(count).write_bytes(0, padded - count);
                }
                from_raw_parts_mut(buffer(which), padded).as_chunks_mut()
            };
            let (mut done, mut settled) = (0, 0);
            while done < count {
                let (at, rest) = (start + done, &mut results[done / GROUP..]);
                // SAFETY: the operands have these elements, and none of them is written yet.
                unsafe {
                    if settled > 0 {
                        settle::<H, IN, OUT>(code, sources, at, count - done, which, &mut rest[0]);
                    }
                    done += narrow::<H>(rest, settled, outputs[which].add(at), count - done);
                }
                settled = 1;
            }
        }
    }
}

/// Does as much of a multiply-add as one pass can, and returns where that stopped.
///
/// # Safety
/// As for [`run`].
#[inline(always)]
unsafe fn in_one_pass<H: Half>(
    negations: Option<[bool; 2]>,
    sources: &[Source<'_>],
    out: *mut u16,
    start: usize,
    len: usize,
) -> usize {
    let (Some(negations), &[a, b, c]) = (negations, sources) else { return start };
    let values =
        [a, b, c].map(|source| [if let Source::Value(bits) = source { bits } else { 0 }; GROUP]);
    let inputs = from_fn(|which| match sources[which] {
        Source::Floats(elements) => (elements, 1),
        _ => (values[which].as_ptr(), 0),
    });
    // SAFETY: the caller vouches for the slices, and each value fills a group.
    unsafe { multiply_add::run::<H>(negations, inputs, out, start, len) }
}

/// # Safety
/// `to` must have room for the elements, rounded up to whole groups.
#[inline(never)]
unsafe fn widen<H: Half>(from: &[u16], to: *mut f32) {
    let to = to.cast::<[f32; GROUP]>();
    // SAFETY: the CPU has the backend, and the caller vouches for the room.
    vectorized(
        #[inline(always)]
        move |backend| unsafe {
            let (groups, tail) = from.as_chunks();
            for (index, group) in groups.iter().enumerate() {
                to.add(index).write(conversion::widen::<H>(backend, group));
            }
            if !tail.is_empty() {
                let mut padded = [0; GROUP];
                padded[..tail.len()].copy_from_slice(tail);
                to.add(groups.len()).write(conversion::widen::<H>(backend, &padded));
            }
        },
    );
}

/// Writes at most `len` elements, and returns how many. It stops before a group that may hold a
/// midpoint, unless that is among the first `settled`.
///
/// # Safety
/// `to` must be writable for `len` elements, and the groups must be just enough for those.
#[inline(never)]
unsafe fn narrow<H: Half>(
    from: &[[f32; GROUP]],
    settled: usize,
    to: *mut u16,
    len: usize,
) -> usize {
    // SAFETY: the CPU has the backend, and no more than `len` elements are written.
    vectorized(
        #[inline(always)]
        move |backend| unsafe {
            for (index, group) in from.iter().enumerate() {
                let (start, mut in_doubt) = (index * GROUP, false);
                for &value in group {
                    in_doubt |= H::may_be_midpoint(value);
                }
                if in_doubt && index >= settled {
                    return start;
                }
                let bits = conversion::narrow::<H>(backend, group);
                if len - start >= GROUP {
                    to.add(start).cast::<[u16; GROUP]>().write(bits);
                } else {
                    // A copy of its own keeps the bits out of memory in the other branch.
                    let tail = bits;
                    to.add(start).copy_from_nonoverlapping(tail.as_ptr(), len - start);
                }
            }
            len
        },
    )
}

/// Moves each result of output `which` that is on a midpoint one place toward its exact value. The
/// group is that of the elements from `start` on, of which there are `left`.
///
/// # Safety
/// The sources must have those elements.
#[inline(never)]
unsafe fn settle<H: Half, const IN: usize, const OUT: usize>(
    code: &Code<IN, OUT>,
    sources: &[Source<'_>; IN],
    start: usize,
    left: usize,
    which: usize,
    results: &mut [f32; GROUP],
) {
    let len = left.min(GROUP);
    vectorized(
        #[inline(always)]
        move |_| {
            let (mut args, mut strides) = ([Aligned([0.0; GROUP]); IN], [1; IN]);
            for ((Aligned(arg), stride), &source) in args.iter_mut().zip(&mut strides).zip(sources)
            {
                match source {
                    Source::Floats(elements) => {
                        let mut singles = [0.0; GROUP];
                        // SAFETY: the caller vouches for the elements, which fill a group at most.
                        unsafe {
                            widen::<H>(
                                from_raw_parts(elements.add(start), len),
                                singles.as_mut_ptr(),
                            );
                        }
                        arg.iter_mut().zip(singles).for_each(|(arg, single)| *arg = single.into());
                    }
                    Source::Integers(elements) => {
                        arg.iter_mut()
                            .zip(&elements[start..])
                            .for_each(|(arg, &n)| *arg = n.into());
                    }
                    Source::Value(value) => (*arg, *stride) = ([H::widen(value).into(); GROUP], 0),
                    Source::Integer(n) => (*arg, *stride) = ([n.into(); GROUP], 0),
                }
            }
            let args = args.each_ref().map(|arg| &arg.0);
            let mut wide = [[0.0; GROUP]; OUT];
            let outputs = wide.each_mut().map(|output| output.as_mut_ptr());
            let job = Job { len, outputs, inputs: args.map(|arg| arg.as_ptr()), strides };
            // SAFETY: every operand is a whole group of its own, and is aligned if it is repeated.
            unsafe { code.double.slice()(&job) };
            round_to_odd::<H, IN>(results, &wide[which], args, code.particulars.ties);
        },
    );
}

/// A number that was rounded to odd narrows as the exact value does.
#[inline(always)]
fn round_to_odd<H: Half, const IN: usize>(
    results: &mut [f32; GROUP],
    wide: &[f64; GROUP],
    args: [&[f64; GROUP]; IN],
    rule: Option<TieRule<IN>>,
) {
    let (mut excess, mut ties, mut has_tie) = ([0.0; GROUP], [0.0; GROUP], false);
    for lane in 0..GROUP {
        let result = results[lane];
        let is_open = H::may_be_midpoint(result) & (result.to_bits() & 1 == 0);
        let is_tie = is_open & (wide[lane] == f64::from(result));
        excess[lane] = if is_open { wide[lane] - f64::from(result) } else { 0.0 };
        ties[lane] = if is_tie { wide[lane] } else { f64::NAN };
        has_tie |= is_tie;
    }
    if let Some(rule) = rule.filter(|_| has_tie) {
        let beyond = rule(args, &ties);
        for lane in 0..GROUP {
            excess[lane] = if ties[lane].is_nan() { excess[lane] } else { beyond[lane] };
        }
    }
    for lane in 0..GROUP {
        let outward = if results[lane] < 0.0 { -excess[lane] } else { excess[lane] };
        let step = i32::from(outward > 0.0) - i32::from(outward < 0.0);
        results[lane] = f32::from_bits(results[lane].to_bits().wrapping_add_signed(step));
    }
}
