#include "assets/obj/mtl.h"

#include <algorithm>
#include <set>
#include <sstream>

#include <tiny_obj_loader.h>

#include "assets/imported_parameters.h"
#include "assets/obj/line_tokenizer.h"
#include "core/text.h"

namespace celview {

struct MtlFile {
    fs::path path;
    std::map<std::string, tinyobj::material_t> materials;
    /// The texture names in all map statements, including maps that celview does not render.
    std::set<std::string> textureNames;
};

namespace {

std::string replaceDecimalCommas(std::string numbers) {
    std::ranges::replace(numbers, ',', '.');
    return numbers;
}

/// Pads -s, -o and -t to three numbers: tinyobjloader requires all three, but MTL makes the last two optional.
std::string completeTextureOptions(std::string_view arguments) {
    std::string result;
    while (!arguments.empty()) {
        const char* start = arguments.data();
        const std::string_view token = consumeToken(arguments);
        result.append(start, arguments.empty() ? token.data() + token.size() : arguments.data());
        for (int i = 0; i < 3 && (token == "-s" || token == "-o" || token == "-t"); ++i) {
            std::string_view lookahead = arguments;
            if (const std::string_view number = consumeToken(lookahead); isFiniteNumber(number)) {
                arguments = lookahead;
                result += replaceDecimalCommas(std::string(number)) + " ";
            } else {
                result += token == "-s" ? "1 " : "0 ";
            }
        }
    }
    return result;
}

/// Returns `statement` in a form that tinyobjloader parses correctly, or an empty string for an unused keyword. Each
/// material name is replaced with its index in `materialNames`, because some tinyobjloader versions truncate a name at
/// a space.
std::string normalizeMtlStatement(const Statement& statement, std::vector<std::string>& materialNames) {
    const std::string keyword = toLowercase(statement.keyword);
    if (keyword == "newmtl") {
        materialNames.push_back(stripQuotes(statement.arguments));
        return fmt::format("newmtl {}\nKd 1 1 1\n", materialNames.size() - 1);
    }
    static const std::map<std::string, std::string> canonicalKeywords{
        {"kd", "Kd"},         {"ke", "Ke"},         {"d", "d"},        {"tr", "Tr"},
        {"map_kd", "map_Kd"}, {"map_ke", "map_Ke"}, {"map_d", "map_d"}};
    const auto canonicalKeyword = canonicalKeywords.find(keyword);
    if (canonicalKeyword == canonicalKeywords.end() || statement.arguments.empty()) return "";
    if (keyword.starts_with("map_"))
        return fmt::format("{} {}\n", canonicalKeyword->second, completeTextureOptions(statement.arguments));
    // Skip the spectral, xyz and -halo forms, whose first token is not a number.
    std::string_view remainingArguments = statement.arguments;
    if (const std::string_view token = consumeToken(remainingArguments);
        token == "spectral" || token == "xyz" || token == "-halo")
        return "";
    std::vector<std::string_view> tokens;
    splitNumericArguments(statement, 1, tokens);
    tokens.resize(3, tokens[0]);
    return fmt::format("{} {}\n", canonicalKeyword->second,
                       replaceDecimalCommas(fmt::to_string(fmt::join(tokens, " "))));
}

TextureBinding loadMtlTexture(ImportContext& context, const fs::path& file, const std::string& name,
                              const tinyobj::texture_option_t& options) {
    TextureBinding binding;
    if (!name.empty()) binding.image = context.loadReferencedImage(file, stripQuotes(name));
    if (!binding.image) return binding;
    binding.transform = {options.scale[0],         0, 0, 0, options.scale[1], 0, options.origin_offset[0],
                         options.origin_offset[1], 1};
    if (options.clamp) binding.wrap = {Wrap::Clamp, Wrap::Clamp};
    return binding;
}

/// Returns `color` (white if null) with its alpha taken from the alpha channel of `mask` if `useAlphaChannel`, else
/// from its green channel.
Image applyOpacityMask(const Image* color, const Image& mask, bool useAlphaChannel) {
    Image result(color != nullptr ? glm::max(color->size, mask.size) : mask.size, u8vec4(255));
    const int channel = useAlphaChannel ? 3 : 1;
    for (int y = 0; y < result.size.y; ++y) {
        for (int x = 0; x < result.size.x; ++x) {
            const auto sampleTexel = [&](const Image& image) {
                return image.at(x * image.size.x / result.size.x, y * image.size.y / result.size.y);
            };
            if (color != nullptr) result.at(x, y) = sampleTexel(*color);
            result.at(x, y).a = sampleTexel(mask)[channel];
        }
    }
    return result;
}

/// Returns the texture file name in `statement`, or an empty string if `statement` is not a texture map.
std::string parseTextureName(const Statement& statement) {
    static const std::set<std::string> otherMapKeywords{"bump", "decal", "disp", "norm", "refl"};
    const std::string keyword = toLowercase(statement.keyword);
    if (!keyword.starts_with("map_") && !otherMapKeywords.contains(keyword)) return "";
    std::string name;
    tinyobj::texture_option_t options{};
    tinyobj::ParseTextureNameAndOption(&name, &options, completeTextureOptions(statement.arguments).c_str());
    return stripQuotes(name);
}

std::shared_ptr<const MtlFile> parseMtl(std::string_view text, const fs::path& file) {
    auto mtl = std::make_shared<MtlFile>();
    mtl->path = file;
    std::stringstream normalizedText;
    std::vector<std::string> materialNames;
    forEachStatement(text, file, [&](const Statement& statement) {
        normalizedText << normalizeMtlStatement(statement, materialNames);
        if (std::string name = parseTextureName(statement); !name.empty()) mtl->textureNames.insert(std::move(name));
    });
    std::map<std::string, int> indexByName;
    std::vector<tinyobj::material_t> materials;
    std::string diagnostics;
    tinyobj::LoadMtl(&indexByName, &materials, &normalizedText, &diagnostics, &diagnostics);
    for (const tinyobj::material_t& mtlMaterial : materials) {
        if (!mtlMaterial.name.empty())
            mtl->materials.try_emplace(materialNames.at(std::stoul(mtlMaterial.name)), mtlMaterial);
    }
    return mtl;
}

void recordTextureReferences(const MtlFile& mtl, ImportContext& context) {
    for (const std::string& name : mtl.textureNames) context.recordReference(mtl.path, name);
}

}  // namespace

void MaterialLibrary::addText(std::string_view text, const fs::path& file) {
    recordTextureReferences(*mtlFiles_.emplace_back(parseMtl(text, file)), context_);
}

void MaterialLibrary::addFile(const fs::path& file) {
    CachedAsset<MtlFile>& cachedMtl = context_.mtlFiles[file];
    if (cachedMtl.value) {
        context_.replayDependencies(cachedMtl);
    } else {
        cachedMtl =
            context_.loadAndRecord<MtlFile>([&] { return parseMtl(context_.recorder.readTextFile(file), file); });
        // Outside `loadAndRecord`, so that the models that share the file do not each depend on all of its textures.
        recordTextureReferences(*cachedMtl.value, context_);
    }
    if (std::ranges::count(mtlFiles_, cachedMtl.value) == 0) mtlFiles_.push_back(cachedMtl.value);
}

const MtlFile* MaterialLibrary::findDefiningFile(const std::string& name) const {
    const auto found = std::ranges::find_if(mtlFiles_, [&](const auto& mtl) { return mtl->materials.contains(name); });
    return found == mtlFiles_.end() ? nullptr : found->get();
}

bool MaterialLibrary::hasMaterial(const std::string& name) const {
    return findDefiningFile(name) != nullptr;
}

ModelMaterial MaterialLibrary::loadMaterial(const std::string& name) const {
    ModelMaterial result;
    result.name = name;
    const MtlFile* mtl = findDefiningFile(name);
    if (name.empty() || mtl == nullptr) return result;
    const tinyobj::material_t& mtlMaterial = mtl->materials.at(name);
    const fs::path& file = mtl->path;

    TextureBinding& baseTexture = result.textures[kBaseTexture];
    baseTexture = loadMtlTexture(context_, file, mtlMaterial.diffuse_texname, mtlMaterial.diffuse_texopt);
    const TextureBinding opacityTexture =
        loadMtlTexture(context_, file, mtlMaterial.alpha_texname, mtlMaterial.alpha_texopt);
    if (opacityTexture.image && opacityTexture.image != baseTexture.image) {
        const std::shared_ptr<const Image> maskedImage =
            context_.getMaskedImage(baseTexture.image, opacityTexture.image, [&] {
                return applyOpacityMask(baseTexture.image.get(), *opacityTexture.image,
                                        context_.hasTransparentTexels(opacityTexture.image));
            });
        if (!baseTexture.image) baseTexture = opacityTexture;
        baseTexture.image = maskedImage;
    }

    result.color = glm::clamp(
        vec4(mtlMaterial.diffuse[0], mtlMaterial.diffuse[1], mtlMaterial.diffuse[2], mtlMaterial.dissolve), 0.0F, 1.0F);
    // Maya writes a black Kd when map_Kd replaces the diffuse color.
    if (!mtlMaterial.diffuse_texname.empty() && vec3(result.color) == vec3(0))
        result.color = vec4(vec3(1), result.color.a);
    if (result.color.a == 0) {
        context_.addWarning(
            fmt::format("{}: material \"{}\" has opacity 0 (d 0 or Tr 1) and would be invisible; drawing it opaque",
                        file.string(), name));
        result.color.a = 1;
    }
    if (baseTexture.image && context_.hasTransparentTexels(baseTexture.image))
        setImportedParameter(result, ImportedParameter::Alpha, "mask");
    if (result.color.a < 1) setImportedParameter(result, ImportedParameter::Alpha, "blend");

    result.textures[kEmissionTexture] =
        loadMtlTexture(context_, file, mtlMaterial.emissive_texname, mtlMaterial.emissive_texopt);
    vec3 emission =
        glm::clamp(vec3(mtlMaterial.emission[0], mtlMaterial.emission[1], mtlMaterial.emission[2]), 0.0F, 1.0F);
    if (result.textures[kEmissionTexture].image && emission == vec3(0)) emission = vec3(1);
    if (emission != vec3(0)) setImportedColor(result, ImportedParameter::EmissionColor, emission);
    return result;
}

}  // namespace celview
