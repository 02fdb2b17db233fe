/* A plain loop over each function of halfulp_simd.h, as C or C++, against halfulp's scalars.
 * `simd.inc` has a line FUNCTION(ARGUMENTS, name, call, type) for each. */

#include "check.h"
#include <halfulp.h>
#include <halfulp_simd.h>

#ifdef __cplusplus
#include <cmath>
#define STANDARD(overload, f) std::overload
#else
#define STANDARD(overload, f) f
#endif

enum { LEN = 3200 };

#define UNARY x[i]
#define BINARY x[i], y[i]

#ifdef __clang__
#define OPAQUE noinline
#define UNVECTORIZED
#else
#define OPAQUE noipa
#define UNVECTORIZED optimize("O1")
#endif

/* `call` is `f`, or an overload such as `std::exp` for `expf`. */
#define FUNCTION(ARGUMENTS, f, call, T)                                                            \
    __attribute__((OPAQUE)) void loop_##f(const T *x, const T *y, T *__restrict out, int len) {    \
        for (int i = 0; i < len; i++)                                                              \
            out[i] = call(ARGUMENTS);                                                              \
        (void)y;                                                                                   \
    }                                                                                              \
                                                                                                   \
    /* Lengths from 1 up, so that many elements fall in a loop's remainder. */                     \
    __attribute__((UNVECTORIZED)) static void test_##f(void) {                                     \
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
#define FUNCTION(ARGUMENTS, f, call, T) test_##f();
#include "simd.inc"
}
