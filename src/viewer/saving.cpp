#include "viewer/saving.h"

#include <span>

#include "core/text.h"
#include "document/layer_file.h"
#include "document/material_links.h"
#include "document/project_scope.h"
#include "io/png.h"
#include "scene/look.h"
#include "viewer/notifications.h"

namespace celview {
namespace {

/// Shows the save dialog until `writeOutput` succeeds. Asks for confirmation before overwriting an existing file.
void showSaveDialog(ViewerState& state, const std::string& title, const fs::path& suggestedPath,
                    const std::function<void(const fs::path&)>& writeOutput, const std::string& errorMessage = "") {
    const auto onAccept = [=, &state](fs::path file) {
        if (!file.has_extension()) file += suggestedPath.extension();
        const auto tryWrite = [=, &state] {
            try {
                writeOutput(file);
            } catch (const Error& error) {
                showSaveDialog(state, title, file, writeOutput, error.what());
            }
        };
        if (!isFile(file)) return tryWrite();
        state.document->dialogs.confirmDialog = {
            file.string() + " already exists.",
            {{"Choose another", [=, &state] { showSaveDialog(state, title, file, writeOutput); }},
             {"Write to it", tryWrite}}};
    };
    if (!errorMessage.empty()) state.log(errorMessage);
    state.document->dialogs.fileDialog = {title, suggestedPath, FileDialogRequest::Purpose::Save, onAccept,
                                          errorMessage};
}

/// Returns the path of the sidecar or loaded look that is equivalent to `file`, or an empty path.
fs::path findLayerFile(const Document& document, const fs::path& file) {
    std::vector<fs::path> files = document.listLayerFiles();
    files.push_back(document.sidecarPath());
    for (const fs::path& layerFile : files) {
        std::error_code error;
        if (fs::equivalent(layerFile, file, error) ||
            resolvePath("", layerFile.string()) == resolvePath("", file.string()))
            return layerFile;
    }
    return {};
}

std::string describeConflicts(const fs::path& file, const std::vector<MergeConflict>& conflicts) {
    constexpr size_t kMaxListedConflicts = 8;
    const auto describeValue = [](const Json& value) -> std::string {
        if (value.is_number()) return fmt::format("{:g}", value.get<double>());
        return value.is_null() ? "unset" : formatExcerpt(value);
    };
    std::string text = fmt::format("Saving would overwrite external changes in {}:\n", file.filename().string());
    for (const auto& [key, editedValue, fileValue] :
         std::span(conflicts).first(std::min(conflicts.size(), kMaxListedConflicts))) {
        text += isCameraKey(key) && editedValue.is_object() && fileValue.is_object()
                    ? fmt::format("\n{}: the file has a different camera with the same name", formatKeyPath(key))
                    : fmt::format("\n{}: the file has {}, and yours is {}", formatKeyPath(key),
                                  describeValue(fileValue), describeValue(editedValue));
    }
    if (conflicts.size() > kMaxListedConflicts)
        text += fmt::format("\nand {} more", conflicts.size() - kMaxListedConflicts);
    return text;
}

void writeEdits(ViewerState& state, const SaveRequest& request, const Action& onSuccess);

void showConflictDialog(ViewerState& state, const SaveRequest& request, const std::vector<MergeConflict>& conflicts,
                        const Action& onSuccess) {
    const auto resolveConflicts = [=, &state](bool keepsEdits) {
        SaveRequest resolvedRequest = request;
        std::ranges::copy(conflicts, std::back_inserter(keepsEdits ? resolvedRequest.resolvedToEdit
                                                                   : resolvedRequest.resolvedToFile));
        if (!keepsEdits) state.session().revertConflictingEdits(conflicts);
        writeEdits(state, resolvedRequest, onSuccess);
    };
    const bool keepsBothCameras =
        !request.includesOptions && std::ranges::all_of(conflicts, [](const MergeConflict& conflict) {
            return isCameraKey(conflict.key) && conflict.editedValue.is_object() && conflict.fileValue.is_object();
        });
    state.document->dialogs.confirmDialog = {
        describeConflicts(request.file, conflicts),
        {{keepsBothCameras ? "Keep both" : "Keep the file's", [=] { resolveConflicts(false); }},
         {"Overwrite with mine", [=] { resolveConflicts(true); }}}};
    for (const std::string& line : splitString(state.document->dialogs.confirmDialog->text, '\n')) {
        if (!line.empty()) state.log(line);
    }
}

void showSaveLookDialog(ViewerState& state, const fs::path& directory, bool includesOptions, const Action& onSuccess,
                        const std::string& error = "") {
    const Document& document = state.session().document();
    const auto writeOutput = [=, &state](const fs::path& file) {
        const fs::path layerFile = findLayerFile(state.session().document(), file);
        if (layerFile.empty()) state.session().loadedScene().checkOutputPath(file);
        writeEdits(state, {layerFile.empty() ? file : layerFile, includesOptions}, onSuccess);
    };
    showSaveDialog(state, "Save the edits as a look",
                   directory / (document.source().file.stem().string() + kSidecarSuffix), writeOutput, error);
}

void writeEdits(ViewerState& state, const SaveRequest& request, const Action& onSuccess) {
    if (request.file.empty())
        return showSaveLookDialog(state, getWorkingDirectory(state), request.includesOptions, onSuccess);
    try {
        const std::vector<MergeConflict> conflicts = state.session().save(request);
        if (!conflicts.empty()) return showConflictDialog(state, request, conflicts, onSuccess);
    } catch (const Error& error) {
        return showSaveLookDialog(state, getHomeDirectory(), request.includesOptions, onSuccess, error.what());
    }
    state.document->saveTarget = request.file;
    const bool isLoaded = !findLayerFile(state.session().document(), request.file).empty();
    showNotification(state, fmt::format("saved {}{}", request.file.string(), isLoaded ? "" : "; open it with --look"));
    onSuccess();
}

bool canSaveToFile(const fs::path& file) try {
    checkWritable(file);
    const LayerFile parsedFile(file);
    return true;
} catch (const Error&) {
    return false;
}

void writeEditsToSidecar(ViewerState& state, bool includesOptions, const Action& onSuccess) {
    const SaveRequest request{state.session().document().sidecarPath(), includesOptions};
    std::error_code error;
    const fs::path targetPath = fs::is_symlink(request.file, error) ? fs::weakly_canonical(request.file, error) : "";
    const fs::path directory = getWorkingDirectory(state);
    if (targetPath.empty() || targetPath.parent_path() == directory || ProjectScope(directory).contains(targetPath))
        return writeEdits(state, request, onSuccess);
    state.document->dialogs.confirmDialog = {
        fmt::format("{} is a symbolic link to {}, which is outside the project directory.", request.file.string(),
                    targetPath.string()),
        {{"Save elsewhere", [=, &state] { showSaveLookDialog(state, directory, includesOptions, onSuccess); }},
         {"Write through the link", [=, &state] { writeEdits(state, request, onSuccess); }}}};
}

/// Saves to `saveTarget`, or to the sidecar if `saveTarget` is empty.
void writeEditsToDefaultFile(ViewerState& state, bool includesOptions, const Action& onSuccess) {
    const Document& document = state.session().document();
    const SaveRequest request{state.document->saveTarget, includesOptions};
    if (request.file.empty()) return writeEditsToSidecar(state, includesOptions, onSuccess);
    const bool isFallback = !document.sidecarPath().empty() && findLayerFile(document, request.file).empty();
    if (!isFallback || !canSaveToFile(document.sidecarPath())) return writeEdits(state, request, onSuccess);
    state.document->dialogs.confirmDialog = {
        fmt::format("The last save went to {}.\nSave to the sidecar now?", request.file.string()),
        {{"Save to the sidecar", [=, &state] { writeEditsToSidecar(state, includesOptions, onSuccess); }},
         {"Save to " + request.file.filename().string(), [=, &state] { writeEdits(state, request, onSuccess); }}}};
}

}  // namespace

fs::path getWorkingDirectory(const ViewerState& state) {
    const fs::path& documentPath = state.session().document().source().file;
    return isBuiltin(documentPath) ? fs::current_path() : getParentDirectory(documentPath);
}

void saveEdits(ViewerState& state, const Action& onSuccess) {
    const Document& document = state.session().document();
    const std::vector<fs::path> layerFiles = document.listLayerFiles();
    const fs::path look = layerFiles.empty() || layerFiles.back() == document.sidecarPath() ? "" : layerFiles.back();
    if (!document.hasOptions() || (!look.empty() && state.document->saveTarget == look))
        return writeEditsToDefaultFile(state, false, onSuccess);

    const std::string targetPath = !state.document->saveTarget.empty() ? state.document->saveTarget.string()
                                   : document.sidecarPath().empty()    ? "a look"
                                                                       : document.sidecarPath().string();
    const Action saveAll = [=, &state] { writeEditsToDefaultFile(state, true, onSuccess); };
    const Action saveOnlyEdits = [=, &state] { writeEditsToDefaultFile(state, false, onSuccess); };
    if (document.shotMetadata()) {
        state.document->dialogs.confirmDialog = {
            fmt::format("A PNG has no sidecar, so this saves to {}.\nAlso saving the shot's settings "
                        "reverts the scene to the shot, and may overwrite newer values.",
                        targetPath),
            {{"Only my edits", saveOnlyEdits}, {"Save them too", saveAll}}};
    } else {
        state.document->dialogs.confirmDialog = {fmt::format("This image also depends on --look or --set.\nAlso save "
                                                             "the option values to {}, so that the next launch "
                                                             "renders the same image?",
                                                             targetPath),
                                                 {{"Save them too", saveAll}, {"Only my edits", saveOnlyEdits}}};
    }
    if (look.empty()) return;
    state.document->dialogs.confirmDialog->text = fmt::format(
        "Save the edits back to {}?\n\nThe other two choices save to {}: with --look and --set, or only your edits.",
        look.string(), targetPath);
    state.document->dialogs.confirmDialog->buttons.emplace(state.document->dialogs.confirmDialog->buttons.begin(),
                                                           "Save to " + look.filename().string(),
                                                           [=, &state] { writeEdits(state, {look}, onSuccess); });
}

void saveLookAs(ViewerState& state) {
    showSaveDialog(state, "Save the look, for any scene", getWorkingDirectory(state) / "look.json",
                   [&state](const fs::path& file) {
                       const EditSession& session = state.session();
                       // If `file` is the sidecar or a loaded look, merge instead of overwriting.
                       if (const fs::path layerFile = findLayerFile(session.document(), file); !layerFile.empty())
                           return writeEdits(
                               state, {.file = layerFile, .includesOptions = true, .includesSidecarLook = true}, [] {});
                       session.loadedScene().checkOutputPath(file);
                       Json look = extractLook(session.scene());
                       look.update(extractMaterialLinks(session.effectiveJson(), session.document().basePatch()));
                       writeFile(file,
                                 serializeJson(makePathsRelative(getParentDirectory(file), std::move(look)), 2) + "\n");
                       showNotification(state, "saved " + file.string());
                   });
}

void exportRamp(ViewerState& state, const Ramp& ramp, bool smooth) {
    Image image({256, 16});
    for (size_t i = 0; i < image.pixels.size(); ++i)
        image.pixels[i] = packUnorm8({vec3(ramp.sampleColor((static_cast<float>(i % 256) + 0.5F) / 256, smooth)), 1});
    showSaveDialog(state, "Export the ramp", getWorkingDirectory(state) / "ramp.png",
                   [&state, image](const fs::path& file) {
                       state.session().loadedScene().checkOutputPath(file);
                       writeFile(file, encodePng(image));
                       showNotification(state, "wrote " + file.string());
                   });
}

void confirmUnsavedEdits(ViewerState& state, const Action& onSuccess) {
    if (!state.session().hasUnsavedEdits()) return onSuccess();
    const auto discardEdits = [=, &state] {
        state.document->discardUnsavedEdits();
        onSuccess();
    };
    state.document->dialogs.confirmDialog = {
        "There are unsaved edits.",
        {{"Save", [=, &state] { saveEdits(state, onSuccess); }}, {"Discard them", discardEdits}}};
}

}  // namespace celview
