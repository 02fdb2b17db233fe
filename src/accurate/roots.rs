//! Quotients and roots, all from Newton's iteration for `x^(−1/k)`.

use super::ball::Ball;
use super::limbs::Limbs;
use crate::format::{Format, pow2};

impl<const N: usize> Ball<N> {
    /// `|x|^(−1/K)`, for `K` from 1 to 3. With two limbs it is good to about 100 bits.
    fn inverse_root<const K: i32>(self) -> Self {
        let x = self.abs();
        let m = x.fraction().max(0.5) * pow2(x.exponent.rem_euclid(K));
        let (guess, share) = match K {
            1 => (1.0 / m, Self::of(1.0)),
            2 => (1.0 / m.square_root(), Self::of(0.5)),
            _ => {
                let guess =
                    (0..6).fold(1.2 - 0.15 * m, |y, _| y + y * (1.0 - m * y * y * y) * (1.0 / 3.0));
                (guess, Self::new(false, 0, Limbs([u64::MAX / 3; N]), 1.0))
            }
        };

        // With e = 1 − x·y^K and |e| ≤ 1/2, the root is y·(1 − e)^(−1/K), which is within y·2e² of
        // y·(1 + e/K).
        let mut root = Self::of(guess).scaled(-x.exponent.div_euclid(K));
        for _ in 0..if N == 2 { 1 } else { N.ilog2() + 1 } {
            let y = root.centre();
            let e = Self::of(1.0) - (0..K).fold(x, |product, _| product * y);
            let step = if K == 1 { y * e } else { y * e * share };
            let size = e.size_bound();
            root =
                (y + step).widened(if size < 0 { y.exponent + 2 * size + 1 } else { i32::MAX / 2 });
        }
        root
    }
}

/// No cube root is a tie: the cube of a 54-bit odd number is no float.
pub fn cbrt<T: Format>(x: f64) -> T {
    fn formula<const N: usize>(x: f64) -> Ball<N> {
        let inverse = Ball::of(x).inverse_root::<3>();
        Ball::of(x) * inverse * inverse
    }
    widening!(formula(x))
}
