#pragma once

#include "document/document_layer.h"

namespace celview {

/// Loads `look`: a JSON file, a PNG with shot metadata, or the name of a built-in look. `sceneFile` is the file that
/// the look applies to.
DocumentLayer loadLookLayer(const std::string& look, const fs::path& sceneFile, const DependencyRecorder& recorder);

std::vector<std::string> listBuiltinLookNames();

}  // namespace celview
