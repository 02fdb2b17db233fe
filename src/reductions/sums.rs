//! The order in which the values of one run are added. It is part of the API.

use crate::dispatch::vectorized;
use crate::format::Format;

const GROUP: usize = 16;

/// The running sums of a run: value `i` goes to sum `i % GROUP`.
#[derive(Default)]
pub struct Sums([f64; GROUP]);

impl Sums {
    /// All the values that came before must be whole groups.
    pub fn add<T: Format>(&mut self, values: &[T]) {
        let (groups, tail) = values.as_chunks::<GROUP>();
        vectorized(
            #[inline(always)]
            |_| {
                let mut sums = self.0;
                for group in groups {
                    for lane in 0..GROUP {
                        sums[lane] += group[lane].to_f64();
                    }
                }
                self.0 = sums;
            },
        );
        self.0.iter_mut().zip(tail).for_each(|(sum, value)| *sum += value.to_f64());
    }

    /// Adds the upper half of the sums to the lower, until one is left.
    #[inline]
    pub fn total(self) -> f64 {
        let (mut sums, mut half) = (self.0, GROUP / 2);
        while half > 0 {
            for lane in 0..half {
                sums[lane] += sums[lane + half];
            }
            half /= 2;
        }
        sums[0]
    }
}
