//! Runs the checks that belong to a platform. `scripts/platforms` runs this on each of them.

use halfulp_execution::{checks, harness, specimens};

fn main() {
    specimens::keep();
    harness::run(checks());
}
