/* A program that knows nothing of halfulp, built with the flags from pkg-config. */

#include "check.h"
#include <errno.h>
#include <math.h>

int main(int argc, char **argv) {
    (void)argv;
    errno = 0;
    double logarithm = log(-argc);
    CHECK(errno == EDOM && logarithm != logarithm, "log(-1)");
    errno = 0;
    double power = exp(1000 * argc);
    CHECK(errno == ERANGE && power == INFINITY, "exp(1000)");
}
