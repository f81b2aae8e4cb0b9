#pragma once

#include "io/sprite.h"
#include "scene/tiled/references.h"

namespace celview::tiled {

/// The tileset data of one global tile id.
struct TileInfo {
    /// The tileset name and the local tile id, as `NAME:ID`.
    std::string name;
    std::string className;
    /// The piece from the tile's properties. The `model` key is absent if the tile has no model.
    Json piece = Json::object();
    Sprite sprite;
    /// The image size, in pixels.
    dvec2 size{0};
    std::string objectAlignment;
};

/// The tilesets of a map or of a template.
class Tilesets {
public:
    /// `entry` is a tileset entry of `referencingFile`: an embedded tileset or a reference to an external file.
    void addTileset(const Json& entry, const fs::path& referencingFile, ReferenceResolver& resolver);

    /// `globalTileId` must not include flip flags. Throws if no tileset contains the tile.
    TileInfo findTile(uint32_t globalTileId) const;

private:
    struct Tileset {
        fs::path file;
        std::string name;
        Json json = Json::object();
        std::map<int, Json> tiles;
    };

    /// Keyed by `firstgid`.
    std::map<uint32_t, Tileset> tilesets_;
};

/// The piece that the properties of a tile or an object in `file` describe.
Json readPieceProperties(const Json& element, const fs::path& file);

/// Reads `class` (Tiled 1.9 only) or `type` (all other versions).
std::string getClassName(const Json& element);

}  // namespace celview::tiled
