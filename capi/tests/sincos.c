/* gcc itself writes the calls of a vector `sincos` here, so they follow its idea of the ABI. */

#include "check.h"
#include <halfulp.h>

enum { LEN = 1003 };

#define TEST(f, T)                                                                       \
    _Pragma("omp declare simd notinbranch") void f(T, T *, T *);                         \
                                                                                         \
    static void test_##f(void) {                                                         \
        static T x[LEN], sin[LEN], cos[LEN];                                             \
        for (int i = 0; i < LEN; i++)                                                    \
            x[i] = sample(i, sizeof(T));                                                 \
        _Pragma("omp simd") for (int i = 0; i < LEN; i++)                                \
            f(x[i], sin + i, cos + i);                                                   \
        for (int i = 0; i < LEN; i++) {                                                  \
            T s, c;                                                                      \
            halfulp_##f(x[i], &s, &c);                                                   \
            CHECK(same(sin[i], s) && same(cos[i], c), #f "(%a)", x[i]);                  \
        }                                                                                \
    }

TEST(sincos, double)
TEST(sincosf, float)

int main(void) {
    test_sincos();
    test_sincosf();
}
