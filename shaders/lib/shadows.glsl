// Cascaded shadow maps for the sun, and for sky occlusion of snow. The near cascade surrounds the camera's target. A
// larger scene adds far cascades of lower resolution beside it in the same atlas. Far cascades after the first are
// *outer*.
#include "lib/varyings.glsl"
#include "shared/light_layout.glsl"

#if defined(VERTEX_STAGE) || defined(SOFTWARE_VISIBILITY)
uniform mat4 skyNearFromEye, skyFarFromEye;
uniform vec2 skyTexelWorldSizes;

// Normal-offset bias of one texel, against shadow acne.
vec3 projectToShadowMap(mat4 mapFromEye, float texelWorldSize, vec3 point, vec3 normal) {
    return (mapFromEye * vec4(point + normal * texelWorldSize, 1.0)).xyz;
}

// `faceExtent` is the length of a few faces, and at most `componentSize`. On a flat surface both parameters are 0.
void computeShadowCoordinates(vec3 point, vec3 normal, float faceExtent, float componentSize) {
#ifdef SHADOWS
    // Offset towards the sun past the adjacent faces, which would otherwise give a curved component a jagged
    // terminator.
    vec3 sunOffsetPoint = point - light_direction.xyz * max(faceExtent * (0.3 + dot(normal, light_direction.xyz)),
                                                            material_shadows_gap.x);
    vSunNear = projectToShadowMap(sunNearFromEye, sunTexelWorldSizes.x, sunOffsetPoint, normal);
    vSunFar = projectToShadowMap(sunFarFromEye, sunTexelWorldSizes.y, sunOffsetPoint, normal);
    vSunFarBias = mat3(sunFarFromEye) * normal * sunTexelWorldSizes.y;
#endif
#ifdef SNOW
    // Offset along `snow_direction`, to prevent a component from occluding snow on its own underside.
    vec3 skyOffsetPoint = point + snow_direction.xyz * componentSize * max(0.3 - dot(normal, snow_direction.xyz), 0.0);
    vSkyNear = projectToShadowMap(skyNearFromEye, skyTexelWorldSizes.x, skyOffsetPoint, normal);
    vSkyFar = projectToShadowMap(skyFarFromEye, skyTexelWorldSizes.y, skyOffsetPoint, normal);
    vSkyFarBias = mat3(skyFarFromEye) * normal * skyTexelWorldSizes.y;
#endif
}
#endif

#ifdef FRAGMENT_STAGE
uniform sampler2DShadow sunMap, skyMap;
uniform vec2 sunTexelSize, skyTexelSize;
// For each outer cascade: the offset and the scale from the first far cascade, and the multiple of its bias to add.
uniform vec4 sunOuterFromFar[MAX_FAR_CASCADES - 1], skyOuterFromFar[MAX_FAR_CASCADES - 1];

// Supersampled frames use a 4x4 PCF kernel with one-texel spacing. PCF_OUTER_WEIGHT is the weight of an outer row or
// column relative to an inner one, tuned for minimum ripple on straight edges. PCF_HALF_SPACING is the distance in
// texels between the centroids of the kernel's halves.
const float PCF_OUTER_WEIGHT = 0.45;
const float PCF_HALF_SPACING = (1.0 + 3.0 * PCF_OUTER_WEIGHT) / (1.0 + PCF_OUTER_WEIGHT);

float compareDepth(sampler2DShadow map, vec3 coordinates, vec2 offset) {
    return textureLod(map, coordinates + vec3(offset, 0.0), 0.0);
}

// Filters the kernel quadrant at `quadrantOffset`, which is half a texel on each axis.
float filterPcfQuadrant(sampler2DShadow map, vec3 coordinates, vec2 quadrantOffset) {
    float edgeTaps = compareDepth(map, coordinates, quadrantOffset * vec2(3.0, 1.0)) +
                     compareDepth(map, coordinates, quadrantOffset * vec2(1.0, 3.0));
    return (compareDepth(map, coordinates, quadrantOffset) +
            PCF_OUTER_WEIGHT * (edgeTaps + PCF_OUTER_WEIGHT * compareDepth(map, coordinates, 3.0 * quadrantOffset))) /
           ((1.0 + PCF_OUTER_WEIGHT) * (1.0 + PCF_OUTER_WEIGHT));
}

bool isInCascade(vec3 position) {
    return max(abs(position.x), abs(position.y)) < 0.995;
}

// Returns the atlas coordinates in the finest cascade that contains the point, and in w, 1 if none does.
vec4 selectCascade(vec3 nearPosition, vec3 farPosition, vec3 farBias, vec4 outerFromFar[MAX_FAR_CASCADES - 1], int farCount) {
    vec3 coordinates = vec3(nearPosition.xy * 0.5 + 0.5, nearPosition.z);
    if (farCount == 0) return vec4(coordinates, 0.0);
    const int RATIO = CASCADE_RESOLUTION_RATIO;
    vec3 position = farPosition;
    vec2 slot = vec2(RATIO, 0.0);
    for (int i = 1; i < farCount; ++i) {
        vec4 transform = outerFromFar[i - 1];
        vec3 biasedPosition = farPosition + farBias * transform.w;
        bool isFound = isInCascade(position);
        position = isFound ? position : vec3(biasedPosition.xy * transform.z + transform.xy, biasedPosition.z);
        slot = isFound ? slot : vec2(RATIO + i / RATIO, i % RATIO);
    }
    // `atlasSize` is in units of one far cascade's width.
    vec2 atlasSize = vec2(RATIO + (farCount + RATIO - 1) / RATIO, RATIO);
    coordinates = isInCascade(nearPosition) ? coordinates * vec3(float(RATIO) / atlasSize, 1.0)
                                            : vec3((position.xy * 0.5 + 0.5 + slot) / atlasSize, position.z);
    return vec4(coordinates, float(!isInCascade(position)));
}

// Returns visibility in [0, 1]. Thresholding after PCF gives a hard edge without texel-shaped corners.
float sampleShadowMap(sampler2DShadow map, vec2 texelSize, vec4 cascadePosition) {
    vec3 coordinates = cascadePosition.xyz;
#if defined(SUPERSAMPLED) && defined(FINE_DERIVATIVES)
    // The four samples of a pixel each filter one quadrant of the kernel at its center. Derivatives give each the mean,
    // and the gradient to extrapolate to its own position. If a sample's footprint exceeds the kernel, each uses only
    // its own quadrant.
    vec2 quadOffset = vec2(ivec2(gl_FragCoord.xy) & 1) - 0.5;
    vec2 footprintTexels = fwidth(coordinates.xy) / texelSize;
    float sharesKernel = quadContinuity * step(max(footprintTexels.x, footprintTexels.y), PCF_HALF_SPACING);
    vec3 centerOffset = (quadOffset.x * dFdx(coordinates) + quadOffset.y * dFdy(coordinates)) * sharesKernel;
    float visibility = filterPcfQuadrant(map, coordinates - centerOffset, quadOffset * texelSize);
    vec2 slope = vec2(dFdx(visibility), dFdy(visibility));
    vec2 meanSlope = slope - quadOffset.yx * dFdy(slope.x);
    visibility += sharesKernel * (dot(meanSlope, centerOffset.xy / (PCF_HALF_SPACING * texelSize)) -
                                  quadOffset.x * slope.x - quadOffset.y * meanSlope.y);
#elif defined(SUPERSAMPLED)
    float visibility = 0.0;
    for (int i = 0; i < 4; ++i)
        visibility += 0.25 * filterPcfQuadrant(map, coordinates, (vec2(i & 1, i >> 1) - 0.5) * texelSize);
#else
    float visibility = textureLod(map, coordinates, 0.0);
#endif
    return max(aastep(0.5, visibility), cascadePosition.w);
}

float computeSunVisibility() {
#ifdef SHADOWS
    return sampleShadowMap(sunMap, sunTexelSize, selectCascade(vSunNear, vSunFar, vSunFarBias, sunOuterFromFar, SUN_FAR_CASCADES));
#else
    return 1.0;
#endif
}

#ifdef SNOW
float computeSkyVisibility() {
    return sampleShadowMap(skyMap, skyTexelSize, selectCascade(vSkyNear, vSkyFar, vSkyFarBias, skyOuterFromFar, SKY_FAR_CASCADES));
}
#endif
#endif
