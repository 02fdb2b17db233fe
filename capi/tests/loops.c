/* A plain loop over each function of halfulp_simd.h, as C or C++, against halfulp's scalars.
 * `simd.inc` has a line FUNCTION(ARGUMENTS, name, type) for each. */

#include "check.h"
#include <halfulp.h>
#include <halfulp_simd.h>

enum { LEN = 3200 };

#define UNARY x[i]
#define BINARY x[i], y[i]

#define FUNCTION(ARGUMENTS, f, T)                                                                  \
    __attribute__((noipa)) void loop_##f(const T *x, const T *y, T *__restrict out, int len) {     \
        for (int i = 0; i < len; i++)                                                              \
            out[i] = f(ARGUMENTS);                                                                 \
        (void)y;                                                                                   \
    }                                                                                              \
                                                                                                   \
    /* Lengths from 1 up, so that many elements fall in a loop's remainder. */                     \
    __attribute__((optimize("O1"))) static void test_##f(void) {                                   \
        static T x[LEN], y[LEN], out[LEN];                                                         \
        for (int i = 0; i < LEN; i++)                                                              \
            x[i] = sample(i, sizeof(T)), y[i] = sample(i, sizeof(T));                              \
        for (int step = 1; step < 40; step++) {                                                    \
            for (int start = 0; start < LEN; start += step)                                        \
                loop_##f(x + start, y + start, out + start, LEN - start < step ? LEN - start : step); \
            for (int i = 0; i < LEN; i++)                                                          \
                CHECK(same(out[i], halfulp_##f(ARGUMENTS)), #f "(%a) in a loop of %d", x[i], step); \
        }                                                                                          \
    }
#include "simd.inc"
#undef FUNCTION

int main(void) {
#define FUNCTION(ARGUMENTS, f, T) test_##f();
#include "simd.inc"
}
