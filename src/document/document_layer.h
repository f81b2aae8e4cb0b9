#pragma once

#include "core/error.h"
#include "core/json.h"
#include "io/file_dependencies.h"
#include "io/files.h"

namespace celview {

/// One validated merge patch of a document, with absolute paths.
struct DocumentLayer {
    enum class Role { Base, Sidecar, Shot, Look, Assignment };
    Role role;
    /// The file name or command-line option, for messages.
    std::string source;
    Json patch;
    Warnings warnings{};

    /// Whether the layer comes from the command line or from an opened shot.
    bool isOption() const { return role != Role::Base && role != Role::Sidecar; }
};

/// Validates `patch`, lowercases its enum values, and resolves its relative paths against `directory`. Records each
/// path in `recorder`.
DocumentLayer makeLayer(DocumentLayer::Role role, std::string source, Json patch, const fs::path& directory,
                        const DependencyRecorder& recorder);

DocumentLayer readLayerFile(DocumentLayer::Role role, const fs::path& file, const DependencyRecorder& recorder);

/// Reads a scene file, or generates a scene that references `file` if it is a Tiled map.
DocumentLayer readBaseLayer(const fs::path& file, const DependencyRecorder& recorder);

/// Whether `file` has a JSON extension (a scene, look or Tiled map) or a Tiled extension. For other inputs, the base
/// layer is generated.
bool isSceneFile(const fs::path& file);

/// The base directory of the relative paths in `file`.
fs::path getParentDirectory(const fs::path& file);

/// Returns `document` with its paths relative to `directory`.
Json makePathsRelative(const fs::path& directory, Json document);

/// Removes the empty objects of `patch`, except empty materials, which pieces can still reference.
Json removeEmptySections(Json patch);

/// Appended to the base file's name to form the sidecar's name.
inline constexpr const char* kSidecarSuffix = ".look.json";

}  // namespace celview
