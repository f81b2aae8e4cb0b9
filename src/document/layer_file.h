#pragma once

#include "document/document_layer.h"

namespace celview {

/// A sidecar or look file, for updates that preserve its comments, key order and value formatting.
class LayerFile {
public:
    /// `path` need not exist. Throws if the file exists and is not a valid layer.
    explicit LayerFile(fs::path path);

    /// The normalized patch, as in `DocumentLayer::patch`.
    const Json& patch() const { return patch_; }

    /// Writes `updatedPatch` unless it equals the stored patch, and returns the file's text.
    std::string writePatch(const Json& updatedPatch) const;

private:
    fs::path path_;
    bool fileExists_;
    std::string text_;
    /// The unnormalized JSON, with relative paths and enum values in any letter case.
    Json parsedJson_;
    Json patch_;
};

}  // namespace celview
