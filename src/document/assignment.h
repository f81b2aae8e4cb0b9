#pragma once

#include <optional>

#include "document/document_layer.h"

namespace celview {

/// Creates the document layer for `--set KEY=VALUE`.
DocumentLayer makeAssignmentLayer(const std::string& assignment, const DependencyRecorder& recorder);

/// Parses a command-line JSON value, in which `.2`, `+1`, `1.` and `True` are also valid. Returns `nullopt` if `text`
/// is invalid.
std::optional<Json> parseArgumentValue(std::string_view text);

}  // namespace celview
