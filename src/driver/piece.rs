//! A short part of a job, with a record of the lanes that are still undone.

use super::Job;

/// The most bytes of each operand in a piece: 64 of the narrowest registers.
pub const PIECE_BYTES: usize = 1024;

pub struct Piece<T, const IN: usize, const OUT: usize> {
    /// The job is valid, and no output is an input, so that one stage's results do not overwrite
    /// the next one's arguments.
    pub(super) job: Job<T, IN, OUT>,
    /// Bit `r` is set if register `r` has a lane undone.
    pub(super) pending: u64,
    /// For each pending register, bit `i` is set if its lane `i` is undone. A register that no
    /// stage has seen has all bits set.
    pub(super) undone: [u16; 64],
}

impl<T: Copy, const IN: usize, const OUT: usize> Piece<T, IN, OUT> {
    /// A job of 1 to 64 registers, each of `lanes` elements, with nothing done.
    #[inline(always)]
    pub(super) fn new(job: Job<T, IN, OUT>, lanes: usize) -> Self {
        let registers = (job.len + lanes - 1) >> lanes.trailing_zeros();
        Self { job, pending: u64::MAX >> (64 - registers), undone: [u16::MAX; 64] }
    }

    /// The indices of the undone elements, once a stage of `lanes` lanes has seen each register.
    #[inline(always)]
    pub(super) fn undone_elements(&self, lanes: usize) -> impl Iterator<Item = usize> {
        set_bits(self.pending).flat_map(move |register| {
            set_bits(self.undone[register].into()).map(move |lane| register * lanes + lane)
        })
    }
}

#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
