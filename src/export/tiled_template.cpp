#include "export/tiled_template.h"

#include <cassert>
#include <sstream>

#include <pugixml.hpp>

#include "core/image_blit.h"
#include "export/offscreen_render.h"
#include "world/scene_framing.h"

namespace celview {
namespace {

pugi::xml_node addElement(pugi::xml_node parent, const char* name,
                          std::initializer_list<std::pair<const char*, Json>> attributes = {}) {
    pugi::xml_node element = parent.append_child(name);
    for (const auto& [key, value] : attributes)
        element.append_attribute(key) = (value.is_string() ? value.get<std::string>() : serializeJson(value)).c_str();
    return element;
}

std::string serializeXml(const pugi::xml_document& document) {
    std::ostringstream text;
    document.save(text, " ");
    return text.str();
}

/// Ground pieces use a top view, so that the thumbnails tile in the editor. Other pieces use an oblique view, to
/// distinguish a door from a wall.
Camera makeThumbnailCamera(const Kit& kit, const Kit::Entry& entry, const RenderScene& renderScene, const dvec2& size) {
    Camera camera;
    camera.projection = Projection::Orthographic;
    camera.position = {0, 1, 0};
    camera.height = kit.cellSize.x * size.y / size.x;
    const bool fillsCell = entry.metrics.classify() == PieceMetrics::PieceClass::Hexagon || entry.metrics.isFlat();
    if (fillsCell && std::min(entry.metrics.bounds.size().x, entry.metrics.bounds.size().z) < 1.1 * kit.cellSize.x)
        return camera;

    camera.position = {entry.metrics.bounds.size().z > 2 * entry.metrics.bounds.size().x ? -1 : 0.25, 1, 0.8};
    const double cellViewHeight = *camera.height;
    camera = camera.fitToPoints(collectFramingPoints(renderScene), size.x / size.y);
    // The geometric mean enlarges small pieces enough to be recognized, and preserves the order of sizes.
    camera.height = std::max(camera.computeViewHeight(), std::sqrt(camera.computeViewHeight() * cellViewHeight));
    return camera;
}

}  // namespace

TiledTemplate::TiledTemplate(const Kit& kit, const fs::path& scenePath)
    : imageFile(fs::path(scenePath).replace_extension(".tiles.png")),
      tilesetFile(fs::path(scenePath).replace_extension(".tsx")),
      mapFile(fs::path(scenePath).replace_extension(".tmx")),
      kit_(kit),
      tileSize_(96, kit.isHex ? 112 : 96) {
    assert(!kit.entries.empty());
    const auto tileCount = static_cast<int>(kit.entries.size());
    atlasGridSize_.x = std::min(tileCount, std::max(8, static_cast<int>(std::sqrt(tileCount))));
    atlasGridSize_.y = (tileCount + atlasGridSize_.x - 1) / atlasGridSize_.x;
}

Image TiledTemplate::renderThumbnailAtlas(Renderer& renderer, const AssetCache& assetCache) const {
    Image atlas(atlasGridSize_ * tileSize_);
    const Document document({},
                            DocumentLayer{DocumentLayer::Role::Base,
                                          "a thumbnail",
                                          {{"light", {{"shadows", false}}},
                                           {"edge", {{"reference_height", 2 * tileSize_.y}, {"declutter", 0.25}}}}});
    RenderScene renderScene(document, assetCache);
    for (int i = 0; i < std::ssize(kit_.entries); ++i) {
        const Kit::Entry& entry = kit_.entries[i];
        renderScene.applyEdits(
            document, {{"objects", {{"piece", {{"model", entry.file.generic_string()}, {"rotation", kit_.yaw}}}}}});
        const Image thumbnail = renderImage(renderer, renderScene,
                                            {{.camera = makeThumbnailCamera(kit_, entry, renderScene, tileSize_),
                                              .size = tileSize_,
                                              .transparent = true}});
        const ivec2 origin = ivec2(i % atlasGridSize_.x, i / atlasGridSize_.x) * tileSize_;
        blitImage(atlas, thumbnail, origin);
    }
    return atlas;
}

std::string TiledTemplate::generateTilesetXml() const {
    pugi::xml_document document;
    const pugi::xml_node tileset = addElement(document, "tileset",
                                              {{"version", "1.8"},
                                               {"name", tilesetFile.stem().string()},
                                               {"tilewidth", tileSize_.x},
                                               {"tileheight", tileSize_.y},
                                               {"tilecount", atlasGridSize_.x * atlasGridSize_.y},
                                               {"columns", atlasGridSize_.x}});
    addElement(tileset, "image",
               {{"source", imageFile.filename().string()},
                {"width", atlasGridSize_.x * tileSize_.x},
                {"height", atlasGridSize_.y * tileSize_.y}});
    for (size_t i = 0; i < kit_.entries.size(); ++i) {
        const pugi::xml_node properties = addElement(addElement(tileset, "tile", {{"id", i}}), "properties");
        addElement(properties, "property",
                   {{"name", "model"},
                    {"type", "file"},
                    {"value", makeRelativePath(getParentDirectory(tilesetFile), kit_.entries[i].file)}});
        if (kit_.yaw != 0)
            addElement(properties, "property", {{"name", "rotation"}, {"type", "float"}, {"value", kit_.yaw}});
    }
    return serializeXml(document);
}

std::string TiledTemplate::generateMapXml() const {
    const auto layers = kit_.buildSampleLayers();
    const ivec2 size(layers[0][0].size(), layers[0].size());
    pugi::xml_document document;
    pugi::xml_node map = addElement(document, "map",
                                    {{"version", "1.8"},
                                     {"orientation", kit_.isHex ? "hexagonal" : "orthogonal"},
                                     {"renderorder", "right-down"},
                                     {"width", size.x},
                                     {"height", size.y},
                                     {"tilewidth", tileSize_.x},
                                     {"tileheight", tileSize_.y},
                                     {"hexsidelength", tileSize_.y / 2},
                                     {"staggeraxis", "y"},
                                     {"staggerindex", "odd"},
                                     {"infinite", 0},
                                     {"nextlayerid", 4},
                                     {"nextobjectid", 1}});
    addElement(
        addElement(map, "properties"), "property",
        {{"name", "cell"}, {"value", fmt::format("{}, {}, {}", kit_.cellSize.x, kit_.cellSize.y, kit_.cellSize.z)}});
    addElement(map, "tileset", {{"firstgid", 1}, {"source", tilesetFile.filename().string()}});

    constexpr std::array kLayerNames{"ground", "pieces", "upstairs"};
    for (size_t i = 0; i < kLayerNames.size(); ++i) {
        const pugi::xml_node layer =
            addElement(map, "layer", {{"id", i + 1}, {"name", kLayerNames[i]}, {"width", size.x}, {"height", size.y}});
        addElement(addElement(layer, "properties"), "property",
                   {{"name", "level"}, {"type", "float"}, {"value", i / 2}});
        StringList rows;
        for (int y = 0; y < size.y; ++y) {
            std::vector<int> ids(size.x);
            for (int x = 0; x < size.x && i < layers.size(); ++x) ids[x] = layers[i][y][x] + 1;
            rows.push_back(fmt::format("{}", fmt::join(ids, ",")));
        }
        addElement(layer, "data", {{"encoding", "csv"}}).text() = fmt::format("\n{}\n", fmt::join(rows, ",\n")).c_str();
    }
    return serializeXml(document);
}

}  // namespace celview
