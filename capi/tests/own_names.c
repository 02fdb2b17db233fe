/* A program in strict C may use the names that <math.h> does not declare, though halfulp exports them. */

#include "check.h"
#include <halfulp_simd.h>

double y1 = 3, gamma = 4;

int rsqrt(int n) { return n + 1; }

int main(int argc, char **argv) {
    (void)argv;
    CHECK(rsqrt(argc) == 2 && y1 + gamma == 7 && exp(argc) > 2, "its own names");
}
