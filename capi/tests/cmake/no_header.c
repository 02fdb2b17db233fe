/* Calls a plain name as Fortran does, with no header to rename it. */

#include "../check.h"
#include <halfulp.h>

double cbrt(double);

int main(void) {
    for (int i = 0; i < 1000; i++) {
        double x = sample(i, sizeof x);
        CHECK(same(cbrt(x), halfulp_cbrt(x)), "cbrt(%a)", x);
    }
}
