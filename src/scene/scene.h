#pragma once

#include <memory>

#include "core/error.h"
#include "scene/autotiling.h"
#include "scene/camera.h"
#include "scene/key_error.h"
#include "scene/material.h"
#include "scene/piece.h"
#include "scene/settings.h"
#include "scene/tile_map.h"

namespace celview {

inline constexpr int kFormatVersion = 1;
inline constexpr const char* kDefaultMaterial = "default";

/// A merged document as typed values. All references are validated, except the names that `findUnresolvedNames`
/// reports.
struct Scene {
    int version = kFormatVersion;
    /// The initial camera's name. If empty, the view is fitted to the scene bounds.
    std::string camera;
    StringMap parts;

    Settings settings;
    /// Partial materials: each entry contains only the overridden keys.
    std::map<std::string, Json> materials;
    /// All candidate pieces of each tile symbol.
    std::map<std::string, std::vector<Piece>> tiles;
    MapLayout layout;
    std::shared_ptr<const TileMap> map;
    /// The transformed pieces of each tile variant that the map uses, indexed by `TileVariantId`.
    std::vector<std::vector<Piece>> variantPieces;
    std::map<std::string, Object> objects;
    std::map<std::string, Camera> cameras;

    /// Returns the pieces of all tiles and objects.
    std::vector<const Piece*> listPieces() const;
    /// The layers that are drawn, in file order.
    std::vector<const TileLayer*> listVisibleLayers() const;
    /// Throws KeyError if no camera is named `name`.
    const Camera& getCamera(const std::string& name) const;
};

/// The top-level document keys that are not render settings.
const ParamTable<Scene>& getSceneTable();

/// `json` must be validated; `key` is its document key, for errors. Throws KeyError.
Camera readCamera(const Json& json, const KeyPath& key);

/// `json` must be validated and merged; `autotileCache` provides the map cells. Throws KeyError.
Scene readScene(const Json& json, const AutotileCache& autotileCache);

}  // namespace celview
