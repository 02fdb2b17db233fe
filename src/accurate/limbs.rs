//! Unsigned integers of `N` 64-bit limbs, the least significant first.

use crate::tables::multiword;
use core::array::from_fn;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limbs<const N: usize>(pub [u64; N]);

impl<const N: usize> Limbs<N> {
    pub const BITS: u32 = 64 * N as u32;
    pub const ZERO: Self = Self([0; N]);

    /// `top` as the most significant limb.
    #[inline]
    pub fn with_top(top: u64) -> Self {
        Self(from_fn(|index| if index == N - 1 { top } else { 0 }))
    }

    /// The most significant `N` limbs of a longer number.
    #[inline]
    pub fn top_of(limbs: &[u64]) -> Self {
        Self(from_fn(|index| limbs[limbs.len() - N + index]))
    }

    /// The top 128 bits.
    #[inline]
    pub fn high(self) -> u128 {
        u128::from(self.0[N - 1]) << 64 | u128::from(self.0[N - 2])
    }

    #[inline]
    pub fn from_high(high: u128) -> Self {
        Self(from_fn(|index| match N - index {
            1 => (high >> 64) as u64,
            2 => high as u64,
            _ => 0,
        }))
    }

    #[inline]
    pub fn leading_zeros(self) -> u32 {
        match self.0.iter().rposition(|&limb| limb != 0) {
            Some(index) => 64 * (N - 1 - index) as u32 + self.0[index].leading_zeros(),
            None => Self::BITS,
        }
    }

    /// Whether the lowest `count` bits are all zero.
    #[inline]
    pub fn ends_in_zeros(&self, count: u32) -> bool {
        let lowest = self.0.iter().position(|&limb| limb != 0);
        lowest.is_none_or(|index| 64 * index as u32 + self.0[index].trailing_zeros() >= count)
    }

    #[inline]
    pub fn overflowing_add(mut self, other: Self) -> (Self, bool) {
        let mut carry = false;
        for (limb, other) in self.0.iter_mut().zip(other.0) {
            (*limb, carry) = limb.carrying_add(other, carry);
        }
        (self, carry)
    }

    #[inline]
    pub fn overflowing_sub(mut self, other: Self) -> (Self, bool) {
        let mut borrow = false;
        for (limb, other) in self.0.iter_mut().zip(other.0) {
            (*limb, borrow) = limb.borrowing_sub(other, borrow);
        }
        (self, borrow)
    }

    /// The upper half of the product, rounded down.
    #[inline]
    pub fn mul_high(self, other: Self) -> Self {
        let mut sum = [0; N];
        for factor in other.0 {
            let (_, mut carry) = self.0[0].carrying_mul_add(factor, sum[0], 0);
            for index in 1..N {
                (sum[index - 1], carry) = self.0[index].carrying_mul_add(factor, sum[index], carry);
            }
            sum[N - 1] = carry;
        }
        Self(sum)
    }

    /// The limb that starts `position` bits up, with zeros outside the number.
    #[inline]
    pub fn limb_at(&self, position: i64) -> u64 {
        let limb = |index: i64| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        let index = position >> 6;
        ((limb(index + 1) << 64 | limb(index)) >> (position & 63)) as u64
    }

    /// Any count is allowed, up to 2^31.
    #[inline]
    pub fn shift_left(&self, count: u32) -> Self {
        if N == 2 {
            return Self::from_high(self.high().unbounded_shl(count));
        }
        Self(from_fn(|index| self.limb_at(64 * index as i64 - i64::from(count))))
    }

    /// Any count is allowed, up to 2^31.
    #[inline]
    pub fn shift_right(&self, count: u32) -> Self {
        if N == 2 {
            return Self::from_high(self.high().unbounded_shr(count));
        }
        Self(from_fn(|index| self.limb_at(64 * index as i64 + i64::from(count))))
    }

    /// Half of the number that has `carry` as one more top bit.
    #[inline]
    pub fn halve_with(self, carry: bool) -> Self {
        let above = |index: usize| self.0.get(index + 1).copied().unwrap_or(carry.into());
        Self(from_fn(|index| self.0[index] >> 1 | above(index) << 63))
    }
}

/// The 64 bits of 2/π that end `position` bits after the point.
#[inline]
pub fn two_over_pi_at(position: i32) -> u64 {
    let bits = &Limbs(multiword::TWO_OVER_PI);
    bits.limb_at(64 * bits.0.len() as i64 - i64::from(position))
}
