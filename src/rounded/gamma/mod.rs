//! The gamma function and its logarithm. Both rest on F(y) = ln Γ(1 + y), for y ≥ 0:
//!
//! ```text
//! Γ(x) = e^F(x)/x               for x > 0
//! Γ(x) = e^−F(−x)·π/sin πx      for x < 0
//! ```
//!
//! | File | Has |
//! |---|---|
//! | `log_factorial` | F, from a table up to 254 and from Stirling's series beyond |
//! | `reflection` | sin πx/π |
//! | `zeros` | Expansions around the zeros of ln\|Γ\| below −2, where the two terms cancel |
//! | `sign` | The sign of Γ, for `lgamma_r` |
//! | `digamma`, `trigamma` | The derivatives of ln Γ, from tables of their own |
//! | `betaln`, `beta_arguments`, `beta_near_one` | ln\|B\|, its special values, and its series at (1, 1) |
//! | `bounded` | The sums of those three functions, whose terms may cancel |

mod beta_arguments;
mod beta_near_one;
mod betaln;
mod bounded;
mod digamma;
mod lgamma;
pub(super) mod log_factorial;
mod reflection;
pub mod sign;
mod tgamma;
mod trigamma;
mod zeros;

pub use betaln::Betaln;
pub use digamma::Digamma;
pub use lgamma::Lgamma;
pub use sign::LgammaR;
pub use tgamma::Tgamma;
pub use trigamma::Trigamma;
