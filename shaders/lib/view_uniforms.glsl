// Declared in a file of their own, so that a program can include it first and then redirect these names with macros.
uniform vec3 viewForward;
uniform mat4 sunNearFromEye, sunFarFromEye;
uniform vec2 sunTexelWorldSizes;  // The world-space size of a texel in the near and far cascades.
