#include "assets/gltf/mtoon.h"

#include <algorithm>

#include <glm/gtc/color_space.hpp>

#include "assets/imported_parameters.h"

namespace celview::gltf {
namespace {

void readMtoon(MaterialReader& reader, const Json& mtoon, MaterialInfo& materialInfo) {
    const auto readColor = [&](const char* key, float fallback) {
        return convertLinearToSrgb(getVectorOr(mtoon, key, vec4(fallback)));
    };
    materialInfo.usesVertexColors = false;
    setImportedParameter(materialInfo.material, ImportedParameter::Shading, "cel");
    setImportedParameter(materialInfo.material, ImportedParameter::ShadeMode, "replace");
    // `shadows.gap` is in meters. Avatars are designed without self-shadowing from eyelashes and hair.
    setImportedParameter(materialInfo.material, ImportedParameter::ShadowsGap, 0.12);
    setImportedParameter(materialInfo.material, ImportedParameter::Threshold,
                         std::clamp(-getFieldOr(mtoon, "shadingShiftFactor", 0.0), -1.0, 1.0));
    setImportedParameter(materialInfo.material, ImportedParameter::Softness,
                         std::clamp(1 - getFieldOr(mtoon, "shadingToonyFactor", 0.9), 0.0, 1.0));
    // `shadeColorFactor` defaults to black in the specification's text and to white in its schema. Renderers follow the
    // text.
    setImportedColor(materialInfo.material, ImportedParameter::ShadeColor, readColor("shadeColorFactor", 0));
    reader.readTexture(materialInfo, kShadeTexture, mtoon, "shadeMultiplyTexture");

    // Disable a masked rim: the mask is unsupported, and an unmasked rim would overexpose the model.
    setImportedColor(materialInfo.material, ImportedParameter::RimColor,
                     mtoon.contains("rimMultiplyTexture") ? vec4(0) : readColor("parametricRimColorFactor", 0));
    setImportedParameter(
        materialInfo.material, ImportedParameter::RimPower,
        std::clamp(1 / std::max(getFieldOr(mtoon, "parametricRimFresnelPowerFactor", 5.0), 1e-5), 0.001, 3.0));
    reader.readTexture(materialInfo, kMatcapTexture, mtoon, "matcapTexture");
    setImportedColor(materialInfo.material, ImportedParameter::MatcapColor, readColor("matcapFactor", 1));

    const std::string outlineMode = getFieldOr(mtoon, "outlineWidthMode", "none");
    if (outlineMode == "none") return;
    setImportedParameter(materialInfo.material, ImportedParameter::HullSpace,
                         outlineMode == "screenCoordinates" ? "clip" : "view");
    setImportedParameter(materialInfo.material, ImportedParameter::HullWidth,
                         std::max(getFieldOr(mtoon, "outlineWidthFactor", 0.0), 0.0));
    setImportedColor(materialInfo.material, ImportedParameter::HullColor, readColor("outlineColorFactor", 0));
    setImportedParameter(materialInfo.material, ImportedParameter::HullTint,
                         std::clamp(getFieldOr(mtoon, "outlineLightingMixFactor", 1.0), 0.0, 1.0));
    reader.readTexture(materialInfo, kHullWidthTexture, mtoon, "outlineWidthMultiplyTexture");
}

/// Converts a VRM 0.x materialProperties entry to VRMC_materials_mtoon, following UniVRM's migration. Also sets in
/// `materialInfo` the properties that VRM 1.0 moved to the glTF material.
Json migrateVrm0Material(MaterialReader& reader, const Json& properties, MaterialInfo& materialInfo) {
    const Json floatProperties = getFieldOr(properties, "floatProperties", Json::object());
    const Json vectorProperties = getFieldOr(properties, "vectorProperties", Json::object());
    const Json textureProperties = getFieldOr(properties, "textureProperties", Json::object());
    const auto readLinearColor = [&](const char* key, float fallback) {
        const vec3 color = glm::convertSRGBToLinear(vec3(getVectorOr(vectorProperties, key, vec4(fallback))));
        return Json{color.r, color.g, color.b};
    };
    const double rampStart = getFieldOr(floatProperties, "_ShadeShift", 0.0);
    const double rampEnd = glm::mix(1.0, rampStart, getFieldOr(floatProperties, "_ShadeToony", 0.9));
    const auto outlineMode =
        static_cast<int>(std::clamp(getFieldOr(floatProperties, "_OutlineWidthMode", 0.0), 0.0, 2.0));
    Json mtoon{
        {"shadeColorFactor", readLinearColor("_ShadeColor", 1)},
        {"shadingToonyFactor", 1 - (rampEnd - rampStart) / 2},
        {"shadingShiftFactor", -(rampStart + rampEnd) / 2},
        {"parametricRimColorFactor", readLinearColor("_RimColor", 0)},
        {"parametricRimFresnelPowerFactor", getFieldOr(floatProperties, "_RimFresnelPower", 1.0)},
        {"outlineWidthMode", std::array{"none", "worldCoordinates", "screenCoordinates"}[outlineMode]},
        {"outlineWidthFactor", getFieldOr(floatProperties, "_OutlineWidth", 0.0) * (outlineMode == 2 ? 0.005 : 0.01)},
        {"outlineLightingMixFactor", getFieldOr(floatProperties, "_OutlineColorMode", 0.0) == 1
                                         ? getFieldOr(floatProperties, "_OutlineLightingMix", 1.0)
                                         : 0},
        {"outlineColorFactor", readLinearColor("_OutlineColor", 0)}};

    const vec4 tiling = getVectorOr(vectorProperties, "_MainTex", {0, 0, 1, 1});
    const Json transform{
        {"KHR_texture_transform", {{"offset", {tiling.x, 1 - tiling.w - tiling.y}}, {"scale", {tiling.z, tiling.w}}}}};
    // _MainTex is listed first, because it is the fallback for _ShadeTexture.
    for (const auto& [vrm0Key, vrm1Key] : {std::pair{"_MainTex", "shadeMultiplyTexture"},
                                           {"_ShadeTexture", "shadeMultiplyTexture"},
                                           {"_MainTex", "base"},
                                           {"_EmissionMap", "emission"},
                                           {"_SphereAdd", "matcapTexture"},
                                           {"_RimTexture", "rimMultiplyTexture"},
                                           {"_OutlineWidthTexture", "outlineWidthMultiplyTexture"}}) {
        if (textureProperties.contains(vrm0Key))
            mtoon[vrm1Key] = {{"index", textureProperties[vrm0Key]}, {"extensions", transform}};
    }
    reader.readTexture(materialInfo, kBaseTexture, mtoon, "base");
    materialInfo.material.color =
        glm::clamp(getVectorOr(vectorProperties, "_Color", materialInfo.material.color), 0.0F, 1.0F);
    if (const vec4 emission = getVectorOr(vectorProperties, "_EmissionColor", vec4(0)); vec3(emission) != vec3(0)) {
        setImportedColor(materialInfo.material, ImportedParameter::EmissionColor, convertLinearToSrgb(emission));
        reader.readTexture(materialInfo, kEmissionTexture, mtoon, "emission");
    }
    const Json keywords = getFieldOr(properties, "keywordMap", Json::object());
    if (getFieldOr(keywords, "_ALPHATEST_ON", false))
        setImportedParameter(materialInfo.material, ImportedParameter::Alpha, "mask");
    if (getFieldOr(keywords, "_ALPHATEST_ON", false))
        setImportedParameter(materialInfo.material, ImportedParameter::AlphaCutoff,
                             getFieldOr(floatProperties, "_Cutoff", 0.5));
    if (getFieldOr(keywords, "_ALPHABLEND_ON", false))
        setImportedParameter(materialInfo.material, ImportedParameter::Alpha, "blend");
    if (getFieldOr(floatProperties, "_CullMode", 2.0) < 2)
        setImportedParameter(materialInfo.material, ImportedParameter::DoubleSided, true);
    return mtoon;
}

}  // namespace

void readToonMaterial(MaterialReader& reader, const Json& root, int index, MaterialInfo& materialInfo) {
    if (const Json* mtoon = findExtension(root.at("materials").at(index), "VRMC_materials_mtoon"))
        return readMtoon(reader, *mtoon, materialInfo);
    const Json* properties = findValue(root, {"extensions", "VRM", "materialProperties", std::to_string(index)});
    const std::string shader = properties != nullptr ? properties->value("shader", "") : "";
    if (shader == "VRM/MToon") readMtoon(reader, migrateVrm0Material(reader, *properties, materialInfo), materialInfo);
    if (shader.starts_with("VRM/Unlit"))
        setImportedParameter(materialInfo.material, ImportedParameter::Shading, "unlit");
}

}  // namespace celview::gltf
