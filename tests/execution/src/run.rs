//! Runs the checks that belong to a platform. `scripts/platforms` runs this on each of them.

use halfulp_execution::{any_argument, checks, harness, specimens};

#[global_allocator]
static ALLOCATOR: any_argument::Counting = any_argument::Counting;

fn main() {
    specimens::keep();
    harness::run(checks());
}
