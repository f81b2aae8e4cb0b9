#include "scene/engine_export.h"

#include <glm/gtc/color_space.hpp>

#include "core/error.h"

namespace celview {
namespace {

std::string formatProperties(const std::vector<std::pair<const char*, Json>>& values) {
    std::string text;
    for (const auto& [name, value] : values)
        text += fmt::format("{} = {}\n", name, value.is_string() ? value.get<std::string>() : serializeJson(value));
    return text;
}

Json formatLinearColor(const Color& color) {
    const vec3 linear = glm::convertSRGBToLinear(vec3(color));
    return fmt::format("[{:.4f}, {:.4f}, {:.4f}]", linear.r, linear.g, linear.b);
}

}  // namespace

std::string formatUnityProperties(const Settings& settings, const Material& material) {
    return formatProperties({{"_EdgeColor", encodeValue(settings.edgeColor)},
                             {"_SampleDistance", settings.edgeSampleDistance},
                             {"_Sensitivity", settings.edgeSensitivity},
                             {"_Steps", material.steps},
                             {"_ToonEffect", material.toonEffect},
                             {"_RampTex", material.ramp.image.empty() ? "(export the ramp as a PNG)"
                                                                      : material.ramp.image.filename().string()},
                             {"_RimColor", encodeValue(material.rimColor)},
                             {"_RimPower", material.rimPower},
                             {"_OutLine", material.hullWidth},
                             {"_XRayColor", encodeValue(material.xrayColor)},
                             {"_XRayPower", material.xrayPower},
                             {"_Snow", settings.snowLevel}});
}

std::string formatMtoonProperties(const Material& material) {
    const char* outlineWidthMode = material.hullSpace == HullSpace::Clip ? "screenCoordinates" : "worldCoordinates";
    return formatProperties({{"shadeColorFactor", formatLinearColor(material.shadeColor)},
                             {"shadingShiftFactor", 0 - material.threshold},
                             {"shadingToonyFactor", 1 - material.softness},
                             {"parametricRimColorFactor", formatLinearColor(material.rimColor)},
                             {"parametricRimFresnelPowerFactor", 1 / material.rimPower},
                             {"outlineWidthMode", material.hullWidth > 0 ? outlineWidthMode : "none"},
                             {"outlineWidthFactor", material.hullWidth},
                             {"outlineColorFactor", formatLinearColor(material.hullColor)},
                             {"outlineLightingMixFactor", material.hullTint}});
}

}  // namespace celview
