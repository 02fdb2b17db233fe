//! The classes of [`Lanes::is_in`](super::Lanes::is_in), encoded as `vfpclass` takes them.

pub const NAN: i32 = 0x81;
pub const ZERO: i32 = 0x06;
pub const INFINITE: i32 = 0x18;
pub const SUBNORMAL: i32 = 0x20;
