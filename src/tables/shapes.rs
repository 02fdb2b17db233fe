//! The types of the generated items. They are plain data; the code that reads them is elsewhere.

/// `N` coefficients, the constant first.
#[derive(Clone, Copy)]
pub struct Polynomial<const N: usize> {
    pub coefficients: [f64; N],
    /// The approximation error in exact arithmetic, certified by Sollya. The generated
    /// documentation says what is approximated, where, and whether this is relative.
    pub error: f64,
}

/// `P(x)/Q(x)`. The numerator's `error` is the quotient's, relative.
pub struct Rational<const P: usize, const Q: usize> {
    pub numerator: Polynomial<P>,
    pub denominator: Polynomial<Q>,
}

/// A generated list for each width: a polynomial's coefficients, or the parts of a constant.
pub struct ByWidth<const DOUBLE: usize, const SINGLE: usize> {
    pub double: [f64; DOUBLE],
    pub single: [f64; SINGLE],
}

/// Rows of `f64`, read two columns at a time.
#[repr(align(64))]
pub struct Table<const ROWS: usize, const WIDTH: usize>(pub [[f64; WIDTH]; ROWS]);

/// A few rows of `f32`, stored by columns so that each column fills one or two registers.
#[repr(align(64))]
pub struct RegisterTable<const ROWS: usize, const WIDTH: usize>(pub [[f32; ROWS]; WIDTH]);

/// 16 rows of `f64`, stored by columns so that each column fills two of the widest registers.
#[repr(align(64))]
pub struct Avx512Table<const WIDTH: usize>(pub [[f64; 16]; WIDTH]);

/// The constants of one base b, for b^x in `f64` on AVX-512.
#[derive(Clone, Copy)]
pub struct Avx512ExpBase {
    /// log_b 2, in two parts.
    pub step: [f64; 2],
    /// Row j has T and τ with 2^(j/16) = T·b^τ, and a float within 2^-64 of T·ln b, relatively.
    pub rows: &'static Avx512Table<3>,
    /// (b^r − 1)/ln b = r + r²·P(r). The error is absolute.
    pub tail: Polynomial<6>,
}

/// Numbers 16 or 32 rows by the leading bits of x·scale + start, which is 2 at least.
#[derive(Clone, Copy)]
pub struct RowIndex {
    pub scale: f64,
    pub start: f64,
    /// There are `2^bits` rows to each binade.
    pub bits: u32,
}

/// Points that are evenly spaced within each binade of v = 1 + x·scale.
#[derive(Clone, Copy)]
pub struct Grid {
    /// 1 for a grid whose spacing grows with x, and −1 for one whose spacing shrinks towards x = 1.
    pub scale: f64,
    /// There are `2^bits` points to each binade.
    pub bits: u32,
}

/// A polynomial `c0 + c1·h + h²·Q(h)` of degree 7 around each grid point.
///
/// A row is one cache line: c0 to c5, then two columns that each hold two short numbers. One is the
/// column as it stands, and the other is its low 36 bits. They are c7 and the low part of c0, then
/// the low part of c1 and c6.
#[derive(Clone, Copy)]
pub struct Piecewise<const ROWS: usize> {
    pub grid: Grid,
    pub rows: &'static Table<ROWS, 8>,
    /// The relative error, with c2 to c5 not yet rounded. Certified by Sollya.
    pub error: f64,
    /// The most that the tail `h²·Q(h)` can be, relative to the result.
    pub largest_tail: f64,
    /// The relative error of the first six columns alone.
    pub rough_error: f64,
}

/// The constants of one base, for logarithms in `f32` on AVX-512.
#[derive(Clone, Copy)]
pub struct Avx512LogBase {
    /// log 2, its first part a multiple of 2^-17.
    pub log_2: [f64; 2],
    /// log e, its first part an `f32`.
    pub log_e: [f64; 2],
    /// Row j has a multiple c of 2^-6 near 1/(1 + j/32), then −log c in parts like those of log 2.
    pub rows: &'static RegisterTable<32, 3>,
    /// log(1 + r) = r·log e + r²·Q(r). Its error is that of Q.
    pub tail: Polynomial<4>,
}

/// The constants of one base, for logarithms in `f32` on AVX2 and NEON.
#[derive(Clone, Copy)]
pub struct LogBase {
    /// log 2/8, its first part a multiple of 2^-17.
    pub step: [f64; 2],
    /// Twice log e, as a float.
    pub slope: f64,
    /// Row j has 2c, then log c less j steps in two parts, the first a multiple of 2^-17.
    pub rows: &'static RegisterTable<8, 3>,
    /// 2·atanh(s)·log e = slope·s + s·Q(s²). Its error is relative to s.
    pub tail: Polynomial<3>,
    /// The error of the low parts of the first two terms, relative to the result. They are rounded
    /// as constants, in their sum, in two more sums and in the rounding test.
    pub low_error: f64,
}

/// A polynomial of degree 12 around each point of a widening grid of 4 bits, up to 62.
///
/// A row has c0 to c12, and then the low parts of c0 to c2.
#[cfg(feature = "special")]
#[derive(Clone, Copy)]
pub struct Expansions {
    pub rows: &'static Table<128, 16>,
    /// The relative error, with the coefficients from c3 on not yet rounded. Certified by Sollya.
    pub error: f64,
    /// The relative error of the first ten columns alone.
    pub rough_error: f64,
}
