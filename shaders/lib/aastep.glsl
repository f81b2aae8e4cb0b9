// A flat face often lies exactly on a band threshold, where rounding error would cause speckles.
const float THRESHOLD_EPSILON = 1e-4;

#ifdef FRAGMENT_STAGE
// 0 where the 2x2 quad spans several surfaces, which invalidates derivatives. Only deferred shading writes 0.
float quadContinuity = 1.0;

float computeFilterWidth(float value) {
    return max(fwidth(value) * quadContinuity, 1e-6);
}
#endif

// step(threshold, value). With ANTIALIAS_BANDS the transition is one pixel wide.
float aastep(float threshold, float value) {
#if defined(ANTIALIAS_BANDS) && defined(FRAGMENT_STAGE)
    return clamp((value - threshold) / computeFilterWidth(value) + 0.5, 0.0, 1.0);
#else
    return step(threshold, value);
#endif
}
