/* Every function of halfulp.h: arrays against scalars, in place, and in every floating-point mode.
 * `prefixed.inc` has a line FUNCTION(SHAPE, name, type) for each. */

#include "check.h"
#include <fenv.h>
#include <halfulp.h>
#include <xmmintrin.h>

enum { LEN = 20011, FLUSH_TO_ZERO = 0x8000, DENORMALS_ARE_ZERO = 0x40, EXCEPTION_FLAGS = 0x3f };

static int specified;

/* `scalar` sets want[i], and `array` computes `len` elements from x, y, z or n into out. */
#define TEST(name, T, inputs, scalar, array)                                             \
    static void test_##name(void) {                                                      \
        static T columns[4][LEN], want[LEN], other[LEN], want_other[LEN];                \
        static int32_t n[LEN];                                                           \
        T *x = columns[0], *y = columns[1], *z = columns[2];                             \
        /* The output is each input in turn, and then an array of its own. */            \
        for (int target = specified ? 0 : inputs; target <= inputs; target++) {          \
            T *out = columns[target];                                                    \
            size_t len = LEN - 1;                                                        \
            for (int i = 0; i < LEN; i++) {                                              \
                for (int column = 0; column < 4; column++)                               \
                    columns[column][i] = sample(i, sizeof(T));                           \
                n[i] = (int32_t)random_bits() >> (i % 7 ? 27 : i % 32);                  \
                scalar;                                                                  \
            }                                                                            \
            want[len] = out[len];                                                        \
            want_other[len] = other[len];                                                \
            array;                                                                       \
            for (int i = 0; specified && i < LEN; i++)                                   \
                CHECK(same(out[i], want[i]) && same(other[i], want_other[i]),            \
                      #name ", element %d, into array %d", i, target);                   \
        }                                                                                \
        T *out = x = y = z = NULL;                                                       \
        size_t len = 0;                                                                  \
        array;                                                                           \
        (void)n;                                                                         \
    }

#define UNARY(f, T) TEST(f, T, 1, want[i] = f(x[i]), f##_array(x, out, len))
#define BINARY(f, T) TEST(f, T, 2, want[i] = f(x[i], y[i]), f##_array(x, y, out, len))
#define TERNARY(f, T) TEST(f, T, 3, want[i] = f(x[i], y[i], z[i]), f##_array(x, y, z, out, len))
#define INTEGER(f, T) TEST(f, T, 1, want[i] = f(x[i], n[i]), f##_array(x, n, out, len))
#define PAIR(f, T) TEST(f, T, 1, f(x[i], want + i, want_other + i), f##_array(x, out, other, len))
#define FUNCTION(SHAPE, f, T) SHAPE(f, T)
#include "prefixed.inc"
#undef FUNCTION

int main(void) {
    const int roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    const unsigned flushings[] = {0, FLUSH_TO_ZERO, DENORMALS_ARE_ZERO, FLUSH_TO_ZERO | DENORMALS_ARE_ZERO};
    for (int mode = 0; mode < 16; mode++) {
        specified = mode == 0;
        fesetenv(FE_DFL_ENV);
        fesetround(roundings[mode % 4]);
        _mm_setcsr(_mm_getcsr() | flushings[mode / 4]);
        unsigned control = _mm_getcsr() & ~EXCEPTION_FLAGS;
#define FUNCTION(SHAPE, f, T) test_##f();
#include "prefixed.inc"
        CHECK((_mm_getcsr() & ~EXCEPTION_FLAGS) == control, "mode %d", mode);
    }
}
