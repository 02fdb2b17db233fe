//! One thread's share of a call: it cuts each run into pieces, and takes each piece through all steps.

use super::iterator::Runs;
use super::{Constant, Program};
use crate::patch::set_thread_tier;
use std::ffi::{c_char, c_int};
use std::ops::Range;
use std::ptr::null_mut;
use std::slice;

/// The size of a temporary. A step's three operands then fit a first-level cache of 32 KB, and a
/// shorter piece would spend more of its time on entering the loops.
const PIECE_BYTES: usize = 8192;
/// A run of this many bytes is in no second-level cache. Only the first and last steps would wait for
/// memory, so each step fetches its share of the next piece. Shorter pieces spread that more evenly.
const LEAST_PREFETCHED: usize = 2 << 20;
const CACHE_LINE: usize = 64;

#[repr(align(64))]
struct Temporary(#[expect(dead_code, reason = "it is used through pointers")] [u8; PIECE_BYTES]);

pub struct Worker<'a> {
    program: &'a Program,
    /// Where each place is, for the present piece.
    places: Vec<*mut c_char>,
    /// Room for the temporaries, and then for a piece of each output.
    memory: Vec<Temporary>,
    /// The present step's operands.
    operands: Vec<*mut c_char>,
    flags: Vec<c_int>,
}

impl<'a> Worker<'a> {
    pub fn new(program: &'a Program, constants: &'a [Constant]) -> Self {
        let mut memory =
            Vec::<Temporary>::with_capacity(program.temporaries + program.outputs.len());
        let first = memory.as_mut_ptr();
        let places = (program.sizes.iter().map(|_| null_mut()))
            .chain(constants.iter().map(|it| std::ptr::from_ref(it).cast_mut().cast()))
            .chain((0..program.temporaries).map(|which| first.wrapping_add(which).cast()))
            .collect();
        let flags = vec![0; program.steps.len() + 1];
        Self { program, places, memory, operands: Vec::new(), flags }
    }

    /// Returns the flags of each step, and then those of the iterator's casts. The runs must be those
    /// of the program's iterator.
    pub fn compute(mut self, runs: Runs) -> Vec<c_int> {
        let (casts, arrays) = (self.program.steps.len(), self.program.sizes.len());
        let tier_before = set_thread_tier(None);
        self.take_flags();
        runs.for_each(|starts, len| {
            self.flags[casts] |= self.take_flags();
            let Some(mask) = starts.get(arrays) else { return self.compute_range(starts, 0..len) };
            // SAFETY: the operand after the outputs is a mask, with a byte for each element.
            let mask = unsafe { slice::from_raw_parts(mask.cast::<u8>(), len) };
            let mut first = 0;
            for stretch in mask.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
                if stretch[0] != 0 {
                    self.compute_range(starts, first..first + stretch.len());
                }
                first += stretch.len();
            }
        });
        self.flags[casts] |= self.take_flags();
        set_thread_tier(tier_before);
        self.flags
    }

    fn take_flags(&self) -> c_int {
        // SAFETY: it touches only the thread's flags, and so needs no GIL.
        unsafe { (self.program.take_flags)() }
    }

    fn compute_range(&mut self, starts: &[*mut c_char], range: Range<usize>) {
        let Program { sizes, inputs, temporaries, widest, .. } = self.program;
        let bytes = range.len().saturating_mul(sizes.iter().sum());
        let prefetches = cfg!(target_arch = "x86_64") && bytes >= LEAST_PREFETCHED;
        let longest = PIECE_BYTES / widest / if prefetches { 2 } else { 1 };
        let outputs = inputs.len()..sizes.len();
        // The iterator leaves only one kind of overlap: an output that is the very same as an input.
        // A later step may still read that input, so such a call's results wait in `memory`.
        let is_in_place =
            starts[outputs.clone()].iter().any(|it| starts[..inputs.len()].contains(it));
        let waiting = self.memory.as_mut_ptr().wrapping_add(*temporaries);
        for first in range.clone().step_by(longest) {
            let len = longest.min(range.end - first);
            let at = |which: usize| starts[which].wrapping_add(first * sizes[which]);
            for which in 0..sizes.len() {
                self.places[which] = match which.checked_sub(inputs.len()) {
                    Some(output) if is_in_place => waiting.wrapping_add(output).cast(),
                    _ => at(which),
                };
            }
            let share = len.div_ceil(self.program.steps.len());
            for step in 0..self.program.steps.len() {
                for (which, size) in sizes.iter().enumerate().filter(|_| prefetches) {
                    prefetch(at(which).wrapping_add((len + step * share) * size), share * size);
                }
                self.compute_step(step, len);
            }
            for which in outputs.clone().filter(|_| is_in_place) {
                // SAFETY: the steps have written the piece, and the output has room for it.
                unsafe {
                    at(which).copy_from_nonoverlapping(self.places[which], len * sizes[which])
                };
            }
        }
    }

    fn compute_step(&mut self, index: usize, len: usize) {
        let step = &self.program.steps[index];
        self.operands.clear();
        self.operands.extend(step.places.iter().map(|&place| self.places[place]));
        set_thread_tier(Some(step.tier));
        // SAFETY: each place has room for the piece in the step's type, or is one constant, and the
        // plan writes a place before it reads it.
        unsafe { step.code.call(&mut self.operands, len, &step.strides) };
        // The next step may clear them, as NumPy's comparisons do.
        self.flags[index] |= self.take_flags();
    }
}

/// Brings some bytes into the second-level cache, if they exist.
fn prefetch(start: *const c_char, bytes: usize) {
    for _line in (0..bytes).step_by(CACHE_LINE).map(|offset| start.wrapping_add(offset)) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has the instruction, which takes any address.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T1>(_line);
        }
    }
}
