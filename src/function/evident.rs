//! The results that are *evident*: they follow from the bits of the arguments, with no kernel.
//!
//! The C library answers such calls in integer arithmetic, which works in any floating-point mode and
//! raises no flag. A function with none is just as right, but slower outside its [`Domain`].
//! `tests/execution` compares each with the kernels.
//!
//! [`Domain`]: super::Domain

use super::domain::{ByWidth, two_to};

#[derive(Clone, Copy, Debug)]
pub enum Evident {
    /// For one argument. A later piece overrides an earlier one, and a quiet NaN gives itself.
    Pieces(&'static [Piece]),
    /// The same, for two results.
    Both([&'static [Piece]; 2]),
    /// The special values of `pow`, and its results that are far beyond the range.
    Pow,
    Powr,
    Hypot,
    /// The angle of a point that is on an axis or very near one.
    Atan2 {
        half_turn: f64,
        /// The angle of one radian, as for [`Piece::Slope`].
        radian: [f64; 2],
    },
    /// Sums with an infinite term. The flags say whether the product and the addend are negated.
    MultiplyAdd([bool; 2]),
}

/// Some arguments, and their result.
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    /// Those above a bound that is not negative, and +∞.
    Above(ByWidth, f64),
    /// Those below minus this bound, and −∞.
    BelowMinus(ByWidth, f64),
    /// Those that are less than this in size.
    Within(ByWidth, f64),
    Exactly(f64, f64),
    /// A [`TINY`] argument gives itself.
    Itself,
    /// One under 2^−60 gives its product with the sum of these two floats, to within 2^−59.5 of that.
    Slope([f64; 2]),
}

pub const TINY: ByWidth = two_to(-60, -30);

/// What many records share.
pub mod pieces {
    use super::Piece::{self, *};

    pub const INF: f64 = f64::INFINITY;
    pub const NAN: f64 = f64::NAN;
    pub const NO_NEGATIVES: Piece = BelowMinus([0.0; 2], NAN);
    pub const NONE_ABOVE_ONE: Piece = Above([1.0; 2], NAN);
    pub const NONE_BELOW_MINUS_ONE: Piece = BelowMinus([1.0; 2], NAN);
    pub const UNBOUNDED: Piece = Exactly(INF, INF);
    pub const PER_PI: [f64; 2] = [core::f64::consts::FRAC_1_PI, -1.9678676675182486e-17];
    pub const DEGREE: [f64; 2] = [0.017453292519943295, 2.9486522708701687e-19];

    pub const LOGARITHM: &[Piece] = &[NO_NEGATIVES, at_zero(-INF), UNBOUNDED];

    pub const fn at_zero(result: f64) -> Piece {
        Within([f64::from_bits(1), f32::from_bits(1) as f64], result)
    }

    pub const fn near_zero(result: f64) -> Piece {
        Within(super::TINY, result)
    }

    pub const fn periodic(near_zero: Piece) -> [Piece; 3] {
        [Exactly(-INF, NAN), Exactly(INF, NAN), near_zero]
    }

    pub const fn logarithm_of_one_plus(near_zero: Piece) -> [Piece; 4] {
        [NONE_BELOW_MINUS_ONE, Exactly(-1.0, -INF), UNBOUNDED, near_zero]
    }
}
