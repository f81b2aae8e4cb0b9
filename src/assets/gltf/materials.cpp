#include "assets/gltf/materials.h"

#include <algorithm>

#include <glm/gtc/color_space.hpp>

#include "assets/gltf/mtoon.h"
#include "assets/imported_parameters.h"
#include "core/text.h"

namespace celview::gltf {
namespace {

Wrap convertWrapMode(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

/// Flips v, which points down in KHR_texture_transform and up in celview.
mat3 readTextureTransform(const Json& extension) {
    const vec2 offset(getVectorOr(extension, "offset", vec4(0)));
    const vec2 scale(getVectorOr(extension, "scale", vec4(1)));
    const float angle = getFieldOr(extension, "rotation", 0.0F);
    const mat3 flipV(1, 0, 0, 0, -1, 0, 0, 1, 1);
    return flipV *
           mat3(scale.x * vec3(std::cos(angle), -std::sin(angle), 0),
                scale.y * vec3(std::sin(angle), std::cos(angle), 0), vec3(offset, 1)) *
           flipV;
}

}  // namespace

vec4 convertLinearToSrgb(const vec4& color) {
    return glm::convertLinearToSRGB(glm::clamp(color, 0.0F, 1.0F), 2.4F);
}

vec4 getVectorOr(const Json& object, const char* key, const vec4& fallback) {
    vec4 result = fallback;
    const std::vector<float> numbers = getFieldOr(object, key, std::vector<float>());
    std::copy_n(numbers.begin(), std::min<size_t>(numbers.size(), 4), &result.x);
    return result;
}

MaterialReader::MaterialReader(const GltfAsset& asset, AccessorReader& accessors, ImportContext& context)
    : asset_(asset), accessors_(accessors), context_(context) {
    // Record every image as a dependency, including images that celview does not render, such as normal maps.
    for (const Json& imageJson : asset.json.at("images")) {
        if (const std::string uri = getFieldOr(imageJson, "uri", ""); !uri.empty() && !uri.starts_with("data:"))
            context.recordReference(asset.file, decodePercentEncoding(uri));
    }
}

std::shared_ptr<const Image> MaterialReader::loadImage(int index) {
    if (const auto found = images_.find(index); found != images_.end()) return found->second;
    const Json& json = getCheckedItem(asset_.json.at("images"), index, "image");
    const std::string name = fmt::format("{}: image {}", asset_.file.string(), index);
    if (json.contains("bufferView")) {
        const std::span bytes = accessors_.getBufferView(json["bufferView"]);
        return images_[index] =
                   context_.loadEmbeddedImage({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, name);
    }
    const auto inlineImage = asset_.inlineImages.find(index);
    if (inlineImage != asset_.inlineImages.end())
        return images_[index] = context_.loadEmbeddedImage(inlineImage->second, name);
    return images_[index] =
               context_.loadReferencedImage(asset_.file, decodePercentEncoding(getFieldOr(json, "uri", "")));
}

void MaterialReader::readTexture(MaterialInfo& materialInfo, TextureSlot slot, const Json& object, const char* key) {
    if (!object.contains(key)) return;
    const Json& textureInfo = object[key];
    const tinygltf::Texture& texture =
        getCheckedItem(asset_.model.textures, getField<int>(textureInfo, "index"),
                       fmt::format("material \"{}\": {}: texture", materialInfo.material.name, key));
    if (texture.source < 0) {
        context_.addWarning(
            fmt::format("{}: material \"{}\": {} (texture {}) has no \"source\"; expected a PNG or JPEG image; drawing "
                        "without this texture",
                        asset_.file.string(), materialInfo.material.name, key, getField<int>(textureInfo, "index")));
        return;
    }
    TextureBinding& binding = materialInfo.material.textures[slot];
    binding.image = loadImage(texture.source);
    if (texture.sampler >= 0) {
        const tinygltf::Sampler& sampler = getCheckedItem(asset_.model.samplers, texture.sampler, "sampler");
        binding.wrap = {convertWrapMode(sampler.wrapS), convertWrapMode(sampler.wrapT)};
        if (sampler.magFilter != -1) binding.nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    int uvSet = getFieldOr(textureInfo, "texCoord", 0);
    if (const Json* transform = findExtension(textureInfo, "KHR_texture_transform")) {
        binding.transform = readTextureTransform(*transform);
        uvSet = transform->value("texCoord", uvSet);
    }
    if (materialInfo.uvSets.size() < 2 && std::ranges::count(materialInfo.uvSets, uvSet) == 0)
        materialInfo.uvSets.push_back(uvSet);
    binding.uvSet = uvSet == materialInfo.uvSets[0] ? 0 : 1;
}

MaterialInfo MaterialReader::readMaterial(int index) {
    MaterialInfo materialInfo;
    if (index != -1) {
        getCheckedItem(asset_.model.materials, index, "material");
        const Json& json = asset_.json.at("materials").at(index);
        materialInfo.material.name = getFieldOr(json, "name", fmt::format("material{}", index));
        const Json* specularGlossiness = findExtension(json, "KHR_materials_pbrSpecularGlossiness");
        const Json pbrProperties = specularGlossiness != nullptr
                                       ? *specularGlossiness
                                       : getFieldOr(json, "pbrMetallicRoughness", Json::object());
        materialInfo.material.color = convertLinearToSrgb(
            getVectorOr(pbrProperties, specularGlossiness != nullptr ? "diffuseFactor" : "baseColorFactor", vec4(1)));
        readTexture(materialInfo, kBaseTexture, pbrProperties,
                    specularGlossiness != nullptr ? "diffuseTexture" : "baseColorTexture");

        const std::string alphaMode = toLowercase(getFieldOr(json, "alphaMode", "OPAQUE"));
        if (alphaMode == "mask" || alphaMode == "blend")
            setImportedParameter(materialInfo.material, ImportedParameter::Alpha, alphaMode);
        if (alphaMode != "opaque" && materialInfo.material.color.a == 0)
            context_.addWarning(fmt::format(
                "{}: the material \"{}\" has alpha 0 and is fully transparent; expected a base color alpha above 0",
                asset_.file.string(), materialInfo.material.name));
        if (alphaMode == "mask")
            setImportedParameter(materialInfo.material, ImportedParameter::AlphaCutoff,
                                 getFieldOr(json, "alphaCutoff", 0.5));
        if (getFieldOr(json, "doubleSided", false))
            setImportedParameter(materialInfo.material, ImportedParameter::DoubleSided, true);
        if (findExtension(json, "KHR_materials_unlit") != nullptr)
            setImportedParameter(materialInfo.material, ImportedParameter::Shading, "unlit");

        const Json* emissiveStrengthExtension = findExtension(json, "KHR_materials_emissive_strength");
        const vec4 emission =
            getVectorOr(json, "emissiveFactor", vec4(0)) *
            (emissiveStrengthExtension != nullptr ? emissiveStrengthExtension->value("emissiveStrength", 1.0F) : 1);
        if (vec3(emission) != vec3(0)) {
            readTexture(materialInfo, kEmissionTexture, json, "emissiveTexture");
            // If the emissive texture failed to load, `emissiveFactor` alone would make the entire surface emissive.
            if (!json.contains("emissiveTexture") || materialInfo.material.textures[kEmissionTexture].image)
                setImportedColor(materialInfo.material, ImportedParameter::EmissionColor,
                                 convertLinearToSrgb(emission));
        }
        readToonMaterial(*this, asset_.json, index, materialInfo);
    }
    // Always read one UV set, because a scene may assign a texture to the material.
    if (materialInfo.uvSets.empty()) materialInfo.uvSets.push_back(0);
    return materialInfo;
}

}  // namespace celview::gltf
