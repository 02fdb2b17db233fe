/* The system's <math.h>, with halfulp's functions. The installed flags put this folder first. */

#pragma GCC system_header
#include "../halfulp_names.h"
#include_next <math.h>
