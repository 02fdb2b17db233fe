/* Asks for the symbols that a program got from an older glibc, and is run with halfulp preloaded.
 * `finite.inc` has a line FUNCTION(name) for each __name_finite of glibc's that halfulp replaces. */

#define _GNU_SOURCE
#include "check.h"
#include <dlfcn.h>

/* Such a program has a copy of `signgam`, and none of the later alias `__signgam`. */
int signgam;

#define OLD(name, version) __asm__(".symver old_" #name ", " #name "@GLIBC_" version)
OLD(lgamma, "2.2.5"); OLD(lgammaf, "2.2.5"); OLD(gamma, "2.2.5"); OLD(pow10, "2.2.5");
OLD(__gamma_r_finite, "2.15"); OLD(__lgammaf_r_finite, "2.15"); OLD(__expf_finite, "2.15");
double old_lgamma(double), old_gamma(double), old_pow10(double), old___gamma_r_finite(double, int *);
float old_lgammaf(float), old___lgammaf_r_finite(float, int *), old___expf_finite(float);
double lgamma(double);

static void *symbol(const char *name, const char *version) {
    void *address = dlvsym(RTLD_DEFAULT, name, version);
    CHECK(address, "%s@%s", name, version);
    return address;
}

#define OURS(T, name) ((T (*)(T))symbol("halfulp_" #name, "HALFULP_0"))

int main(void) {
#define FUNCTION(name) CHECK(symbol("__" #name "_finite", "GLIBC_2.15") == symbol(#name, "HALFULP_0"), #name);
#include "finite.inc"

    for (int i = 0; i < 3000; i++) {
        const double x = sample(128, sizeof x), gamma = OURS(double, tgamma)(x);
        const int due = gamma < 0 ? -1 : 1;
        int sign;
        signgam = 0;
        CHECK(old_lgamma(x) == OURS(double, lgamma)(x) && signgam == due, "lgamma(%a)", x);
        signgam = 0;
        CHECK(old_lgammaf(x) == OURS(float, lgammaf)(x) && signgam == due, "lgammaf(%a)", x);
        signgam = 0;
        CHECK(old_gamma(x) == OURS(double, lgamma)(x) && signgam == due, "gamma(%a)", x);
        signgam = 0;
        CHECK(lgamma(x) == OURS(double, lgamma)(x) && signgam == 0, "today's lgamma(%a) and a program's own signgam", x);

        const double size = old___gamma_r_finite(x, &sign);
        CHECK(size * sign == gamma && sign == due, "__gamma_r_finite(%a)", x);
        CHECK(old___lgammaf_r_finite(x, &sign) == OURS(float, lgammaf)(x) && sign == due, "__lgammaf_r_finite(%a)", x);
        CHECK(old___expf_finite(x) == OURS(float, expf)(x), "__expf_finite(%a)", x);
        CHECK(old_pow10(x) == OURS(double, exp10)(x), "pow10(%a)", x);
    }
}
