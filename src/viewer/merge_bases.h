#pragma once

#include "document/document.h"

namespace celview {

/// A key that the user has changed, and that has also changed in the file.
struct MergeConflict {
    KeyPath key;
    Json editedValue;
    Json fileValue;
};

struct SaveRequest {
    /// The sidecar, a look that was opened, or any other look file.
    fs::path file;
    /// Whether to also save the values of the layers above the layer of `file`: `--look`, `--set` and an opened shot.
    bool includesOptions = false;
    /// Whether to also copy the sidecar's settings, materials and `parts`, so that the look does not depend on the
    /// sidecar.
    bool includesSidecarLook = false;
    /// Conflicts that the user has resolved. A resolution is valid only while the file still contains the conflict's
    /// `fileValue`.
    std::vector<MergeConflict> resolvedToFile{};
    std::vector<MergeConflict> resolvedToEdit{};
};

/// The three-way merge base of each save target: the target's patch as last displayed to the user.
class MergeBases {
public:
    explicit MergeBases(const Document& document) { reload(document, {}); }

    /// A file that is not a layer of the document and has not been saved to has an empty base.
    Json& operator[](const fs::path& file) { return bases_.try_emplace(file, Json::object()).first->second; }

    /// Updates the bases from the reloaded `document`. The keys of `unsavedChanges` keep their previous base, because
    /// the user's edits override the values written to the file after that base.
    void reload(const Document& document, const std::vector<JsonDifference>& unsavedChanges);

private:
    std::map<fs::path, Json> bases_;
};

}  // namespace celview
