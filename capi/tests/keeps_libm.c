/* A program with libhalfulp_prefixed, whose plain names must still be libm's. */

#include "check.h"
#include <dlfcn.h>
#include <halfulp.h>
#include <math.h>

int main(void) {
    void *glibc = dlopen("libm.so.6", RTLD_NOW);
    CHECK(glibc, "%s", dlerror());
    CHECK(dlsym(glibc, "cbrt") == (void *)cbrt && dlsym(glibc, "exp") == (void *)exp, "libm is replaced");
    CHECK(halfulp_cbrt(27) == 3, "halfulp_cbrt");
}
