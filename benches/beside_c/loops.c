/* The formulas of main.rs as plain loops, for gcc to vectorize. REAL is double or float. */

#include <tgmath.h>

#define K(constant) ((REAL)(constant))
#define LOOP(name, body) \
    void name(const REAL *restrict as, const REAL *restrict bs, const REAL *restrict cs, \
              const REAL *restrict ds, REAL *restrict out, long len) { \
        for (long i = 0; i < len; i++) { \
            REAL a = as[i], b = bs[i], c = cs[i], d = ds[i]; \
            out[i] = (body); \
        } \
    }

static inline REAL square(REAL x) { return x * x; }
static inline REAL normal_cdf(REAL x) { return K(0.5) * erfc(x * K(-0.70710678)); }

static inline REAL call_price(REAL spot, REAL strike, REAL years, REAL volatility) {
    REAL deviation = volatility * sqrt(years);
    REAL d1 = (log(spot / strike) + (K(0.03) + K(0.5) * volatility * volatility) * years) / deviation;
    return spot * normal_cdf(d1) - strike * exp(K(-0.03) * years) * normal_cdf(d1 - deviation);
}

LOOP(morse, K(4.7) * square(1 - exp(-b * (a - K(1.2)))) - K(4.7))
LOOP(gelu, K(0.5) * a * (1 + tanh(K(0.7978846) * (a + K(0.044715) * a * a * a))) * b)
LOOP(decibels, 10 * log10(a * a + b * b + K(1e-12)))
LOOP(gabor, exp(K(-0.5) * (a * a + K(0.25) * b * b)) * cos(3 * a + K(0.4)))
LOOP(logistic_loss, log1p(exp(-a * (K(1.3) * b - K(0.4) * c))))
LOOP(weibull_hazard, exp(K(-0.3) * a) * b * pow(K(0.5) * a, b - 1))
LOOP(black_scholes, call_price(a + 9, b + 9, c, K(0.2) * d + K(0.1)))
LOOP(haversine, 2 * asin(sqrt(square(sin(K(0.2) * (a - b)))
    + cos(K(0.4) * a) * cos(K(0.4) * b) * square(sin(K(0.2) * (c - d))))))
