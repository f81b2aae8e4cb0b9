#include "cli/headless_session.h"
#include "core/text.h"
#include "document/assignment.h"
#include "document/look_file.h"
#include "export/contact_sheet.h"
#include "io/png.h"

namespace celview {
namespace {

/// Splits `text` at the commas that are not inside a JSON array, object or string.
StringList splitValues(std::string_view text) {
    StringList values(1);
    int nestingDepth = 0;
    bool isInString = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"' && (i == 0 || text[i - 1] != '\\')) isInString = !isInString;
        if (!isInString)
            nestingDepth += static_cast<int>(c == '[' || c == '{') - static_cast<int>(c == ']' || c == '}');
        c == ',' && nestingDepth == 0 && !isInString ? void(values.emplace_back()) : values.back().push_back(c);
    }
    for (std::string& value : values) value = trimWhitespace(value);
    if (values.size() > 1 && values.back().empty()) values.pop_back();
    return values;
}

SheetVariation parseVariation(const std::string& option, const std::string& key, const std::string& value,
                              const LoadedScene& loadedScene) {
    if (option == "--cameras" || key == "camera") {
        loadedScene.renderScene.scene().getCamera(value);
        return {.label = "camera = " + value, .camera = value};
    }
    if (option == "--times" || key == "time") {
        const Json time = parseArgumentValue(value).value_or(Json());
        if (!time.is_number()) throw Error("{}: expected seconds, found \"{}\"", option, value);
        return {.label = fmt::format("time = {} s", value), .time = decodeAs<double>(time)};
    }
    if (option == "--vary")
        return {fmt::format("{} = {}", key, value), makeAssignmentLayer(key + "=" + value, loadedScene.recorder).patch};
    // --set overrides a look, as in the other commands.
    Warnings warnings;
    Json patch = loadedScene.document.readLook(value, warnings, loadedScene.recorder);
    printWarnings(warnings);
    for (const std::string& assignment : loadedScene.document.source().assignments)
        appendPatch(patch, makeAssignmentLayer(assignment, loadedScene.recorder).patch);
    eraseValue(patch, {"map", "layers"});
    return {.label = "look = " + fs::path(value).filename().string(), .patch = patch, .isLook = true};
}

SheetAxis parseSheetAxis(const std::string& option, const std::string& text, const LoadedScene& loadedScene) {
    const size_t valuesOffset = option == "--vary" ? text.find('=', 1) + 1 : 0;
    StringList values = splitValues(text.substr(valuesOffset));
    if (text == "all" && option == "--looks") values = listBuiltinLookNames();
    if (text == "all" && option == "--cameras") values = collectKeys(loadedScene.renderScene.scene().cameras);
    if (values.empty())
        throw Error("--cameras all: the scene has no named cameras; expected at least one in \"cameras\"");
    SheetAxis axis;
    for (const std::string& value : values)
        axis.push_back(parseVariation(
            option, valuesOffset > 0 ? std::string(trimWhitespace(text.substr(0, valuesOffset - 1))) : "", value,
            loadedScene));
    return axis;
}

/// Warns of varied materials that no cell uses. One axis may vary a material that only the other axis references.
Warnings findUnusedMaterials(const std::vector<SheetAxis>& axes, const Document& document) {
    DocumentLayer variedLayer{DocumentLayer::Role::Assignment, "--vary", Json::object()};
    for (const SheetAxis& axis : axes) {
        if (!axis[0].isLook) appendPatch(variedLayer.patch, axis[0].patch);
    }
    if (!variedLayer.patch.contains("materials")) return {};
    Warnings warnings = document.findUnusedMaterials(variedLayer, document.buildScene(variedLayer.patch));
    for (const SheetAxis& axis : axes) {
        for (const SheetVariation& variation : axis) {
            if (!warnings.empty() && document
                                         .findUnusedMaterials(variedLayer, document.buildScene(applyMergePatch(
                                                                               variedLayer.patch, variation.patch)))
                                         .empty())
                return {};
        }
    }
    return warnings;
}

}  // namespace

int runSheet(const Options& options) {
    checkExtension(options.output, ".png");
    HeadlessSession session(options);
    LoadedScene& loadedScene = session.loadedScene();
    ContactSheetDesc desc{{}, session.frame(), options.cameraName};
    desc.shot.size = options.size.value_or(ivec2(0));
    for (const auto& [option, text] : options.sheetAxes) desc.axes.push_back(parseSheetAxis(option, text, loadedScene));
    loadedScene.checkOutputPath(options.output);
    printWarnings(findUnusedMaterials(desc.axes, loadedScene.document));

    const auto reportedWarningCount = std::ssize(loadedScene.renderScene.warnings());
    const Image sheet =
        renderContactSheet(session.renderer(), loadedScene, desc,
                           [](int finishedCount, int totalCount) { printProgress("cell", finishedCount, totalCount); });
    printWarnings(
        {loadedScene.renderScene.warnings().begin() + reportedWarningCount, loadedScene.renderScene.warnings().end()});
    // Check again, because rendering a cell can add file dependencies.
    loadedScene.checkOutputPath(options.output);
    writeFile(options.output, encodePng(sheet));
    return 0;
}

}  // namespace celview
