/* Softmax, its relatives and the sum: values, rows, working in place, no elements, modes and flags. */

#include "check.h"
#include <fenv.h>
#include <halfulp.h>
#include <math.h>

enum { MOST = 6000 };
static const size_t widths[] = {1, 3, 17, 200, 2000};

#define TEST(T, prefix, f, epsilon)                                                                     \
    static void test_##prefix##f(size_t columns) {                                                      \
        static T x[MOST], weights[MOST + 1], logs[MOST], totals[3], other[MOST];                        \
        size_t len = 3 * columns, bytes = columns * sizeof(T);                                          \
        for (size_t i = 0; i < len; i++) x[i] = i % 9 == 1 && columns > 1 ? -INFINITY : sample(128, 0); \
        weights[len] = 7;                                                                               \
        feclearexcept(FE_ALL_EXCEPT);                                                                   \
        prefix##_softmax##f##_rows(x, weights, 3, columns);                                             \
        prefix##_log_softmax##f##_rows(x, logs, 3, columns);                                            \
        prefix##_logsumexp##f##_rows(x, totals, 3, columns);                                            \
        CHECK(!fetestexcept(FE_ALL_EXCEPT) && weights[len] == 7, #prefix #f);                           \
        for (size_t row = 0, at = 0; row < 3; row++, at += columns) {                                   \
            long double sum = 0;                                                                        \
            for (size_t i = at; i < at + columns; i++) sum += expl(x[i]);                               \
            CHECK(fabsl(totals[row] - logl(sum)) <= 20 * epsilon, #prefix #f);                          \
            for (size_t i = at; i < at + columns; i++) {                                                \
                long double weight = expl(x[i]) / sum;                                                  \
                CHECK(fabsl(weights[i] - weight) <= weight * epsilon, #prefix #f);                      \
                CHECK(logs[i] == x[i] || fabsl(logs[i] - logl(weight)) <= 30 * epsilon, #prefix #f);    \
            }                                                                                           \
            /* One row, in place and in another mode, has the same bits. */                             \
            fesetround(FE_UPWARD);                                                                      \
            prefix##_softmax##f(memcpy(other, x + at, bytes), other, columns);                          \
            CHECK(!memcmp(other, weights + at, bytes), #prefix #f);                                     \
            prefix##_log_softmax##f(memcpy(other, x + at, bytes), other, columns);                      \
            CHECK(!memcmp(other, logs + at, bytes), #prefix #f);                                        \
            CHECK(same(prefix##_logsumexp##f(x + at, columns), totals[row]), #prefix #f);               \
            CHECK(fegetround() == FE_UPWARD, #prefix #f);                                               \
            fesetround(FE_TONEAREST);                                                                   \
        }                                                                                               \
        prefix##_softmax##f(NULL, NULL, 0);                                                             \
        prefix##_log_softmax##f##_rows(NULL, NULL, 0, columns);                                         \
        prefix##_logsumexp##f##_rows(NULL, NULL, 0, columns);                                           \
        prefix##_logsumexp##f##_rows(NULL, totals, 2, 0);                                               \
        CHECK(totals[1] == -INFINITY && prefix##_logsumexp##f(NULL, 0) == -INFINITY, #prefix #f);       \
    }

TEST(double, halfulp, , 3 * 0x1p-52)
TEST(float, halfulp, f, 3 * 0x1p-23)
TEST(double, halfulp_fast, , 13 * 0x1p-52)
TEST(float, halfulp_fast, f, 13 * 0x1p-23)

/* The documented order: runs of 1,536 with 16 sums each, and then neighbouring pairs of runs. */
static double in_order(const double *x, size_t len) {
    size_t first = 1536;
    while (2 * first < len) first *= 2;
    if (first < len) return in_order(x, first) + in_order(x + first, len - first);
    double sums[16] = {0};
    for (size_t i = 0; i < len; i++) sums[i % 16] += x[i];
    for (int half = 8; half; half /= 2)
        for (int i = 0; i < half; i++) sums[i] += sums[i + half];
    return sums[0];
}

static void test_sums(size_t len) {
    static double wide[MOST], widened[MOST];
    static float narrow[MOST];
    for (size_t i = 0; i < len; i++) widened[i] = narrow[i] = wide[i] = sample(128, 0);
    fesetround(FE_DOWNWARD);
    double sum = halfulp_sum(wide, len), sumf = halfulp_sumf(narrow, len);
    fesetround(FE_TONEAREST);
    CHECK(same(sum, in_order(wide, len)), "sum of %zu", len);
    CHECK(same(sumf, (float)in_order(widened, len)), "sumf of %zu", len);
}

int main(void) {
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        test_halfulp(widths[i]);
        test_halfulpf(widths[i]);
        test_halfulp_fast(widths[i]);
        test_halfulp_fastf(widths[i]);
        test_sums(3 * widths[i]);
    }
    CHECK(same(halfulp_sum(NULL, 0), 0.0), "the sum of nothing");
    return 0;
}
