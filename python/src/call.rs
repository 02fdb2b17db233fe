//! One call of a ufunc's inner loop: operands with any byte strides, which may overlap.

use halfulp::internals::isolated;
use halfulp_foreign::Exceptions;
use std::ffi::c_char;
use std::mem::MaybeUninit;

const MOST_OPERANDS: usize = 4;
/// How many elements go through the buffers at a time.
pub const PIECE: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Half,
    Single,
    Double,
    Int32,
}

impl Type {
    const fn size(self) -> isize {
        match self {
            Self::Half => 2,
            Self::Single | Self::Int32 => 4,
            Self::Double => 8,
        }
    }
}

/// Aligned elements.
#[derive(Clone, Copy)]
pub struct Operand {
    pub start: *mut u8,
    /// In elements.
    pub stride: isize,
}

/// The inputs and then the outputs.
pub type Operands = [Operand; MOST_OPERANDS];

/// The code for one signature of one function.
pub struct Loop {
    /// The inputs and then the outputs.
    pub types: &'static [Type],
    pub inputs: usize,
    /// Whether `compute` takes any strides, and an output that is an input. Otherwise its operands
    /// are contiguous and apart.
    pub is_strided: bool,
    pub compute: unsafe fn(&Operands, usize) -> Exceptions,
}

/// NumPy's arguments. It aligns the elements, and swaps their bytes if need be.
pub struct Call<'a> {
    starts: &'a [*mut c_char],
    /// In bytes.
    steps: &'a [isize],
    types: &'a [Type],
    len: usize,
}

/// How an output's memory meets an input's, from the least constraining.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Overlap {
    /// Each element is at most its own argument.
    Elementwise,
    /// No element is written before it has served as an argument, though the operands interleave.
    ReadFirst,
    /// A result may be a later element's argument, as in `reduce` and `accumulate`.
    Chained,
}

impl Loop {
    /// Computes a call, and raises its exceptions, from which NumPy makes its warnings.
    ///
    /// # Safety
    /// The arguments must be those that NumPy gives a loop with these types.
    #[inline(never)]
    pub unsafe fn run(&self, starts: *mut *mut c_char, len: *mut isize, steps: *mut isize) {
        // SAFETY: NumPy passes a start and a step for each operand, which has `len` elements.
        unsafe {
            let call = Call {
                starts: std::slice::from_raw_parts(starts, self.types.len()),
                steps: std::slice::from_raw_parts(steps, self.types.len()),
                types: self.types,
                len: len.read().cast_unsigned(),
            };
            let overlap = call.overlap(self.inputs);
            let exceptions = match call.operands() {
                Some(operands) if self.is_strided && overlap == Overlap::Elementwise => {
                    (self.compute)(&operands, call.len)
                }
                _ => self.in_pieces(&call, if overlap == Overlap::Chained { 1 } else { PIECE }),
            };
            exceptions.raise();
        }
    }

    /// # Safety
    /// The call must be one for this loop.
    #[inline(never)]
    unsafe fn in_pieces(&self, call: &Call, piece: usize) -> Exceptions {
        let mut buffers = [[MaybeUninit::<u64>::uninit(); PIECE]; MOST_OPERANDS];
        let buffers = buffers.each_mut().map(|buffer| buffer.as_mut_ptr().cast());
        let operands = buffers.map(|start| Operand { start, stride: 1 });
        isolated(|| {
            let mut found = Exceptions::NONE;
            for first in (0..call.len).step_by(piece) {
                let len = piece.min(call.len - first);
                // SAFETY: each operand has these elements, and each buffer has room for them.
                unsafe {
                    for (which, &buffer) in buffers[..self.inputs].iter().enumerate() {
                        call.gather(which, first, buffer, len);
                    }
                    found |= (self.compute)(&operands, len);
                    for (which, kind) in self.types.iter().enumerate().skip(self.inputs) {
                        let (to, size) =
                            ((call.element(which, first), call.steps[which]), kind.size());
                        copy((buffers[which], size), to, size, len);
                    }
                }
            }
            found
        })
    }
}

impl Call<'_> {
    fn element(&self, which: usize, index: usize) -> *mut u8 {
        self.starts[which].cast::<u8>().wrapping_offset(index.cast_signed() * self.steps[which])
    }

    /// The operands where they are, if a loop's code can address them.
    fn operands(&self) -> Option<Operands> {
        let mut operands = [Operand { start: std::ptr::null_mut(), stride: 0 }; MOST_OPERANDS];
        for (which, &step) in self.steps.iter().enumerate() {
            let (start, size) = (self.element(which, 0), self.types[which].size());
            if step & (size - 1) != 0 {
                return None;
            }
            operands[which] = Operand { start, stride: step >> size.ilog2() };
        }
        Some(operands)
    }

    fn overlap(&self, inputs: usize) -> Overlap {
        if self.len <= 1 {
            return Overlap::Elementwise;
        }
        let span = |which: usize| {
            let (first, last) = (self.element(which, 0), self.element(which, self.len - 1));
            first.min(last)..first.max(last).wrapping_offset(self.types[which].size())
        };
        let between = |input: usize, output: usize| {
            let ((read, written), step) = ((span(input), span(output)), self.steps[output]);
            let lead = self.starts[input].addr().wrapping_sub(self.starts[output].addr());
            let (lead, is_in_step) = (lead.cast_signed(), step != 0 && step == self.steps[input]);
            let is_apart = read.end <= written.start || written.end <= read.start;
            let is_same = is_in_step && lead == 0 && self.types[input] == self.types[output];
            if is_apart || is_same {
                Overlap::Elementwise
            } else if step == 0 || is_in_step && lead % step == 0 && lead / step < 0 {
                Overlap::Chained
            } else {
                // Outside those two methods, NumPy copies an input that it would overwrite early.
                Overlap::ReadFirst
            }
        };
        let pairs = (0..inputs)
            .flat_map(|input| (inputs..self.types.len()).map(move |output| (input, output)));
        pairs.map(|(input, output)| between(input, output)).max().unwrap_or(Overlap::Elementwise)
    }

    /// # Safety
    /// The input must have `len` elements from `first` on, and `buffer` room for them.
    unsafe fn gather(&self, which: usize, first: usize, buffer: *mut u8, len: usize) {
        let (start, size) = (self.element(which, first), self.types[which].size());
        // SAFETY: passed on to the caller.
        unsafe { copy((start, self.steps[which]), (buffer, size), size, len) }
    }
}

/// Copies elements of `size` bytes between two places, each a start and a step in bytes.
///
/// # Safety
/// Both must have `len` elements, and must not overlap.
unsafe fn copy(from: (*mut u8, isize), to: (*mut u8, isize), size: isize, len: usize) {
    let each = |size: usize| {
        for index in 0..len.cast_signed() {
            // SAFETY: passed on to the caller.
            unsafe {
                to.0.offset(index * to.1)
                    .copy_from_nonoverlapping(from.0.offset(index * from.1), size)
            };
        }
    };
    match size {
        // SAFETY: passed on to the caller.
        _ if from.1 == size && to.1 == size => unsafe {
            to.0.copy_from_nonoverlapping(from.0, len * size.cast_unsigned());
        },
        // A constant size makes each copy one move.
        2 => each(2),
        4 => each(4),
        _ => each(8),
    }
}
