#include "assets/imported_parameters.h"

namespace celview {

KeyPath getImportedParameterKey(ImportedParameter parameter) {
    static const std::map<ImportedParameter, std::string_view> keys{
        {ImportedParameter::Alpha, "alpha"},
        {ImportedParameter::AlphaCutoff, "alpha_cutoff"},
        {ImportedParameter::DoubleSided, "double_sided"},
        {ImportedParameter::EmissionColor, "emission.color"},
        {ImportedParameter::Faceted, "faceted"},
        {ImportedParameter::HullColor, "hull.color"},
        {ImportedParameter::HullSpace, "hull.space"},
        {ImportedParameter::HullTint, "hull.tint"},
        {ImportedParameter::HullWidth, "hull.width"},
        {ImportedParameter::MatcapColor, "matcap.color"},
        {ImportedParameter::RimColor, "rim.color"},
        {ImportedParameter::RimPower, "rim.power"},
        {ImportedParameter::ShadeColor, "shade_color"},
        {ImportedParameter::ShadeMode, "shade_mode"},
        {ImportedParameter::Shading, "shading"},
        {ImportedParameter::ShadowsCast, "shadows.cast"},
        {ImportedParameter::ShadowsGap, "shadows.gap"},
        {ImportedParameter::Softness, "softness"},
        {ImportedParameter::Threshold, "threshold"},
    };
    return parseKeyPath(keys.at(parameter));
}

void setImportedParameter(ModelMaterial& material, ImportedParameter parameter, Json value) {
    getOrCreateValue(material.toon, getImportedParameterKey(parameter)) = std::move(value);
}

void setImportedColor(ModelMaterial& material, ImportedParameter parameter, const vec3& srgb) {
    const vec3 color = glm::clamp(srgb, 0.0F, 1.0F);
    setImportedParameter(material, parameter, {color.r, color.g, color.b});
}

}  // namespace celview
