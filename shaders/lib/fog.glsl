// The blend factor of the fog color at eye depth `depth`.
float computeFogFactor(float depth) {
    return fog_color.a * clamp((depth - fog_start.x) / max(fog_end.x - fog_start.x, 1e-6 * fog_end.x), 0.0, 1.0);
}
