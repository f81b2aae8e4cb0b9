#include "scene/tiled/tiled.h"

#include "core/error_context.h"
#include "scene/schema.h"
#include "scene/tiled/objects.h"
#include "scene/tiled/tile_layers.h"

namespace celview {
namespace {

Json readCellSize(const Json& map, const tiled::MapGrid& grid) {
    Json cellProperty = tiled::parseNumberProperty(tiled::readProperties(map), "cell");
    if (cellProperty.is_array()) return cellProperty;
    // A single number is the cell width. Hexagonal cells keep their aspect ratio from Tiled.
    const double width = cellProperty.is_null() ? 1 : decodeAs<double>(cellProperty);
    return {width, width, grid.grid == Grid::Square ? width : width * grid.pitch.y / grid.pitch.x};
}

TiledImport importFile(const tiled::TiledFile& file, const Json& scene, const DependencyRecorder& recorder) {
    const tiled::MapGrid grid(file.root());
    tiled::ReferenceResolver resolver(recorder);
    resolver.recordReferences(file.root(), file.path());
    tiled::Tilesets tilesets;
    for (const Json& entry : tiled::getArray(file.root(), "tilesets"))
        tilesets.addTileset(entry, file.path(), resolver);

    Json document{{"map", {{"cell", readCellSize(file.root(), grid)}}}};
    TileMap map = readTileLayers(file, grid, tilesets, document);
    validateDocument(document, "custom properties");
    document["objects"] = readObjects(file, grid, tilesets, applyMergePatch(document, scene), resolver);

    Json materials = Json::object();
    for (const char* section : {"tiles", "objects"}) {
        for (const Json& piece : document[section]) {
            if (piece.contains("material")) materials[piece["material"].get<std::string>()] = Json::object();
        }
    }
    document["materials"] = materials;
    return {std::move(map), std::move(document), std::move(resolver.warnings)};
}

}  // namespace

TiledImport importTiled(const fs::path& file, const Json& scene, const DependencyRecorder& recorder) {
    const tiled::TiledFile tiledFile(file, recorder);
    try {
        return importFile(tiledFile, scene, recorder);
    } catch (Error& error) {
        addErrorContext(error, "{}", file.string());
        throw;
    }
}

}  // namespace celview
