//! The stack memory that the driver lends to a main loop.

use core::mem::MaybeUninit;

/// One cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Line(MaybeUninit<[u8; 64]>);

/// A main loop keeps what it has prepared here, and a sieve's loop its marks. It belongs to the
/// driver, so that a screen can take a share and a call's stack stays within its limit.
pub type Room = [Line];

/// The bytes that a main loop has if there is no screen.
pub(super) const MOST_ROOM: usize = 3072;
/// The bytes that it has at least.
pub(super) const LEAST_ROOM: usize = 1280;

/// The lines for some bytes.
pub(super) const fn lines(bytes: usize) -> usize {
    bytes.div_ceil(size_of::<Line>())
}

impl Line {
    pub(super) const UNUSED: Self = Self(MaybeUninit::uninit());
}
