/* Loads the plugin that its argument names, after glibc's libm. */

#include "check.h"
#include <dlfcn.h>

enum { LEN = 20000 };

int main(int argc, char **argv) {
    void *glibc = dlopen("libm.so.6", RTLD_NOW | RTLD_GLOBAL), *plugin = dlopen(argv[argc - 1], RTLD_NOW);
    void *halfulp = dlopen("libhalfulp.so.0", RTLD_NOW);
    CHECK(glibc && plugin && halfulp, "%s", dlerror());
    void (*plugin_exp)(const double *, double *, int) = dlsym(plugin, "plugin_exp");
    double (*theirs)(double) = dlsym(glibc, "exp"), (*ours)(double) = dlsym(halfulp, "halfulp_exp");

    static double x[LEN], out[LEN];
    int telling = 0;
    for (int i = 0; i < LEN; i++)
        x[i] = sample(128, sizeof *x);
    for (int step = 1; step <= LEN; step += LEN - 1) {
        for (int start = 0; start < LEN; start += step)
            plugin_exp(x + start, out + start, step);
        for (int i = 0; i < LEN; i++) {
            CHECK(out[i] == ours(x[i]), "exp(%a) in a loop of %d", x[i], step);
            telling += theirs(x[i]) != ours(x[i]);
        }
    }
    if (!telling)
        fprintf(stderr, "SKIPPED in effect: this glibc's exp is never told from halfulp's\n");
}
