#include "assets/asset_cache.h"
#include "core/text.h"
#include "support/model_metrics.h"

namespace celview::test {
namespace {

/// Loads each model listed in `indexPath`, and compares its metrics with that row. Returns the model count.
int expectModelsMatchIndex(const fs::path& indexPath) {
    const StringList lines = splitString(trimWhitespace(readTextFile(indexPath)), '\n');
    const StringList columns = splitString(trimWhitespace(lines[0]), '\t');
    int loadedCount = 0;
    for (size_t lineIndex = 1; lineIndex < lines.size(); ++lineIndex) {
        std::map<std::string, std::string> row;
        for (const std::string& cell : splitString(lines[lineIndex], '\t')) row.emplace(columns.at(row.size()), cell);
        if (row["triangles"] == "0") continue;
        SCOPED_TRACE(row["file"]);
        const ModelMetrics metrics = measureModel(*AssetCache().loadModel(indexPath.parent_path() / row["file"]));
        EXPECT_EQ(metrics.triangleCount, std::stoul(row["triangles"]));
        for (int axis = 0; axis < 3; ++axis) {
            const double tolerance = 1e-4 + 1e-6 * std::abs(metrics.bounds.min[axis]);
            EXPECT_NEAR(metrics.bounds.min[axis], std::stod(row[std::string("min_") + "xyz"[axis]]), tolerance);
            EXPECT_NEAR(metrics.bounds.max[axis], std::stod(row[std::string("max_") + "xyz"[axis]]), tolerance);
        }
        if (row.contains("polygon_area")) {
            // The area of a non-planar quad depends on its triangulation.
            EXPECT_NEAR(metrics.area / std::stod(row["polygon_area"]), 1, row["largest_face"] == "4" ? 0.015 : 0.001);
        }
        ++loadedCount;
    }
    return loadedCount;
}

TEST(CorpusTest, KitModelsMatchIndex) {
    SKIP_WITHOUT_CORPUS();
    int loadedCount = 0;
    for (const fs::directory_entry& kit : fs::directory_iterator(kCorpusDirectory / "kits"))
        loadedCount += expectModelsMatchIndex(kit.path() / "index.tsv");
    EXPECT_GE(loadedCount, 200);
}

TEST(CorpusTest, LoadsEveryGltfFile) {
    SKIP_WITHOUT_CORPUS();
    int loadedCount = 0;
    for (const char* subdirectory : {"gltf", "vrm", "characters"}) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(kCorpusDirectory / subdirectory)) {
            if (!isModelFile(entry.path())) continue;
            EXPECT_GT(measureModel(*AssetCache().loadModel(entry.path())).area, 0) << entry.path();
            ++loadedCount;
        }
    }
    EXPECT_GE(loadedCount, 38);
}

TEST(CorpusTest, ObjModelsMatchIndex) {
    SKIP_WITHOUT_CORPUS();
    EXPECT_GE(expectModelsMatchIndex(kCorpusDirectory / "obj/index.tsv"), 34);
}

}  // namespace
}  // namespace celview::test
