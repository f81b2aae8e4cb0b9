#include "scene/tiled/tilesets.h"

#include <charconv>

#include "core/error.h"
#include "core/size_limits.h"

namespace celview::tiled {

Json readPieceProperties(const Json& element, const fs::path& file) {
    const Json properties = readProperties(element);
    Json piece = Json::object();
    if (const std::string model = getString(properties, "model"); !model.empty())
        piece["model"] = resolvePath(file.parent_path(), model).generic_string();
    if (properties.contains("material")) piece["material"] = properties["material"];
    for (const char* key : {"rotation", "scale"}) {
        if (properties.contains(key)) piece[key] = parseNumberProperty(properties, key);
    }
    return piece;
}

std::string getClassName(const Json& element) {
    return getString(element, getString(element, "class").empty() ? "type" : "class");
}

void Tilesets::addTileset(const Json& entry, const fs::path& referencingFile, ReferenceResolver& resolver) {
    const std::string source = getString(entry, "source");
    Tileset tileset{
        source.empty() ? referencingFile : resolver.findFile(referencingFile, source, "tileset"), {}, {}, {}};
    tileset.json = source.empty() ? entry : TiledFile(tileset.file, resolver.recorder()).root();
    if (!source.empty()) resolver.recordReferences(tileset.json, tileset.file);
    const auto firstGlobalId = static_cast<uint32_t>(getInteger(entry, "firstgid", 1));
    tileset.name = getString(tileset.json, "name");
    if (tileset.name.empty() ||
        std::ranges::any_of(tilesets_, [&](const auto& other) { return other.second.name == tileset.name; }))
        tileset.name += std::to_string(firstGlobalId);
    for (const Json& tile : getArray(tileset.json, "tiles")) tileset.tiles[getInteger(tile, "id")] = tile;
    tilesets_[firstGlobalId] = std::move(tileset);
}

TileInfo Tilesets::findTile(uint32_t globalTileId) const {
    const auto makeUnknownIdError = [&] {
        return Error("tile id {} is not in any tileset; expected a tileset's firstgid plus the id of one of its tiles",
                     globalTileId);
    };
    const auto nextTileset = tilesets_.upper_bound(globalTileId);
    if (nextTileset == tilesets_.begin()) throw makeUnknownIdError();
    const auto& [firstGlobalId, tileset] = *std::prev(nextTileset);
    const auto localTileId = static_cast<int>(globalTileId - firstGlobalId);
    const Json tile = tileset.tiles.contains(localTileId) ? tileset.tiles.at(localTileId) : Json::object();
    const bool isCollection = getString(tileset.json, "image").empty();
    const Json& imageElement = isCollection ? tile : tileset.json;
    const auto getPixelSize = [&](const Json& element, const char* key, int minValue) {
        return std::clamp(getInteger(element, key), minValue, kMaxImageDimension);
    };

    Sprite sprite{tileset.file, tileset.name, getString(imageElement, "image")};
    const ivec2 imageSize(getPixelSize(imageElement, "imagewidth", 0), getPixelSize(imageElement, "imageheight", 0));
    const ivec2 tileSize(getPixelSize(tileset.json, "tilewidth", 1), getPixelSize(tileset.json, "tileheight", 1));
    int tileCount = getInteger(tileset.json, "tilecount");
    if (isCollection && tile.contains("width")) {
        // Represent a sub-rectangle of an image as an atlas with one tile.
        sprite.size = {getPixelSize(tile, "width", 1), getPixelSize(tile, "height", 1)};
        sprite.margin = {getPixelSize(tile, "x", 0), getPixelSize(tile, "y", 0)};
        sprite.spacing = kMaxImageDimension;
    } else if (!isCollection) {
        sprite.size = tileSize;
        sprite.margin = ivec2(getPixelSize(tileset.json, "margin", 0));
        sprite.spacing = getPixelSize(tileset.json, "spacing", 0);
        sprite.index = localTileId;
        const ivec2 atlasGridSize =
            glm::max((imageSize - sprite.margin + sprite.spacing) / (tileSize + sprite.spacing), 0);
        // Old files specify neither `tilecount` nor the image size.
        tileCount = tileCount == 0 && imageSize == ivec2(0) ? INT32_MAX
                                                            : std::max(tileCount, atlasGridSize.x * atlasGridSize.y);
    }
    if (!tileset.tiles.contains(localTileId) && (localTileId >= tileCount || (isCollection && !tileset.tiles.empty())))
        throw makeUnknownIdError();

    const std::string colorKeyText = getString(imageElement, "transparentcolor");
    if (colorKeyText.size() >= 6)
        std::from_chars(&colorKeyText[colorKeyText.size() - 6], colorKeyText.data() + colorKeyText.size(),
                        sprite.colorKey.emplace(), 16);
    return {fmt::format("{}:{}", tileset.name, localTileId),
            getClassName(tile),
            readPieceProperties(tile, tileset.file),
            sprite,
            sprite.size.x > 0                    ? sprite.size
            : imageSize.x > 0 && imageSize.y > 0 ? imageSize
                                                 : tileSize,
            getString(tileset.json, "objectalignment")};
}

}  // namespace celview::tiled
