//! The buffers in which a function of one argument is swept.

use halfulp::internals::Job;
use halfulp_catalog::{Function, Input, Real, Results};

/// Inputs in a block. The digests depend on it.
pub const BLOCK: usize = 1 << 12;

/// Inputs, and a function's results for them.
#[repr(C, align(64))]
pub struct Block<T> {
    pub inputs: [T; BLOCK],
    /// One column for each output. An unused one holds zeros.
    pub outputs: [[T; BLOCK]; 2],
}

impl<T: Real> Block<T> {
    pub fn zeros() -> Box<Self> {
        Box::new(Self { inputs: [T::default(); BLOCK], outputs: [[T::default(); BLOCK]; 2] })
    }

    /// Computes the results by one public call on slices.
    pub fn run_slice(&mut self, function: &Function<T>) {
        let [first, second] = &mut self.outputs;
        let outputs = &mut [&mut first[..], second][..function.outputs];
        (function.slice)(&[Input::Floats(&self.inputs)], outputs);
    }

    /// Computes the results one at a time.
    #[inline(always)]
    pub fn run_scalars<const OUT: usize>(&mut self, scalar: impl Fn(T) -> [T; OUT]) {
        for place in 0..BLOCK {
            for (column, result) in self.outputs.iter_mut().zip(scalar(self.inputs[place])) {
                column[place] = result;
            }
        }
    }

    /// A job on the whole block, which is valid until the block is next used.
    pub fn job<const OUT: usize>(&mut self) -> Job<T, 1, OUT> {
        let columns = self.outputs.each_mut().map(|column| column.as_mut_ptr());
        let outputs = std::array::from_fn(|output| columns[output]);
        Job { len: BLOCK, outputs, inputs: [self.inputs.as_ptr()], strides: [1] }
    }

    pub fn results(&self, place: usize) -> Results<T> {
        self.outputs.each_ref().map(|column| column[place])
    }
}

impl Block<f32> {
    /// Takes as inputs the bit patterns from `first` on, `stride` apart, modulo 2^32.
    #[inline(always)]
    pub fn fill(&mut self, first: u32, stride: u32) {
        let mut bits = first;
        for input in &mut self.inputs {
            *input = f32::from_bits(bits);
            bits = bits.wrapping_add(stride);
        }
    }
}

impl Block<f64> {
    /// Runs an `f64` function on the inputs of an `f32` block.
    pub fn run_widened(&mut self, function: &Function<f64>, narrow: &Block<f32>) {
        self.inputs.iter_mut().zip(&narrow.inputs).for_each(|(wide, &x)| *wide = x.into());
        self.run_slice(function);
    }
}
