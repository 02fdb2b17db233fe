/* Calls that a compiler likes to rewrite, merge or compute itself, as C or C++, against halfulp's
 * scalars. It includes only the standard header, unless the command line adds another. */

#ifdef __cplusplus
#include <cmath>
#define STANDARD(name, f) std::name
#else
#include <math.h>
#define STANDARD(name, f) name##f
#endif
#include "check.h"
#include <halfulp.h>

#define AGREES(name, f, ...)                                                   \
    CHECK(same(STANDARD(name, f)(__VA_ARGS__), halfulp_##name##f(__VA_ARGS__)), \
          #name #f "(" #__VA_ARGS__ ") with x = %a", x);

#define UNARY(f, x) \
    AGREES(exp, f, x) AGREES(exp2, f, x) AGREES(expm1, f, x) AGREES(log, f, x) AGREES(log2, f, x) \
    AGREES(log10, f, x) AGREES(log1p, f, x) AGREES(sin, f, x) AGREES(cos, f, x) AGREES(tan, f, x) \
    AGREES(asin, f, x) AGREES(acos, f, x) AGREES(atan, f, x) AGREES(sinh, f, x) AGREES(cosh, f, x) \
    AGREES(tanh, f, x) AGREES(asinh, f, x) AGREES(acosh, f, 1 + x) AGREES(atanh, f, x) AGREES(erf, f, x) \
    AGREES(erfc, f, x) AGREES(cbrt, f, x) AGREES(tgamma, f, x) AGREES(lgamma, f, x)
#define BINARY(f, x, y) AGREES(pow, f, x, y) AGREES(atan2, f, x, y) AGREES(hypot, f, x, y)
#define POWERS(f, c) AGREES(pow, f, c##f, x) AGREES(pow, f, x, c##f) AGREES(pow, f, x, -c##f)
#define CONSTANT(f, c) UNARY(f, c##f) BINARY(f, c##f, 0.7##f)

#define TEST(test, T, f)                                                                              \
    static void test(void) {                                                                          \
        T x = 0;                                                                                      \
        CONSTANT(f, 0.1) CONSTANT(f, 0.4) CONSTANT(f, 0.6) CONSTANT(f, 0.9)                           \
        for (int i = 0; i < 20000; i++) {                                                             \
            x = sample(i, sizeof x);                                                                  \
            UNARY(f, x) BINARY(f, x, 1 - x)                                                           \
            POWERS(f, 0.125) POWERS(f, 0.5) POWERS(f, 1.5) POWERS(f, 2.0) POWERS(f, 3.0) POWERS(f, 8.0) \
            POWERS(f, 10.0)                                                                           \
            T sine = STANDARD(sin, f)(x), cosine = STANDARD(cos, f)(x);                               \
            CHECK(same(sine, halfulp_sin##f(x)) && same(cosine, halfulp_cos##f(x)), "sincos" #f "(%a)", x); \
        }                                                                                             \
    }

TEST(doubles, double, )
TEST(singles, float, f)

int main(void) {
    doubles();
    singles();
    /* C++ has overloads for integers. */
    for (int x = 0; x < 700; x++)
        CHECK(STANDARD(sinh, )(x) == halfulp_sinh(x) && STANDARD(pow, )(8, x / 7.0) == halfulp_pow(8, x / 7.0), "%d", x);
}
