#include "viewer/file_open.h"

#include "assets/image_file.h"
#include "core/text.h"
#include "document/look_file.h"
#include "document/material_links.h"
#include "io/png.h"
#include "scene/look.h"
#include "viewer/document_loading.h"
#include "viewer/notifications.h"
#include "viewer/saving.h"

namespace celview {
namespace {

/// Whether `file` is a JSON merge patch that defines no tiles, objects or map.
bool isLookFile(const fs::path& file) {
    if (!getLowercaseExtension(file).starts_with(".json")) return false;
    if (file.string().ends_with(kSidecarSuffix)) return true;
    constexpr uintmax_t kMaxLookFileBytes = 1 << 20;
    if (isFile(file) && fs::file_size(file) > kMaxLookFileBytes) return false;
    const Json json = parseJson(readTextFile(file), file.string());
    const auto definesPieces = [&](const char* section) {
        return json.contains(section) &&
               (json[section].empty() || !std::all_of(json[section].begin(), json[section].end(), isPieceOverride));
    };
    return !definesPieces("tiles") && !definesPieces("objects") && !json.contains("map") && !json.contains("layers");
}

void applyImage(ViewerState& state, const fs::path& file) {
    if (state.document->selection.isEmpty()) {
        pinComparison(state, file.string());
        return showNotification(state, file.filename().string() +
                                           " has no celview settings in its metadata (chat programs strip metadata); "
                                           "displaying the image as side B");
    }
    const ivec2 size = decodeImage(readFile(file), file.string()).size;
    const bool isRamp = size.x >= 8 * size.y || containsIgnoringCase(file.stem().string(), "ramp");
    const Json path = encodeValue(fs::absolute(file));
    state.document->selection.editMaterial(
        state.session(), {}, isRamp ? Json{{"shading", "ramp"}, {"ramp", path}} : Json{{"texture", path}});
    showNotification(state, fmt::format("{} is now the {} of {}", file.filename().string(), isRamp ? "ramp" : "texture",
                                        state.document->selection.getMaterialName(state.session().scene())));
}

/// The changes that a built-in look makes to the base document, if more than half of the changes are still in effect
/// (as after the look was saved).
std::vector<JsonDifference> detectSavedBuiltinLook(const EditSession& session) {
    const Json& baseJson = session.document().basePatch();
    for (const std::string& name : listBuiltinLookNames()) {
        std::vector<JsonDifference> changes = computeJsonDifferences(
            baseJson, applyMergePatch(baseJson, loadLookLayer(name, "", DependencyRecorder()).patch));
        const auto isStillApplied = [&](const JsonDifference& change) {
            return getValueOrNull(session.effectiveJson(), change.key) == change.b;
        };
        if (2 * std::ranges::count_if(changes, isStillApplied) > std::ssize(changes)) return changes;
    }
    return {};
}

/// Returns the effective document with the applied look reverted, for each key that still has the look's value. A look
/// saved by an earlier process is reverted only if `nextLook` is built in, because a look file may extend the saved
/// look.
Json revertAppliedLook(const ViewerState& state, const std::string& nextLook) {
    const bool detectsSavedLook =
        state.document->appliedLookChanges.empty() && std::ranges::count(listBuiltinLookNames(), nextLook) > 0;
    Json patch = Json::object();
    for (const JsonDifference& change :
         detectsSavedLook ? detectSavedBuiltinLook(state.session()) : state.document->appliedLookChanges) {
        if (getValueOrNull(state.session().effectiveJson(), change.key) == change.b)
            getOrCreateValue(patch, change.key) = change.a;
    }
    return applyMergePatch(state.session().effectiveJson(), patch);
}

}  // namespace

void openFile(ViewerState& state, const fs::path& file) {
    const bool isShot = getLowercaseExtension(file) == ".png" && readPngMetadata(readFile(file));
    if (isImageFile(file) && !isShot) return applyImage(state, file);
    if (isLookFile(file)) return applyLook(state, file.string());
    confirmUnsavedEdits(state, [&state, file] { openDocument(state, {file, {}, {}}); });
}

void applyLook(ViewerState& state, const std::string& look) {
    Warnings warnings;
    const Json patch = state.session().document().readLook(look, warnings, DependencyRecorder());
    const Json baseJson = revertAppliedLook(state, look);
    state.session().applyEdit({}, computeMergePatch(state.session().effectiveJson(), applyMergePatch(baseJson, patch)));
    state.document->appliedLookChanges = computeJsonDifferences(baseJson, state.session().effectiveJson());
    state.document->appliedLookName = fs::path(look).filename().string();
    showNotification(state, "applied the look " + state.document->appliedLookName);
    for (const std::string& warning : warnings) showError(state, warning);
}

void pinComparison(ViewerState& state, const std::string& file) {
    const std::string name = fs::path(file).filename().string();
    if (isImageFile(file)) {
        state.document->comparison.pinImage(decodeImage(readFile(file), file), name);
    } else {
        const Document& document = state.session().document();
        Warnings warnings;
        const Json pinnedJson =
            applyMergePatch(revertAppliedLook(state, file), document.readLook(file, warnings, DependencyRecorder()));
        Json look = extractLook(document.buildScene(computeMergePatch(document.json(), pinnedJson)));
        look.update(extractMaterialLinks(pinnedJson, state.session().effectiveJson()));
        state.document->comparison.pinLook(std::move(look), name);
        for (const std::string& warning : warnings) showError(state, warning);
    }
    state.requestedTab = Tab::Compare;
}

}  // namespace celview
