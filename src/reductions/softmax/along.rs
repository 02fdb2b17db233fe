//! Loops along one row, or one piece of it. They are for use inside `vectorized`.
//!
//! They take whole groups. The last group ends where the row does, and may overlap the one before.
//!
//! The compiler is to make registers of a group. `black_box(())` costs nothing, and stops it from
//! vectorizing across groups instead, with gathers.

use super::arithmetic::{Total, larger};
use crate::format::Format;
use core::hint::black_box;

pub const GROUP: usize = 16;
/// The terms of a shorter row are added from left to right, as is done across rows.
pub const SHORTEST_GROUPED: usize = 2 * GROUP;

/// Stops the compiler from narrowing a loop's registers to suit the steps that merge their lanes.
#[inline(always)]
fn through_memory<T>(lanes: T) -> T {
    /// A store that crosses a cache line is slow to read back.
    #[repr(align(64))]
    struct Aligned<T>(T);

    black_box(Aligned(lanes)).0
}

/// The largest element that is not NaN, or −∞.
#[inline(always)]
pub fn largest<T: Format>(xs: &[T]) -> T {
    let least = T::from_f64(f64::NEG_INFINITY);
    let Some(last) = xs.last_chunk::<GROUP>() else {
        return xs.iter().fold(least, |so_far, &x| larger(x, so_far));
    };
    let mut lanes = [least; GROUP];
    for lane in 0..GROUP {
        lanes[lane] = larger(last[lane], lanes[lane]);
    }
    for group in xs[..xs.len() - 1].as_chunks::<GROUP>().0 {
        for lane in 0..GROUP {
            lanes[lane] = larger(group[lane], lanes[lane]);
        }
    }
    let lanes = halve::<T, 16, 8>(lanes);
    let lanes = halve::<T, 8, 4>(lanes);
    larger(larger(lanes[0], lanes[2]), larger(lanes[1], lanes[3]))
}

/// The larger of each lane and its partner in the other half.
#[inline(always)]
fn halve<T: Format, const N: usize, const HALF: usize>(lanes: [T; N]) -> [T; HALF] {
    let lanes = through_memory(lanes);
    let mut halved = [lanes[0]; HALF];
    for lane in 0..HALF {
        halved[lane] = larger(lanes[lane], lanes[lane + HALF]);
    }
    halved
}

/// A [`Total`] for each lane, laid out for registers.
#[derive(Clone, Copy)]
pub struct Totals<const N: usize> {
    hi: [f64; N],
    lo: [f64; N],
    ties: [f64; N],
}

impl<const N: usize> Totals<N> {
    pub const ZERO: Self = Self { hi: [0.0; N], lo: [0.0; N], ties: [0.0; N] };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Total {
        Total { hi: self.hi[lane], lo: self.lo[lane], ties: self.ties[lane] }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, total: Total) {
        (self.hi[lane], self.lo[lane], self.ties[lane]) = (total.hi, total.lo, total.ties);
    }
}

/// The running sums of a row: few enough for the compiler to keep them in registers.
const SUMS: usize = 8;

/// Adds the terms, in an order that only their number decides. See [`Total::of`].
#[inline(always)]
pub fn total<T: Format>(terms: &[T], scale: f64, left_out: Option<T>) -> Total {
    if terms.len() < SHORTEST_GROUPED {
        let mut total = Total::default();
        for &term in terms {
            total = total.plus::<T>(Total::of(term, scale, left_out));
        }
        return total;
    }
    // The lanes of the last group that overlap the one before are masked.
    const IS_NEW: [[u64; SUMS]; 2] = [[0; SUMS], [u64::MAX; SUMS]];
    let (groups, tail) = terms[..terms.len() - 1].as_chunks::<SUMS>();
    let last = &terms[terms.len() - SUMS..];
    let is_new = &IS_NEW.as_flattened()[tail.len() + 1..][..SUMS];
    let mut lanes = Totals::<SUMS>::ZERO;
    for lane in 0..SUMS {
        let Total { hi, lo, ties } = Total::of(last[lane], scale, left_out);
        let hi = f64::from_bits(hi.to_bits() & is_new[lane]);
        let ties = f64::from_bits(ties.to_bits() & is_new[lane]);
        lanes.set(lane, Total { hi, lo, ties });
    }
    for group in groups {
        for (lane, &term) in group.iter().enumerate() {
            lanes.set(lane, lanes.get(lane).plus::<T>(Total::of(term, scale, left_out)));
        }
        black_box(());
    }
    let hi = through_memory(lanes.hi);
    let lo = if T::IS_DOUBLE { through_memory(lanes.lo) } else { [0.0; SUMS] };
    let ties = if left_out.is_some() { through_memory(lanes.ties) } else { [0.0; SUMS] };
    let lanes = Totals { hi, lo, ties };
    let mut pairs = Totals::<4>::ZERO;
    for lane in 0..4 {
        pairs.set(lane, lanes.get(lane).plus::<T>(lanes.get(lane + 4)));
    }
    let [a, b, c, d] = [pairs.get(0), pairs.get(1), pairs.get(2), pairs.get(3)];
    a.plus::<T>(c).plus::<T>(b.plus::<T>(d))
}

/// Sets each element of `out` from that of `input`, or without one from itself.
#[inline(always)]
pub fn map<T: Format>(input: Option<&[T]>, out: &mut [T], operation: impl Fn(T) -> T) {
    let len = out.len();
    let Some(mut last) = input.unwrap_or(out).last_chunk::<GROUP>().copied() else {
        for index in 0..len {
            out[index] = operation(input.unwrap_or(out)[index]);
        }
        return;
    };
    for start in (0..len - GROUP).step_by(GROUP) {
        let mut group = last;
        group.copy_from_slice(&input.unwrap_or(out)[start..start + GROUP]);
        for x in &mut group {
            *x = operation(*x);
        }
        out[start..start + GROUP].copy_from_slice(&group);
        black_box(());
    }
    for x in &mut last {
        *x = operation(*x);
    }
    out[len - GROUP..].copy_from_slice(&last);
}
