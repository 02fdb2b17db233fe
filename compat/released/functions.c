/* Takes every function of halfulp.h 0.1.0 at its released type. `scripts/check-api c` builds this.
 * Do not edit it to follow a change of the header. */

#include <halfulp.h>
#include <halfulp_simd.h>

const char *(*signature_1[])(void) = {
    halfulp_backend,
};

double (*signature_2[])(double) = {
    halfulp_cbrt, halfulp_exp, halfulp_exp2, halfulp_exp10, halfulp_expm1, halfulp_log, halfulp_log2,
    halfulp_log10, halfulp_log1p, halfulp_sin, halfulp_cos, halfulp_tan, halfulp_sinpi, halfulp_cospi,
    halfulp_tanpi, halfulp_asin, halfulp_acos, halfulp_atan, halfulp_sinh, halfulp_cosh, halfulp_tanh,
    halfulp_asinh, halfulp_acosh, halfulp_atanh, halfulp_erf, halfulp_erfc, halfulp_rsqrt, halfulp_sqrt,
    halfulp_asinpi, halfulp_acospi, halfulp_atanpi, halfulp_exp2m1, halfulp_exp10m1, halfulp_log2p1,
    halfulp_log10p1, halfulp_sind, halfulp_cosd, halfulp_tand, halfulp_tgamma, halfulp_lgamma,
    halfulp_j0, halfulp_j1, halfulp_y0, halfulp_y1, halfulp_erfinv, halfulp_erfcinv, halfulp_erfcx,
    halfulp_ndtr, halfulp_ndtri, halfulp_log_ndtr, halfulp_expit, halfulp_logit, halfulp_softplus,
    halfulp_fast_cbrt, halfulp_fast_exp, halfulp_fast_exp2, halfulp_fast_exp10, halfulp_fast_expm1,
    halfulp_fast_log, halfulp_fast_log2, halfulp_fast_log10, halfulp_fast_log1p, halfulp_fast_sin,
    halfulp_fast_cos, halfulp_fast_tan, halfulp_fast_sinpi, halfulp_fast_cospi, halfulp_fast_tanpi,
    halfulp_fast_asin, halfulp_fast_acos, halfulp_fast_atan, halfulp_fast_sinh, halfulp_fast_cosh,
    halfulp_fast_tanh, halfulp_fast_asinh, halfulp_fast_acosh, halfulp_fast_atanh, halfulp_fast_erf,
    halfulp_fast_erfc, halfulp_fast_rsqrt, halfulp_fast_sqrt, halfulp_fast_asinpi, halfulp_fast_acospi,
    halfulp_fast_atanpi, halfulp_fast_exp2m1, halfulp_fast_exp10m1, halfulp_fast_log2p1,
    halfulp_fast_log10p1, halfulp_fast_sind, halfulp_fast_cosd, halfulp_fast_tand, halfulp_fast_tgamma,
    halfulp_fast_lgamma, halfulp_fast_j0, halfulp_fast_j1, halfulp_fast_y0, halfulp_fast_y1,
    halfulp_fast_erfinv, halfulp_fast_erfcinv, halfulp_fast_erfcx, halfulp_fast_ndtr,
    halfulp_fast_ndtri, halfulp_fast_log_ndtr, halfulp_fast_expit, halfulp_fast_logit,
    halfulp_fast_softplus,
};

void (*signature_3[])(const double *, double *, size_t) = {
    halfulp_cbrt_array, halfulp_exp_array, halfulp_exp2_array, halfulp_exp10_array, halfulp_expm1_array,
    halfulp_log_array, halfulp_log2_array, halfulp_log10_array, halfulp_log1p_array, halfulp_sin_array,
    halfulp_cos_array, halfulp_tan_array, halfulp_sinpi_array, halfulp_cospi_array, halfulp_tanpi_array,
    halfulp_asin_array, halfulp_acos_array, halfulp_atan_array, halfulp_sinh_array, halfulp_cosh_array,
    halfulp_tanh_array, halfulp_asinh_array, halfulp_acosh_array, halfulp_atanh_array,
    halfulp_erf_array, halfulp_erfc_array, halfulp_rsqrt_array, halfulp_sqrt_array,
    halfulp_asinpi_array, halfulp_acospi_array, halfulp_atanpi_array, halfulp_exp2m1_array,
    halfulp_exp10m1_array, halfulp_log2p1_array, halfulp_log10p1_array, halfulp_sind_array,
    halfulp_cosd_array, halfulp_tand_array, halfulp_tgamma_array, halfulp_lgamma_array,
    halfulp_j0_array, halfulp_j1_array, halfulp_y0_array, halfulp_y1_array, halfulp_erfinv_array,
    halfulp_erfcinv_array, halfulp_erfcx_array, halfulp_ndtr_array, halfulp_ndtri_array,
    halfulp_log_ndtr_array, halfulp_expit_array, halfulp_logit_array, halfulp_softplus_array,
    halfulp_fast_cbrt_array, halfulp_fast_exp_array, halfulp_fast_exp2_array, halfulp_fast_exp10_array,
    halfulp_fast_expm1_array, halfulp_fast_log_array, halfulp_fast_log2_array, halfulp_fast_log10_array,
    halfulp_fast_log1p_array, halfulp_fast_sin_array, halfulp_fast_cos_array, halfulp_fast_tan_array,
    halfulp_fast_sinpi_array, halfulp_fast_cospi_array, halfulp_fast_tanpi_array,
    halfulp_fast_asin_array, halfulp_fast_acos_array, halfulp_fast_atan_array, halfulp_fast_sinh_array,
    halfulp_fast_cosh_array, halfulp_fast_tanh_array, halfulp_fast_asinh_array,
    halfulp_fast_acosh_array, halfulp_fast_atanh_array, halfulp_fast_erf_array, halfulp_fast_erfc_array,
    halfulp_fast_rsqrt_array, halfulp_fast_sqrt_array, halfulp_fast_asinpi_array,
    halfulp_fast_acospi_array, halfulp_fast_atanpi_array, halfulp_fast_exp2m1_array,
    halfulp_fast_exp10m1_array, halfulp_fast_log2p1_array, halfulp_fast_log10p1_array,
    halfulp_fast_sind_array, halfulp_fast_cosd_array, halfulp_fast_tand_array,
    halfulp_fast_tgamma_array, halfulp_fast_lgamma_array, halfulp_fast_j0_array, halfulp_fast_j1_array,
    halfulp_fast_y0_array, halfulp_fast_y1_array, halfulp_fast_erfinv_array, halfulp_fast_erfcinv_array,
    halfulp_fast_erfcx_array, halfulp_fast_ndtr_array, halfulp_fast_ndtri_array,
    halfulp_fast_log_ndtr_array, halfulp_fast_expit_array, halfulp_fast_logit_array,
    halfulp_fast_softplus_array,
};

void (*signature_4[])(const double *, ptrdiff_t, double *, ptrdiff_t, size_t) = {
    halfulp_cbrt_strided, halfulp_exp_strided, halfulp_exp2_strided, halfulp_exp10_strided,
    halfulp_expm1_strided, halfulp_log_strided, halfulp_log2_strided, halfulp_log10_strided,
    halfulp_log1p_strided, halfulp_sin_strided, halfulp_cos_strided, halfulp_tan_strided,
    halfulp_sinpi_strided, halfulp_cospi_strided, halfulp_tanpi_strided, halfulp_asin_strided,
    halfulp_acos_strided, halfulp_atan_strided, halfulp_sinh_strided, halfulp_cosh_strided,
    halfulp_tanh_strided, halfulp_asinh_strided, halfulp_acosh_strided, halfulp_atanh_strided,
    halfulp_erf_strided, halfulp_erfc_strided, halfulp_rsqrt_strided, halfulp_sqrt_strided,
    halfulp_asinpi_strided, halfulp_acospi_strided, halfulp_atanpi_strided, halfulp_exp2m1_strided,
    halfulp_exp10m1_strided, halfulp_log2p1_strided, halfulp_log10p1_strided, halfulp_sind_strided,
    halfulp_cosd_strided, halfulp_tand_strided, halfulp_tgamma_strided, halfulp_lgamma_strided,
    halfulp_j0_strided, halfulp_j1_strided, halfulp_y0_strided, halfulp_y1_strided,
    halfulp_erfinv_strided, halfulp_erfcinv_strided, halfulp_erfcx_strided, halfulp_ndtr_strided,
    halfulp_ndtri_strided, halfulp_log_ndtr_strided, halfulp_expit_strided, halfulp_logit_strided,
    halfulp_softplus_strided, halfulp_fast_cbrt_strided, halfulp_fast_exp_strided,
    halfulp_fast_exp2_strided, halfulp_fast_exp10_strided, halfulp_fast_expm1_strided,
    halfulp_fast_log_strided, halfulp_fast_log2_strided, halfulp_fast_log10_strided,
    halfulp_fast_log1p_strided, halfulp_fast_sin_strided, halfulp_fast_cos_strided,
    halfulp_fast_tan_strided, halfulp_fast_sinpi_strided, halfulp_fast_cospi_strided,
    halfulp_fast_tanpi_strided, halfulp_fast_asin_strided, halfulp_fast_acos_strided,
    halfulp_fast_atan_strided, halfulp_fast_sinh_strided, halfulp_fast_cosh_strided,
    halfulp_fast_tanh_strided, halfulp_fast_asinh_strided, halfulp_fast_acosh_strided,
    halfulp_fast_atanh_strided, halfulp_fast_erf_strided, halfulp_fast_erfc_strided,
    halfulp_fast_rsqrt_strided, halfulp_fast_sqrt_strided, halfulp_fast_asinpi_strided,
    halfulp_fast_acospi_strided, halfulp_fast_atanpi_strided, halfulp_fast_exp2m1_strided,
    halfulp_fast_exp10m1_strided, halfulp_fast_log2p1_strided, halfulp_fast_log10p1_strided,
    halfulp_fast_sind_strided, halfulp_fast_cosd_strided, halfulp_fast_tand_strided,
    halfulp_fast_tgamma_strided, halfulp_fast_lgamma_strided, halfulp_fast_j0_strided,
    halfulp_fast_j1_strided, halfulp_fast_y0_strided, halfulp_fast_y1_strided,
    halfulp_fast_erfinv_strided, halfulp_fast_erfcinv_strided, halfulp_fast_erfcx_strided,
    halfulp_fast_ndtr_strided, halfulp_fast_ndtri_strided, halfulp_fast_log_ndtr_strided,
    halfulp_fast_expit_strided, halfulp_fast_logit_strided, halfulp_fast_softplus_strided,
};

float (*signature_5[])(float) = {
    halfulp_cbrtf, halfulp_expf, halfulp_exp2f, halfulp_exp10f, halfulp_expm1f, halfulp_logf,
    halfulp_log2f, halfulp_log10f, halfulp_log1pf, halfulp_sinf, halfulp_cosf, halfulp_tanf,
    halfulp_sinpif, halfulp_cospif, halfulp_tanpif, halfulp_asinf, halfulp_acosf, halfulp_atanf,
    halfulp_sinhf, halfulp_coshf, halfulp_tanhf, halfulp_asinhf, halfulp_acoshf, halfulp_atanhf,
    halfulp_erff, halfulp_erfcf, halfulp_rsqrtf, halfulp_sqrtf, halfulp_asinpif, halfulp_acospif,
    halfulp_atanpif, halfulp_exp2m1f, halfulp_exp10m1f, halfulp_log2p1f, halfulp_log10p1f,
    halfulp_sindf, halfulp_cosdf, halfulp_tandf, halfulp_tgammaf, halfulp_lgammaf, halfulp_j0f,
    halfulp_j1f, halfulp_y0f, halfulp_y1f, halfulp_erfinvf, halfulp_erfcinvf, halfulp_erfcxf,
    halfulp_ndtrf, halfulp_ndtrif, halfulp_log_ndtrf, halfulp_expitf, halfulp_logitf, halfulp_softplusf,
    halfulp_fast_cbrtf, halfulp_fast_expf, halfulp_fast_exp2f, halfulp_fast_exp10f, halfulp_fast_expm1f,
    halfulp_fast_logf, halfulp_fast_log2f, halfulp_fast_log10f, halfulp_fast_log1pf, halfulp_fast_sinf,
    halfulp_fast_cosf, halfulp_fast_tanf, halfulp_fast_sinpif, halfulp_fast_cospif, halfulp_fast_tanpif,
    halfulp_fast_asinf, halfulp_fast_acosf, halfulp_fast_atanf, halfulp_fast_sinhf, halfulp_fast_coshf,
    halfulp_fast_tanhf, halfulp_fast_asinhf, halfulp_fast_acoshf, halfulp_fast_atanhf,
    halfulp_fast_erff, halfulp_fast_erfcf, halfulp_fast_rsqrtf, halfulp_fast_sqrtf,
    halfulp_fast_asinpif, halfulp_fast_acospif, halfulp_fast_atanpif, halfulp_fast_exp2m1f,
    halfulp_fast_exp10m1f, halfulp_fast_log2p1f, halfulp_fast_log10p1f, halfulp_fast_sindf,
    halfulp_fast_cosdf, halfulp_fast_tandf, halfulp_fast_tgammaf, halfulp_fast_lgammaf,
    halfulp_fast_j0f, halfulp_fast_j1f, halfulp_fast_y0f, halfulp_fast_y1f, halfulp_fast_erfinvf,
    halfulp_fast_erfcinvf, halfulp_fast_erfcxf, halfulp_fast_ndtrf, halfulp_fast_ndtrif,
    halfulp_fast_log_ndtrf, halfulp_fast_expitf, halfulp_fast_logitf, halfulp_fast_softplusf,
};

void (*signature_6[])(const float *, float *, size_t) = {
    halfulp_cbrtf_array, halfulp_expf_array, halfulp_exp2f_array, halfulp_exp10f_array,
    halfulp_expm1f_array, halfulp_logf_array, halfulp_log2f_array, halfulp_log10f_array,
    halfulp_log1pf_array, halfulp_sinf_array, halfulp_cosf_array, halfulp_tanf_array,
    halfulp_sinpif_array, halfulp_cospif_array, halfulp_tanpif_array, halfulp_asinf_array,
    halfulp_acosf_array, halfulp_atanf_array, halfulp_sinhf_array, halfulp_coshf_array,
    halfulp_tanhf_array, halfulp_asinhf_array, halfulp_acoshf_array, halfulp_atanhf_array,
    halfulp_erff_array, halfulp_erfcf_array, halfulp_rsqrtf_array, halfulp_sqrtf_array,
    halfulp_asinpif_array, halfulp_acospif_array, halfulp_atanpif_array, halfulp_exp2m1f_array,
    halfulp_exp10m1f_array, halfulp_log2p1f_array, halfulp_log10p1f_array, halfulp_sindf_array,
    halfulp_cosdf_array, halfulp_tandf_array, halfulp_tgammaf_array, halfulp_lgammaf_array,
    halfulp_j0f_array, halfulp_j1f_array, halfulp_y0f_array, halfulp_y1f_array, halfulp_erfinvf_array,
    halfulp_erfcinvf_array, halfulp_erfcxf_array, halfulp_ndtrf_array, halfulp_ndtrif_array,
    halfulp_log_ndtrf_array, halfulp_expitf_array, halfulp_logitf_array, halfulp_softplusf_array,
    halfulp_fast_cbrtf_array, halfulp_fast_expf_array, halfulp_fast_exp2f_array,
    halfulp_fast_exp10f_array, halfulp_fast_expm1f_array, halfulp_fast_logf_array,
    halfulp_fast_log2f_array, halfulp_fast_log10f_array, halfulp_fast_log1pf_array,
    halfulp_fast_sinf_array, halfulp_fast_cosf_array, halfulp_fast_tanf_array,
    halfulp_fast_sinpif_array, halfulp_fast_cospif_array, halfulp_fast_tanpif_array,
    halfulp_fast_asinf_array, halfulp_fast_acosf_array, halfulp_fast_atanf_array,
    halfulp_fast_sinhf_array, halfulp_fast_coshf_array, halfulp_fast_tanhf_array,
    halfulp_fast_asinhf_array, halfulp_fast_acoshf_array, halfulp_fast_atanhf_array,
    halfulp_fast_erff_array, halfulp_fast_erfcf_array, halfulp_fast_rsqrtf_array,
    halfulp_fast_sqrtf_array, halfulp_fast_asinpif_array, halfulp_fast_acospif_array,
    halfulp_fast_atanpif_array, halfulp_fast_exp2m1f_array, halfulp_fast_exp10m1f_array,
    halfulp_fast_log2p1f_array, halfulp_fast_log10p1f_array, halfulp_fast_sindf_array,
    halfulp_fast_cosdf_array, halfulp_fast_tandf_array, halfulp_fast_tgammaf_array,
    halfulp_fast_lgammaf_array, halfulp_fast_j0f_array, halfulp_fast_j1f_array, halfulp_fast_y0f_array,
    halfulp_fast_y1f_array, halfulp_fast_erfinvf_array, halfulp_fast_erfcinvf_array,
    halfulp_fast_erfcxf_array, halfulp_fast_ndtrf_array, halfulp_fast_ndtrif_array,
    halfulp_fast_log_ndtrf_array, halfulp_fast_expitf_array, halfulp_fast_logitf_array,
    halfulp_fast_softplusf_array,
};

void (*signature_7[])(const float *, ptrdiff_t, float *, ptrdiff_t, size_t) = {
    halfulp_cbrtf_strided, halfulp_expf_strided, halfulp_exp2f_strided, halfulp_exp10f_strided,
    halfulp_expm1f_strided, halfulp_logf_strided, halfulp_log2f_strided, halfulp_log10f_strided,
    halfulp_log1pf_strided, halfulp_sinf_strided, halfulp_cosf_strided, halfulp_tanf_strided,
    halfulp_sinpif_strided, halfulp_cospif_strided, halfulp_tanpif_strided, halfulp_asinf_strided,
    halfulp_acosf_strided, halfulp_atanf_strided, halfulp_sinhf_strided, halfulp_coshf_strided,
    halfulp_tanhf_strided, halfulp_asinhf_strided, halfulp_acoshf_strided, halfulp_atanhf_strided,
    halfulp_erff_strided, halfulp_erfcf_strided, halfulp_rsqrtf_strided, halfulp_sqrtf_strided,
    halfulp_asinpif_strided, halfulp_acospif_strided, halfulp_atanpif_strided, halfulp_exp2m1f_strided,
    halfulp_exp10m1f_strided, halfulp_log2p1f_strided, halfulp_log10p1f_strided, halfulp_sindf_strided,
    halfulp_cosdf_strided, halfulp_tandf_strided, halfulp_tgammaf_strided, halfulp_lgammaf_strided,
    halfulp_j0f_strided, halfulp_j1f_strided, halfulp_y0f_strided, halfulp_y1f_strided,
    halfulp_erfinvf_strided, halfulp_erfcinvf_strided, halfulp_erfcxf_strided, halfulp_ndtrf_strided,
    halfulp_ndtrif_strided, halfulp_log_ndtrf_strided, halfulp_expitf_strided, halfulp_logitf_strided,
    halfulp_softplusf_strided, halfulp_fast_cbrtf_strided, halfulp_fast_expf_strided,
    halfulp_fast_exp2f_strided, halfulp_fast_exp10f_strided, halfulp_fast_expm1f_strided,
    halfulp_fast_logf_strided, halfulp_fast_log2f_strided, halfulp_fast_log10f_strided,
    halfulp_fast_log1pf_strided, halfulp_fast_sinf_strided, halfulp_fast_cosf_strided,
    halfulp_fast_tanf_strided, halfulp_fast_sinpif_strided, halfulp_fast_cospif_strided,
    halfulp_fast_tanpif_strided, halfulp_fast_asinf_strided, halfulp_fast_acosf_strided,
    halfulp_fast_atanf_strided, halfulp_fast_sinhf_strided, halfulp_fast_coshf_strided,
    halfulp_fast_tanhf_strided, halfulp_fast_asinhf_strided, halfulp_fast_acoshf_strided,
    halfulp_fast_atanhf_strided, halfulp_fast_erff_strided, halfulp_fast_erfcf_strided,
    halfulp_fast_rsqrtf_strided, halfulp_fast_sqrtf_strided, halfulp_fast_asinpif_strided,
    halfulp_fast_acospif_strided, halfulp_fast_atanpif_strided, halfulp_fast_exp2m1f_strided,
    halfulp_fast_exp10m1f_strided, halfulp_fast_log2p1f_strided, halfulp_fast_log10p1f_strided,
    halfulp_fast_sindf_strided, halfulp_fast_cosdf_strided, halfulp_fast_tandf_strided,
    halfulp_fast_tgammaf_strided, halfulp_fast_lgammaf_strided, halfulp_fast_j0f_strided,
    halfulp_fast_j1f_strided, halfulp_fast_y0f_strided, halfulp_fast_y1f_strided,
    halfulp_fast_erfinvf_strided, halfulp_fast_erfcinvf_strided, halfulp_fast_erfcxf_strided,
    halfulp_fast_ndtrf_strided, halfulp_fast_ndtrif_strided, halfulp_fast_log_ndtrf_strided,
    halfulp_fast_expitf_strided, halfulp_fast_logitf_strided, halfulp_fast_softplusf_strided,
};

double (*signature_8[])(double, double, double) = {
    halfulp_fma, halfulp_fms, halfulp_fnma, halfulp_fnms, halfulp_fast_fma, halfulp_fast_fms,
    halfulp_fast_fnma, halfulp_fast_fnms,
};

void (*signature_9[])(const double *, const double *, const double *, double *, size_t) = {
    halfulp_fma_array, halfulp_fms_array, halfulp_fnma_array, halfulp_fnms_array,
    halfulp_fast_fma_array, halfulp_fast_fms_array, halfulp_fast_fnma_array, halfulp_fast_fnms_array,
};

void (*signature_10[])(const double *, ptrdiff_t, const double *, ptrdiff_t, const double *, ptrdiff_t, double *, ptrdiff_t, size_t) = {
    halfulp_fma_strided, halfulp_fms_strided, halfulp_fnma_strided, halfulp_fnms_strided,
    halfulp_fast_fma_strided, halfulp_fast_fms_strided, halfulp_fast_fnma_strided,
    halfulp_fast_fnms_strided,
};

float (*signature_11[])(float, float, float) = {
    halfulp_fmaf, halfulp_fmsf, halfulp_fnmaf, halfulp_fnmsf, halfulp_fast_fmaf, halfulp_fast_fmsf,
    halfulp_fast_fnmaf, halfulp_fast_fnmsf,
};

void (*signature_12[])(const float *, const float *, const float *, float *, size_t) = {
    halfulp_fmaf_array, halfulp_fmsf_array, halfulp_fnmaf_array, halfulp_fnmsf_array,
    halfulp_fast_fmaf_array, halfulp_fast_fmsf_array, halfulp_fast_fnmaf_array,
    halfulp_fast_fnmsf_array,
};

void (*signature_13[])(const float *, ptrdiff_t, const float *, ptrdiff_t, const float *, ptrdiff_t, float *, ptrdiff_t, size_t) = {
    halfulp_fmaf_strided, halfulp_fmsf_strided, halfulp_fnmaf_strided, halfulp_fnmsf_strided,
    halfulp_fast_fmaf_strided, halfulp_fast_fmsf_strided, halfulp_fast_fnmaf_strided,
    halfulp_fast_fnmsf_strided,
};

double (*signature_14[])(double, double) = {
    halfulp_pow, halfulp_atan2, halfulp_hypot, halfulp_atan2pi, halfulp_powr, halfulp_logaddexp,
    halfulp_fast_pow, halfulp_fast_atan2, halfulp_fast_hypot, halfulp_fast_atan2pi, halfulp_fast_powr,
    halfulp_fast_logaddexp,
};

void (*signature_15[])(const double *, const double *, double *, size_t) = {
    halfulp_pow_array, halfulp_atan2_array, halfulp_hypot_array, halfulp_atan2pi_array,
    halfulp_powr_array, halfulp_logaddexp_array, halfulp_fast_pow_array, halfulp_fast_atan2_array,
    halfulp_fast_hypot_array, halfulp_fast_atan2pi_array, halfulp_fast_powr_array,
    halfulp_fast_logaddexp_array,
};

void (*signature_16[])(const double *, ptrdiff_t, const double *, ptrdiff_t, double *, ptrdiff_t, size_t) = {
    halfulp_pow_strided, halfulp_atan2_strided, halfulp_hypot_strided, halfulp_atan2pi_strided,
    halfulp_powr_strided, halfulp_logaddexp_strided, halfulp_fast_pow_strided,
    halfulp_fast_atan2_strided, halfulp_fast_hypot_strided, halfulp_fast_atan2pi_strided,
    halfulp_fast_powr_strided, halfulp_fast_logaddexp_strided,
};

float (*signature_17[])(float, float) = {
    halfulp_powf, halfulp_atan2f, halfulp_hypotf, halfulp_atan2pif, halfulp_powrf, halfulp_logaddexpf,
    halfulp_fast_powf, halfulp_fast_atan2f, halfulp_fast_hypotf, halfulp_fast_atan2pif,
    halfulp_fast_powrf, halfulp_fast_logaddexpf,
};

void (*signature_18[])(const float *, const float *, float *, size_t) = {
    halfulp_powf_array, halfulp_atan2f_array, halfulp_hypotf_array, halfulp_atan2pif_array,
    halfulp_powrf_array, halfulp_logaddexpf_array, halfulp_fast_powf_array, halfulp_fast_atan2f_array,
    halfulp_fast_hypotf_array, halfulp_fast_atan2pif_array, halfulp_fast_powrf_array,
    halfulp_fast_logaddexpf_array,
};

void (*signature_19[])(const float *, ptrdiff_t, const float *, ptrdiff_t, float *, ptrdiff_t, size_t) = {
    halfulp_powf_strided, halfulp_atan2f_strided, halfulp_hypotf_strided, halfulp_atan2pif_strided,
    halfulp_powrf_strided, halfulp_logaddexpf_strided, halfulp_fast_powf_strided,
    halfulp_fast_atan2f_strided, halfulp_fast_hypotf_strided, halfulp_fast_atan2pif_strided,
    halfulp_fast_powrf_strided, halfulp_fast_logaddexpf_strided,
};

double (*signature_20[])(double, int32_t) = {
    halfulp_powi, halfulp_pown, halfulp_rootn, halfulp_compoundn, halfulp_fast_powi, halfulp_fast_pown,
    halfulp_fast_rootn, halfulp_fast_compoundn,
};

void (*signature_21[])(const double *, const int32_t *, double *, size_t) = {
    halfulp_powi_array, halfulp_pown_array, halfulp_rootn_array, halfulp_compoundn_array,
    halfulp_fast_powi_array, halfulp_fast_pown_array, halfulp_fast_rootn_array,
    halfulp_fast_compoundn_array,
};

void (*signature_22[])(const double *, ptrdiff_t, const int32_t *, ptrdiff_t, double *, ptrdiff_t, size_t) = {
    halfulp_powi_strided, halfulp_pown_strided, halfulp_rootn_strided, halfulp_compoundn_strided,
    halfulp_fast_powi_strided, halfulp_fast_pown_strided, halfulp_fast_rootn_strided,
    halfulp_fast_compoundn_strided,
};

float (*signature_23[])(float, int32_t) = {
    halfulp_powif, halfulp_pownf, halfulp_rootnf, halfulp_compoundnf, halfulp_fast_powif,
    halfulp_fast_pownf, halfulp_fast_rootnf, halfulp_fast_compoundnf,
};

void (*signature_24[])(const float *, const int32_t *, float *, size_t) = {
    halfulp_powif_array, halfulp_pownf_array, halfulp_rootnf_array, halfulp_compoundnf_array,
    halfulp_fast_powif_array, halfulp_fast_pownf_array, halfulp_fast_rootnf_array,
    halfulp_fast_compoundnf_array,
};

void (*signature_25[])(const float *, ptrdiff_t, const int32_t *, ptrdiff_t, float *, ptrdiff_t, size_t) = {
    halfulp_powif_strided, halfulp_pownf_strided, halfulp_rootnf_strided, halfulp_compoundnf_strided,
    halfulp_fast_powif_strided, halfulp_fast_pownf_strided, halfulp_fast_rootnf_strided,
    halfulp_fast_compoundnf_strided,
};

void (*signature_26[])(double, double *, double *) = {
    halfulp_sincos, halfulp_fast_sincos,
};

void (*signature_27[])(const double *, double *, double *, size_t) = {
    halfulp_sincos_array, halfulp_fast_sincos_array,
};

void (*signature_28[])(const double *, ptrdiff_t, double *, ptrdiff_t, double *, ptrdiff_t, size_t) = {
    halfulp_sincos_strided, halfulp_fast_sincos_strided,
};

void (*signature_29[])(float, float *, float *) = {
    halfulp_sincosf, halfulp_fast_sincosf,
};

void (*signature_30[])(const float *, float *, float *, size_t) = {
    halfulp_sincosf_array, halfulp_fast_sincosf_array,
};

void (*signature_31[])(const float *, ptrdiff_t, float *, ptrdiff_t, float *, ptrdiff_t, size_t) = {
    halfulp_sincosf_strided, halfulp_fast_sincosf_strided,
};

double (*signature_32[])(double, int *) = {
    halfulp_lgamma_r, halfulp_fast_lgamma_r,
};

void (*signature_33[])(const double *, double *, int *, size_t) = {
    halfulp_lgamma_r_array, halfulp_fast_lgamma_r_array,
};

void (*signature_34[])(const double *, ptrdiff_t, double *, ptrdiff_t, int *, ptrdiff_t, size_t) = {
    halfulp_lgamma_r_strided, halfulp_fast_lgamma_r_strided,
};

float (*signature_35[])(float, int *) = {
    halfulp_lgammaf_r, halfulp_fast_lgammaf_r,
};

void (*signature_36[])(const float *, float *, int *, size_t) = {
    halfulp_lgammaf_r_array, halfulp_fast_lgammaf_r_array,
};

void (*signature_37[])(const float *, ptrdiff_t, float *, ptrdiff_t, int *, ptrdiff_t, size_t) = {
    halfulp_lgammaf_r_strided, halfulp_fast_lgammaf_r_strided,
};

double (*signature_38[])(int, double) = {
    halfulp_jn, halfulp_yn, halfulp_fast_jn, halfulp_fast_yn,
};

float (*signature_39[])(int, float) = {
    halfulp_jnf, halfulp_ynf, halfulp_fast_jnf, halfulp_fast_ynf,
};

int main(void) { return 0; }
