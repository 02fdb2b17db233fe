/* What the C tests share. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition, ...)                                                  \
    do {                                                                       \
        if (!(condition)) {                                                    \
            fprintf(stderr, __VA_ARGS__);                                      \
            fprintf(stderr, ": %s fails at line %d\n", #condition, __LINE__);  \
            exit(1);                                                           \
        }                                                                      \
    } while (0)

/* Whether the bits are equal, or both are NaN. Widening a float keeps both facts. */
static inline int same(double a, double b) {
    return a != a ? b != b : memcmp(&a, &b, sizeof a) == 0;
}

static inline uint64_t random_bits(void) {
    static uint64_t state = 8;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state ^ state >> 32;
}

/* Stretches of ordinary numbers, and now and then one with special values or any bits. */
static inline double sample(int index, size_t width) {
    static const double special[] = {0.0, -0.0, 1, -1, 0.5, 2, 1e-310, 1e-40, 1e30, -1e300,
                                     __builtin_inf(), -__builtin_inf(), __builtin_nan("")};
    union { uint64_t bits; double wide; float narrow; } any = {random_bits()};
    double unit = (double)(any.bits >> 11) / 9007199254740992.0;
    switch (index / 64 % 5) {
    case 0: return unit;
    case 1: return 1 + 20 * unit;
    case 2: return 20 * unit - 10;
    case 3: return special[any.bits % (sizeof special / sizeof *special)];
    default: return width == sizeof(float) ? any.narrow : any.wide;
    }
}
