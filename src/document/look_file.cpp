#include "document/look_file.h"

#include "core/embedded.h"
#include "core/text.h"
#include "document/shot_paths.h"

namespace celview {

std::vector<std::string> listBuiltinLookNames() {
    StringList names;
    for (const auto& [name, contents] : getEmbeddedAssets()) {
        if (name.starts_with("looks/")) names.push_back(fs::path(name).stem().string());
    }
    return names;
}

DocumentLayer loadLookLayer(const std::string& look, const fs::path& sceneFile, const DependencyRecorder& recorder) {
    if (getLowercaseExtension(look) == ".png") return loadLookFromShot(look, sceneFile, recorder);
    if (recorder.isFile(look) || look.find_first_of("./\\") != std::string::npos)
        return readLayerFile(DocumentLayer::Role::Look, look, recorder);
    const fs::path builtinPath = fmt::format("builtin:looks/{}.json", toLowercase(look));
    if (!isFile(builtinPath))
        throw Error("--look {}: no such file or built-in look; expected a JSON file, a PNG shot or one of {}{}", look,
                    fmt::join(listBuiltinLookNames(), ", "), formatSuggestion(look, listBuiltinLookNames()));
    return readLayerFile(DocumentLayer::Role::Look, builtinPath, recorder);
}

}  // namespace celview
