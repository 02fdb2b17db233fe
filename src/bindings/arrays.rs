//! Arrays with their exceptions. They are taken in pieces that stay in the cache until they have been
//! searched.

use super::search::{Search, is_within};
use super::{Binding, Exceptions, Float, isolated};
use crate::arrays::{Call, Observer, Precision};
use core::mem::MaybeUninit;

/// The elements that a kernel takes at a time, where they are. Each piece costs a start of the driver,
/// and with fewer `exp` is 2% slower.
const PIECE: usize = 4096;

impl<T: Float, const IN: usize, const OUT: usize> Binding<T, IN, OUT> {
    /// Computes a call, and returns the exceptions that are due. None has been raised. With no
    /// elements, it reads no operand.
    #[inline(always)]
    pub fn arrays<P: Precision<ComputedIn = T>>(&self, call: &Call<P, IN, OUT>) -> Exceptions {
        self.in_pieces::<P, false>(call)
    }

    /// The same, with a choice of [`Observer::HAS_LARGE_STACK`].
    #[inline(never)]
    pub(super) fn in_pieces<P: Precision<ComputedIn = T>, const HAS_LARGE_STACK: bool>(
        &self,
        call: &Call<P, IN, OUT>,
    ) -> Exceptions {
        if call.len == 0 {
            return Exceptions::NONE;
        }
        isolated(move || {
            let mut values = [MaybeUninit::uninit(); IN];
            let whole = call.job(&mut values);
            let mut search = Search::<HAS_LARGE_STACK>::new(&self.rules);
            let (mut is_direct, mut is_in_place) = (call.is_direct(), false);
            for input in &call.inputs {
                for lead in (0..OUT).filter_map(|output| call.lead(input, output)) {
                    (is_direct, is_in_place) = (is_direct & (lead == 0), true);
                }
            }
            let mut start = 0;
            while start < call.len {
                let range = start..if is_direct { call.len.min(start + PIECE) } else { call.len };
                let job = whole.part(range.clone());
                start = range.end;
                // SAFETY: the range is inside the call, and if that is direct the job is valid.
                unsafe {
                    // The arguments are gone afterwards, so they must show now that nothing is due.
                    let is_ordinary = || self.domain.as_ref().is_some_and(|it| is_within(it, &job));
                    if is_direct && (!is_in_place || is_ordinary()) {
                        self.routine.entry.slice()(&job);
                        if !is_in_place {
                            search.observe::<P, IN, OUT>(&job);
                        }
                    } else {
                        call.through_buffer(&self.routine, &mut search, &whole, range);
                    }
                }
            }
            search.found
        })
    }
}
