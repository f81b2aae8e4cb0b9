#include "scene/tiled/objects.h"

#include "core/error.h"
#include "core/error_context.h"
#include "core/text.h"
#include "scene/piece.h"
#include "scene/schema.h"
#include "scene/tiled/layer_tree.h"

namespace celview::tiled {
namespace {

/// An object merged with the defaults from its template and its tile.
struct ResolvedObject {
    Json json = Json::object();
    Json piece = Json::object();
    Json properties = Json::object();
    std::string className;
    /// The global tile id, including the flip flags.
    uint32_t tileId = 0;
    TileInfo tile;

    void applyOverrides(const Json& object, const fs::path& file, const Tilesets& tilesets) {
        if (const auto id = static_cast<uint32_t>(static_cast<int64_t>(getNumber(object, "gid")));
            stripFlipFlags(id) != 0) {
            tileId = id;
            tile = tilesets.findTile(stripFlipFlags(id));
        }
        if (object.is_object()) json.update(object);
        piece.update(readPieceProperties(object, file));
        properties.update(readProperties(object));
        if (!getClassName(object).empty()) className = getClassName(object);
    }

    /// The offset from the object's (x, y) to its center, in pixels, before rotation.
    dvec2 computeCenterOffset(bool isometric) const {
        const dvec2 size(getNumber(json, "width", tile.size.x), getNumber(json, "height", tile.size.y));
        // In an isometric map, a tile image is a billboard anchored at the object's position.
        if (tileId == 0 || isometric) return tileId == 0 ? size / 2.0 : dvec2(0);
        const std::string alignment =
            tile.objectAlignment.empty() || tile.objectAlignment == "unspecified" ? "bottomleft" : tile.objectAlignment;
        const auto getAlignmentOffset = [&](const char* side) {
            return containsIgnoringCase(alignment, side) ? 0.5 : 0;
        };
        return size * dvec2(getAlignmentOffset("left") - getAlignmentOffset("right"),
                            getAlignmentOffset("top") - getAlignmentOffset("bottom"));
    }
};

/// Returns one piece per entry of `tile`: the entry's own model, or else its first autotiling candidate.
std::vector<Json> listDefaultPieces(const Json& tile) {
    std::vector<Json> pieces;
    for (Json item : tile.is_array() ? tile : Json::array({tile})) {
        for (const char* nestingKey : {"connect", "variants"}) {
            if (const Json alternatives = getValueOrNull(item, {nestingKey});
                !alternatives.empty() && !item.contains("model"))
                item = applyMergePatch(item, alternatives.front());
        }
        Json& piece = pieces.emplace_back(Json::object());
        for (const Param<Piece>& param : getPieceTable()) {
            if (const Json* value = findValue(item, param.key)) getOrCreateValue(piece, param.key) = *value;
        }
    }
    return pieces;
}

/// Returns the piece `json` transformed by `orientation` (a rotation around +Y, optionally mirrored) and translated by
/// `position`.
Json transformPiece(Json json, dmat3 orientation, const dvec3& position) {
    validateDocument({{"objects", {{"NAME", json}}}}, "object properties");
    Piece piece;
    readParams(getPieceTable(), json, piece);
    json["position"] = encodeValue(position + orientation * piece.position);
    if (glm::determinant(orientation) < 0) {
        // Commuting an X reflection with the piece's rotation negates its Y and Z angles.
        orientation[0] = -orientation[0];
        piece.rotation.degrees *= dvec3(1, -1, -1);
        piece.scale.factors.x *= -1;
    }
    piece.rotation.degrees.y += std::round(glm::degrees(std::atan2(orientation[2].x, orientation[2].z)) * 1e6) / 1e6;
    json.update({{"rotation", encodeValue(piece.rotation)}, {"scale", encodeValue(piece.scale)}});
    return json;
}

class ObjectReader {
public:
    ObjectReader(const TiledFile& file, const MapGrid& grid, const Tilesets& tilesets, const Json& document,
                 ReferenceResolver& resolver)
        : file_(file), grid_(grid), tilesets_(tilesets), document_(document), resolver_(resolver) {
        readParams(getMapTable(), getValueOrNull(document, {"map"}), layout_);
    }

    void addObject(const Json& json, const FlatLayer& layer) {
        ResolvedObject object = loadTemplate(getString(json, "template"));
        object.applyOverrides(json, file_.path(), tilesets_);
        object.piece = applyMergePatch(object.tile.piece, object.piece);
        if (object.className.empty()) object.className = object.tile.className;
        std::vector<Json> pieces;
        if (object.piece.contains("model")) {
            pieces = {object.piece};
        } else if (const Json* tile = findValue(document_, {"tiles", object.className})) {
            for (const Json& piece : listDefaultPieces(*tile)) pieces.push_back(applyMergePatch(piece, object.piece));
        }

        // Tiled rotates an object clockwise around its (x, y).
        const dmat3 rotation = makeAxisRotation(1, -getNumber(object.json, "rotation"));
        const dvec2 centerOffset = object.computeCenterOffset(grid_.isometric);
        const dvec3 center = dvec3(getNumber(object.json, "x"), 0, getNumber(object.json, "y")) +
                             rotation * dvec3(centerOffset.x, 0, centerOffset.y);
        const dvec2 cell = grid_.convertPositionToCell({center.x, center.z}) + grid_.convertOffsetToCells(layer.offset);
        const dvec3 position =
            layout_.origin +
            layout_.cellSize * dvec3(cell.x, getNumber(object.properties, "level", layer.level), cell.y);
        for (const Json& piece : pieces) {
            Json& objectJson = objects[makeUniqueName(object.json)] =
                transformPiece(piece, rotation * grid_.decodeOrientation(object.tileId), position);
            if (!layer.visible || !isVisible(object.json)) objectJson["visible"] = false;
        }
    }

    Json objects = Json::object();

private:
    const ResolvedObject& loadTemplate(const std::string& name) {
        const auto [entry, isNew] = templates_.try_emplace(name);
        if (!isNew || name.empty()) return entry->second;
        const TiledFile file(resolver_.findFile(file_.path(), name, "template"), resolver_.recorder());
        resolver_.recordReferences(file.root(), file.path());
        Tilesets templateTilesets;
        if (const Json* tileset = findValue(file.root(), {"tileset"}))
            templateTilesets.addTileset(*tileset, file.path(), resolver_);
        entry->second.applyOverrides(getValueOrNull(file.root(), {"object"}), file.path(), templateTilesets);
        return entry->second;
    }

    /// Appends the object id to an empty or duplicate name, so that sidecar entries stay valid when other objects are
    /// added or removed.
    std::string makeUniqueName(const Json& object) {
        std::string objectName = getString(object, "name");
        if (!objectName.empty() && !objects.contains(objectName)) return objectName;
        const std::string nameWithId =
            fmt::format("{} {}", objectName.empty() ? "object" : objectName, getInteger(object, "id"));
        const int count = ++nameCounts_[nameWithId];
        return count == 1 ? nameWithId : fmt::format("{} ({})", nameWithId, count);
    }

    const TiledFile& file_;
    const MapGrid& grid_;
    const Tilesets& tilesets_;
    const Json& document_;
    ReferenceResolver& resolver_;
    MapLayout layout_;
    std::map<std::string, ResolvedObject> templates_;
    std::map<std::string, int> nameCounts_;
};

}  // namespace

Json readObjects(const TiledFile& file, const MapGrid& grid, const Tilesets& tilesets, const Json& document,
                 ReferenceResolver& resolver) {
    ObjectReader reader(file, grid, tilesets, document, resolver);
    for (const FlatLayer& layer : flattenLayers(file.root(), "objectgroup")) {
        for (const Json& object : getArray(*layer.json, "objects"))
            runWithLayerContext(layer, [&] {
                try {
                    reader.addObject(object, layer);
                } catch (Error& error) {
                    addErrorContext(error, "object {}", formatExcerpt(getValueOrNull(object, {"id"})));
                    throw;
                }
            });
    }
    return std::move(reader.objects);
}

}  // namespace celview::tiled
