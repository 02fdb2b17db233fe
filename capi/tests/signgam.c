/* As a plugin, this reads signgam. With HOST, it is a program without libm that loads the plugin. */

#include "check.h"

#ifdef HOST
#include <dlfcn.h>

int main(int argc, char **argv) {
    void *plugin = dlopen(argv[argc - 1], RTLD_NOW);
    CHECK(plugin, "%s", dlerror());
    int (*sign_of_gamma)(double) = dlsym(plugin, "sign_of_gamma");
    CHECK(sign_of_gamma(-0.5) == -1 && sign_of_gamma(0.5) == 1, "signgam");
}
#else
#include <math.h>

int sign_of_gamma(double x) {
    volatile double logarithm = lgamma(x);
    (void)logarithm;
    return signgam;
}
#endif
