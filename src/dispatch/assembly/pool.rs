//! The method of the hand-written `cbrt` kernels, its error budget, and their constants.
//!
//! As in the generic kernel, cbrt(x) = ±2^q · cbrt(z), where z = 2^i · m and m is in [1, 2); here i
//! is from −1 to 2. The guess y is a polynomial in m times 2^(i/3) from a table. With
//! t = (z − y³)/z, cbrt(z) = y + y·t·(1/3 + 2t/9 + 14t²/81 + …).
//!
//! Every error is relative to the correction to y. So the kernels widen 1/3 by the bound, once down
//! and once up, and a root is decided when both final FMAs round alike.
//!
//! Scalar `cbrtf` has f64 to spare. From a rougher guess y it takes one step of Halley's iteration,
//! cbrt(m) ≈ y·(y³ + 2m)/(2y³ + m), and tests the bits that narrowing drops.

use crate::format::{Format, pow2};
use crate::lanes::{Fused, Scalar};
use crate::numeric::Budget;
use crate::tables::roots::{CBRT_GUESS, CBRT_OF_POWER, CBRT_ROUGH_GUESS};

/// The guess's relative error, beyond the polynomial's own. In f32 that is under 8 roundings, the
/// table's included. In f64 the table is good to 2^-20, and the cut to 2^-25.
const GUESS_ERROR: f64 = CBRT_GUESS.error + pow2(-20) + pow2(-24);

/// Relative to the correction.
const fn error<T: Format>() -> f64 {
    let t = 3.01 * GUESS_ERROR;
    // The first term left out, 35t³/243 in f64 and 14t²/81 in f32, over 1/3.
    let truncation = if T::IS_DOUBLE { 0.433 * t * t * t } else { 0.519 * t * t };
    // z − y³ is rounded once in f64. In f32 it is rounded twice, at first while up to u·z larger.
    // That is under 0.72 of it if |t| ≥ 1.4u; below, both ends and the root itself round to y.
    let residual = if T::IS_DOUBLE { 1.0 } else { 2.72 };
    let items = [
        (residual, residual),
        (1.0, 1.0), // the division
        (1.0, 1.0), // y·t
        (0.8, 0.8), // the last step of the series, whose value is near 1/3
        (1.6, 1.6), // the widened 1/3, rounded twice on its way here
    ];
    Budget::new(T::ROUNDOFF, &items).plus(truncation).of::<Scalar<T, Fused>>()
}

/// The error of scalar `cbrtf` before narrowing, in last places of an f64.
pub const HALLEY_REACH: u32 = {
    let guess = CBRT_ROUGH_GUESS.error + pow2(-48);
    // The step leaves 2/3 of the cube of the guess's error. The roundings, with those of 2^(i/3),
    // are under 16u.
    ((0.667 * guess * guess * guess + 16.0 * pow2(-53)) * pow2(53)) as u32 + 1
};

/// 2^(i/3), for i from −1 to 2.
const ROOTS_OF_POWERS: [f64; 4] = {
    let [one, odd, even] = CBRT_OF_POWER.coefficients;
    [one - odd + even, one, one + odd + even, 2.0 * (one - odd + even)]
};

/// The bits of `value` in the format `T`.
const fn float<T: Format>(value: f64) -> u64 {
    if T::IS_DOUBLE { value.to_bits() } else { (value as f32).to_bits() as u64 }
}

/// `field` in the place of the exponent.
const fn exponent<T: Format>(field: i32) -> u64 {
    (field as u64) << T::FRACTION_BITS
}

/// The exponent field of the power of two under which a subnormal's fraction is put. That
/// multiplies the subnormal by 2^(field − 1), which must be a cube.
const fn lift<T: Format>() -> i32 {
    T::BIAS / 3 * 3 + 1
}

/// 2^(i/3), placed by the low two bits of the exponent field of 2^i, and written out twice.
///
/// An f64 entry is only the upper word. The lower word of a lane gets any of the four, which makes
/// the value wrong by less than 2^-20 of it.
const fn roots_of_powers<T: Format>() -> [u32; 8] {
    let (mut table, mut place) = ([0; 8], 0);
    while place < table.len() {
        let bits = float::<T>(ROOTS_OF_POWERS[(place as i32 + 1 - T::BIAS).rem_euclid(4) as usize]);
        table[place] = if T::IS_DOUBLE { bits >> 32 } else { bits } as u32;
        place += 1;
    }
    table
}

/// Defines the pool and `assemble_cbrt!`, from the bits of each constant and the value of each
/// table.
macro_rules! pool {
    (
        $T:ident;
        constants { $($(#[$doc:meta])* $name:ident = $bits:expr;)* }
        tables { $($(#[$table_doc:meta])* $table:ident: $Table:ty = $value:expr;)* }
    ) => {
        /// Each constant fills `WORDS` words: a whole register, or one lane for kernels that
        /// broadcast. The latter pool is small enough for AVX-512's one-byte displacements.
        #[repr(C, align(32))]
        pub struct Pool<const WORDS: usize> {
            $($(#[$table_doc])* pub $table: $Table,)*
            $($(#[$doc])* pub $name: [u32; WORDS],)*
        }

        impl<const WORDS: usize> Pool<WORDS> {
            pub const fn new<$T: Format>() -> Self {
                Self { $($table: $value,)* $($name: Self::fill::<$T>($bits),)* }
            }

            /// Each constant's name, offset and size.
            #[cfg(feature = "__internals")]
            pub const LAYOUT: &[(&str, usize, usize)] = &[
                $((stringify!($table), core::mem::offset_of!(Self, $table), size_of::<$Table>()),)*
                $((stringify!($name), core::mem::offset_of!(Self, $name),
                    size_of::<[u32; WORDS]>()),)*
            ];
        }

        /// `assemble!` for a `cbrt` kernel, which also gets the offset of each constant by name.
        macro_rules! assemble_cbrt {
            ($float:ty, $words:expr, $files:tt, $operands:tt) => {
                assemble!($float, 1, $files, $operands, [
                    $($table = const core::mem::offset_of!(Pool<{ $words }>, $table),)*
                    $($name = const core::mem::offset_of!(Pool<{ $words }>, $name),)*
                    halley_reach = const pool::HALLEY_REACH,
                    fraction_bits = const <$float as Format>::FRACTION_BITS,
                    infinity_bits = const <$float as Format>::EXPONENT_MASK,
                    one_bits = const (1.0 as $float).to_bits(),
                    // Where the exponent starts in the top 32 bits of a lane.
                    exponent_place = const <$float as Format>::FRACTION_BITS % 32,
                ])
            };
        }
    };
}

pool! {
    T;
    constants {
        guess0 = float::<T>(CBRT_GUESS.coefficients[0]);
        guess1 = float::<T>(CBRT_GUESS.coefficients[1]);
        guess2 = float::<T>(CBRT_GUESS.coefficients[2]);
        guess3 = float::<T>(CBRT_GUESS.coefficients[3]);
        guess4 = float::<T>(CBRT_GUESS.coefficients[4]);
        guess5 = float::<T>(CBRT_GUESS.coefficients[5]);
        rough0 = float::<T>(CBRT_ROUGH_GUESS.coefficients[0]);
        rough1 = float::<T>(CBRT_ROUGH_GUESS.coefficients[1]);
        rough2 = float::<T>(CBRT_ROUGH_GUESS.coefficients[2]);
        rough3 = float::<T>(CBRT_ROUGH_GUESS.coefficients[3]);
        /// Cuts an f64 to 26 bits.
        leading_bits = u64::MAX << 27;
        first_term_low = float::<T>((1.0 - error::<T>()) / 3.0);
        first_term_high = float::<T>((1.0 + error::<T>()) / 3.0);
        second_term = float::<T>(2.0 / 9.0);
        third_term = float::<T>(14.0 / 81.0);

        sign_mask = T::SIGN_BIT;
        magnitude_mask = T::SIGN_BIT - 1;
        exponent_mask = T::EXPONENT_MASK;
        fraction_mask = T::FRACTION_MASK;
        min_normal = exponent::<T>(1);
        lift = exponent::<T>(lift::<T>());
        root_of_lift = exponent::<T>((lift::<T>() - 1) / 3);
        third_of_bias = exponent::<T>(T::BIAS / 3);
        rest_of_bias = exponent::<T>(T::BIAS - T::BIAS / 3);
        /// The high half of a product with this is a third, rounded down, of any number under 2^15.
        word_third = IN_EVERY_WORD * (1_u64 << 16).div_ceil(3);
        word_three = IN_EVERY_WORD * 3;

        minus_one = float::<T>(-1.0);
        third = float::<T>(1.0 / 3.0);
        one = float::<T>(1.0);
        three_halves = float::<T>(1.5);
        two = float::<T>(2.0);
        three = float::<T>(3.0);
    }
    tables {
        roots_of_powers: [u32; 8] = roots_of_powers::<T>();
        /// 2^i for i from 0 to 2, for the scalar kernels, and its cube root.
        scalar_powers: [f64; 4] = [1.0, 2.0, 4.0, 0.0];
        scalar_roots: [f64; 4] = [ROOTS_OF_POWERS[1], ROOTS_OF_POWERS[2], ROOTS_OF_POWERS[3], 0.0];
    }
}

// The kernels spell out every term.
const _: () =
    assert!(CBRT_GUESS.coefficients.len() == 6 && CBRT_ROUGH_GUESS.coefficients.len() == 4);

/// Repeats a 16-bit number through a lane.
const IN_EVERY_WORD: u64 = 0x0001_0001_0001_0001;

impl<const WORDS: usize> Pool<WORDS> {
    /// The little-endian words of lanes that all hold `bits`.
    const fn fill<T: Format>(bits: u64) -> [u32; WORDS] {
        let (mut words, mut place) = ([0; WORDS], 0);
        while place < WORDS {
            words[place] = if T::IS_DOUBLE && place % 2 == 1 { bits >> 32 } else { bits } as u32;
            place += 1;
        }
        words
    }
}
