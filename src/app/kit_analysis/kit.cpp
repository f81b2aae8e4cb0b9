#include "app/kit_analysis/kit.h"

#include <set>
#include <span>

#include "app/model_gallery.h"
#include "core/text.h"

namespace celview {
namespace {

using PieceClass = PieceMetrics::PieceClass;

std::string getPieceName(const fs::path& file) {
    const std::string name = file.stem().string();
    return getLowercaseExtension(name) == ".gltf" ? file.stem().stem().string() : name;
}

/// Returns the directory of `file` without the words that name a format, so that "Models/OBJ format" equals
/// "Models/glTF".
std::string getFormatNeutralDirectory(const fs::path& file) {
    static const std::set<std::string> formatWords{"binary", "draco", "embedded", "files",    "format",
                                                   "glb",    "glbs",  "gltf",     "gltf2",    "gltfs",
                                                   "obj",    "objs",  "vrm",      "wavefront"};
    std::string text = toLowercase(file.parent_path().string());
    std::ranges::replace_if(
        text, [](unsigned char c) { return std::ispunct(c) != 0; }, ' ');
    std::string result;
    for (std::string_view words = trimWhitespace(text); !words.empty();) {
        if (const std::string word(consumeToken(words)); !formatWords.contains(word)) result += word + " ";
    }
    return result;
}

double countTriangles(const Model& model) {
    size_t indexCount = 0;
    for (const ModelPart& part : model.parts) indexCount += part.indices.size();
    return static_cast<double>(indexCount) / 3;
}

/// Exporters move the origin, round coordinates and drop degenerate triangles, so only the bounds' sizes and the
/// triangle counts of `a` and `b` are compared.
bool hasSameGeometry(const Model& a, const Model& b) {
    const dvec3 size = a.computeBounds().size();
    return glm::distance(size, b.computeBounds().size()) <= 0.01 * glm::length(size) &&
           std::abs(countTriangles(a) - countTriangles(b)) <= 0.1 * countTriangles(a);
}

/// Returns the pieces in `directory`, sorted by name. Two files count as one piece only if they differ only in format.
std::vector<Kit::Entry> loadPieces(const fs::path& directory, AssetCache& assetCache) {
    std::map<std::pair<std::string, std::string>, std::vector<Kit::Entry>> groups;
    for (const fs::path& file : loadDirectoryModels(directory, assetCache)) {
        Kit::Entry entry{file, {}, ""};
        entry.metrics.addModel(*assetCache.loadModel(file), dmat4(1));
        std::vector<Kit::Entry>& group = groups[{getPieceName(file), getFormatNeutralDirectory(file)}];
        const auto isSamePiece = [&](const Kit::Entry& other) {
            return getLowercaseExtension(other.file) != getLowercaseExtension(file) &&
                   hasSameGeometry(*assetCache.loadModel(other.file), *assetCache.loadModel(file));
        };
        if (std::ranges::none_of(group, isSamePiece)) group.push_back(std::move(entry));
    }
    std::vector<Kit::Entry> entries;
    for (const auto& [key, group] : groups) entries.insert(entries.end(), group.begin(), group.end());
    return entries;
}

/// Returns the mode of `values` at four significant digits (the largest on a tie), or `fallback` if `values` is empty.
double computeMode(const std::vector<double>& values, double fallback) {
    std::map<double, size_t> countsByValue;
    for (const double value : values) ++countsByValue[roundToFourDigits(value)];
    std::pair<size_t, double> modeCountAndValue{0, fallback};
    for (const auto& [value, count] : countsByValue) modeCountAndValue = std::max(modeCountAndValue, {count, value});
    return modeCountAndValue.second;
}

/// Assigns a unique symbol to each entry, preferring an unused letter of its name so that map rows are readable.
void assignSymbols(std::vector<Kit::Entry>& entries, int groundIndex) {
    std::set<std::string> usedSymbols{"."};
    int codePoint = 0x100;
    for (Kit::Entry& entry : entries) {
        std::string candidates;
        for (const char c : toLowercase(getPieceName(entry.file)) + "abcdefghijklmnopqrstuvwxyz") {
            if (c >= 'a' && c <= 'z') candidates += {c, static_cast<char>(c - 'a' + 'A')};
        }
        if (&entry - entries.data() == groundIndex) entry.symbol = ".";
        for (const char c : candidates + "0123456789#$%&*+=?@^~<>!") {
            if (entry.symbol.empty() && usedSymbols.emplace(1, c).second) entry.symbol = c;
        }
        // After ASCII, use the Latin Extended blocks, then the CJK ideographs.
        if (entry.symbol.empty())
            entry.symbol =
                Json::parse(fmt::format("\"\\u{:04x}\"", codePoint = codePoint == 0x24F ? 0x4E00 : codePoint + 1))
                    .get<std::string>();
    }
}

}  // namespace

Kit::Kit(const fs::path& directory, AssetCache& assetCache) : entries(loadPieces(directory, assetCache)) {
    std::map<PieceClass, std::vector<double>> widthsByClass;
    for (const Entry& entry : entries) {
        const PieceMetrics& metrics = entry.metrics;
        widthsByClass[metrics.classify()].push_back(
            metrics.bounds
                .size()[metrics.classify() == PieceClass::Hexagon ? 2 - metrics.getLongAxis() : metrics.getLongAxis()]);
    }

    isHex = widthsByClass[PieceClass::Hexagon].size() > widthsByClass[PieceClass::Slab].size();
    std::vector<double>& moduleWidths = widthsByClass[isHex ? PieceClass::Hexagon : PieceClass::Slab];
    if (!isHex)
        moduleWidths.insert(moduleWidths.end(), widthsByClass[PieceClass::Wall].begin(),
                            widthsByClass[PieceClass::Wall].end());
    // Props such as paths and fences also count toward the mode, if `width` equals the width of a slab or wall.
    const std::vector<double> candidates = isHex ? std::vector<double>() : moduleWidths;
    for (const double width : widthsByClass[PieceClass::Prop]) {
        if (std::ranges::any_of(candidates, [&](double other) { return std::abs(other / width - 1) < 1e-3; }))
            moduleWidths.push_back(width);
    }
    std::vector<double>& propWidths = widthsByClass[PieceClass::Prop];
    std::ranges::sort(propWidths);
    const double upperQuartilePropWidth = propWidths.empty() ? 0 : propWidths[propWidths.size() * 3 / 4];
    cellSize.x = computeMode(moduleWidths,
                             upperQuartilePropWidth > 0 ? std::exp2(std::ceil(std::log2(upperQuartilePropWidth))) : 1);
    cellSize.z = isHex ? cellSize.x * std::sqrt(3.0) / 2 : cellSize.x;

    std::vector<double> heights;
    const auto matchesCellWidth = [&](const dvec3& size) {
        return roundToFourDigits(size.x) == cellSize.x || roundToFourDigits(size.z) == cellSize.x;
    };
    const auto getGroundSortKey = [&](const Entry& entry) {
        const std::string name = getPieceName(entry.file);
        const bool isLiquid = containsIgnoringCase(name, "water") || containsIgnoringCase(name, "river") ||
                              containsIgnoringCase(name, "lava");
        return std::tuple(isLiquid, !matchesCellWidth(entry.metrics.bounds.size()), !entry.metrics.isFlat(),
                          name.size());
    };
    for (const Entry& entry : entries) {
        const dvec3 size = entry.metrics.bounds.size();
        const PieceClass pieceClass = entry.metrics.classify();
        if (matchesCellWidth(size) && pieceClass == (isHex ? PieceClass::Hexagon : PieceClass::Wall))
            heights.push_back(size.y);
        if (matchesCellWidth(size) && pieceClass == PieceClass::Hexagon && isHex)
            yaw = entry.metrics.getLongAxis() == 0 ? 90 : 0;
        const bool hasOverhang = size.x > cellSize.x && size.x < 1.1 * cellSize.x;
        if ((matchesCellWidth(size) || hasOverhang) && pieceClass == (isHex ? PieceClass::Hexagon : PieceClass::Slab) &&
            entry.metrics.bounds.max.y < 0.1 * cellSize.x &&
            (groundIndex < 0 || getGroundSortKey(entry) < getGroundSortKey(entries[groundIndex])))
            groundIndex = static_cast<int>(&entry - entries.data());
    }
    cellSize.y = computeMode(heights, cellSize.x);
    if (cellSize.y <= 0) cellSize.y = cellSize.x;
    assignSymbols(entries, groundIndex);
}

std::array<std::vector<std::vector<int>>, 2> Kit::buildSampleLayers() const {
    const auto pieceCount = static_cast<int>(entries.size());
    const auto columnCount = static_cast<int>(std::ceil(std::sqrt(1.3 * pieceCount)));
    const auto makeFilledLayer = [&](int entryIndex) {
        return std::vector(2 * ((pieceCount + columnCount - 1) / columnCount) + 1,
                           std::vector(2 * columnCount + 1, entryIndex));
    };
    std::array layers{makeFilledLayer(groundIndex), makeFilledLayer(-1)};
    for (int i = 0; i < pieceCount; ++i) {
        const PieceMetrics& metrics = entries[i].metrics;
        const bool isGround = metrics.classify() != PieceClass::Wall && metrics.bounds.size().x > 0.98 * cellSize.x &&
                              metrics.bounds.size().z > 0.98 * cellSize.z &&
                              (metrics.classify() != PieceClass::Prop || metrics.isFlat() ||
                               (!isHex && metrics.bounds.size().x < 1.02 * cellSize.x &&
                                metrics.projectedArea.y > 0.9 * cellSize.x * cellSize.z));
        layers[isGround ? 0 : 1][1 + i / columnCount * 2][1 + i % columnCount * 2] = i;
    }
    return layers;
}

std::string generateSceneTemplate(const Kit& kit, const fs::path& directory, const std::string& tiledMap) {
    StringList tiles;
    for (const Kit::Entry& entry : kit.entries) {
        tiles.push_back(fmt::format(R"(    {}: {{ "model": {}{} }})", serializeJson(entry.symbol),
                                    serializeJson(makeRelativePath(directory, entry.file)),
                                    kit.yaw != 0 ? fmt::format(R"(, "rotation": {})", kit.yaw) : ""));
    }
    StringList layers;
    for (const auto& rows : kit.buildSampleLayers()) {
        StringList lines;
        for (const std::vector<int>& row : rows) {
            std::string line;
            for (const int entry : row) line += entry < 0 ? " " : kit.entries[entry].symbol;
            lines.push_back("        " + serializeJson(line));
        }
        layers.push_back(fmt::format("      {{ \"name\": \"{}\", \"level\": 0, \"rows\": [\n{}\n      ] }}",
                                     layers.empty() ? "ground" : "pieces", fmt::join(lines, ",\n")));
    }
    const std::string mapText =
        !tiledMap.empty()
            ? fmt::format(
                  "    // Edit this map in Tiled; the viewer reloads it on save. Its \"cell\" property is the cell "
                  "size.\n    "
                  "\"tiled\": {}",
                  serializeJson(tiledMap))
            : fmt::format(
                  "    // Measured from the kit: the distance between columns, between levels and between rows.\n    "
                  "\"cell\": [{}],\n    \"grid\": \"{}\",\n"
                  "    // A sample of each piece. Replace these rows with your level; a space is an empty cell.\n    "
                  "\"layers\": "
                  "[\n{}\n    ]",
                  fmt::join(std::span(&kit.cellSize.x, 3), ", "), kit.isHex ? "hex" : "square",
                  fmt::join(layers, ",\n"));
    const std::string tilesText = fmt::format(
        ",\n\n  // Each symbol maps to a piece or an array of pieces. Add \"rotation\": 90 to rotate a piece.\n  "
        "\"tiles\": "
        "{{\n{}\n  }}",
        fmt::join(tiles, ",\n"));
    return fmt::format(
        "// Open this file with celview; the viewer reloads it on save. \"celview parameters\" lists every "
        "key.\n"
        "{{\n  \"version\": 1,\n\n  \"map\": {{\n{}\n  }}{}\n}}\n",
        mapText, tiledMap.empty() ? tilesText : "");
}

}  // namespace celview
