#include "cli/commands.h"
#include "cli/terminal.h"
#include "export/tiled_template.h"
#include "gl/context.h"
#include "io/png.h"
#include "platform/platform.h"

namespace celview {
namespace {

/// Writes all of `files`, or none if any write fails, and prints their paths.
void writeNewFiles(const std::vector<std::pair<fs::path, std::string>>& files) {
    {
        // `interruptGuard` is released before printing, which can block.
        const InterruptGuard interruptGuard;
        for (size_t i = 0; i < files.size(); ++i) {
            try {
                writeFile(files[i].first, files[i].second);
            } catch (const Error&) {
                while (i-- > 0) fs::remove(files[i].first);
                throw;
            }
        }
    }
    for (const auto& [file, contents] : files) printResult(file.string());
}

void checkDoesNotExist(const fs::path& file) {
    if (std::error_code errorCode; fs::exists(fs::symlink_status(file, errorCode)))
        throw Error("{}: output file already exists; init does not overwrite files", file.string());
}

}  // namespace

int runInit(const Options& options) {
    const fs::path scenePath = options.output;
    if (getLowercaseExtension(scenePath) != ".json")
        throw Error("{}: expected --output to have the extension .json", options.output);
    checkDoesNotExist(scenePath);
    if (std::error_code errorCode; !fs::is_directory(options.source.file, errorCode))
        throw Error("{}: no such directory; expected a directory of models", options.source.file.string());
    AssetCache assetCache;
    const Kit kit(fs::canonical(options.source.file), assetCache);
    printWarnings(assetCache.importContext().warnings());
    if (!options.writesTiledFiles) {
        writeNewFiles({{scenePath, generateSceneTemplate(kit, getParentDirectory(scenePath), "")}});
        return 0;
    }

    const TiledTemplate tiledTemplate(kit, scenePath);
    for (const fs::path& file : {tiledTemplate.imageFile, tiledTemplate.tilesetFile, tiledTemplate.mapFile})
        checkDoesNotExist(file);
    const gl::HeadlessContext context;
    Renderer renderer;
    writeNewFiles({{scenePath, generateSceneTemplate(kit, getParentDirectory(scenePath),
                                                     tiledTemplate.mapFile.filename().string())},
                   {tiledTemplate.imageFile, encodePng(tiledTemplate.renderThumbnailAtlas(renderer, assetCache))},
                   {tiledTemplate.tilesetFile, tiledTemplate.generateTilesetXml()},
                   {tiledTemplate.mapFile, tiledTemplate.generateMapXml()}});
    return 0;
}

}  // namespace celview
