/* A shared library, whose `exp` must be halfulp's. `host.c` calls it. */

#ifdef GLIBC_ALONE
#include <math.h>
#else
#include <halfulp_simd.h>
#endif

void plugin_exp(const double *restrict x, double *restrict out, int len) {
    for (int i = 0; i < len; i++)
        out[i] = exp(x[i]);
}
