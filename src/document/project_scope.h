#pragma once

#include "io/files.h"

namespace celview {

/// Whether `directory` is the file system's root, the user's home directory or an ancestor of the home directory. Such
/// a directory contains unrelated projects.
bool isHomeOrAncestor(const fs::path& directory);

/// The directories that belong to the same project as a scene.
class ProjectScope {
public:
    /// The scope is the union of `sourceDirectory`, its repository, and the working directory if `sourceDirectory` is
    /// below it. The home directory and its ancestors are excluded.
    explicit ProjectScope(const fs::path& sourceDirectory);

    /// `path` must be absolute and normalized.
    bool contains(const fs::path& path) const;

private:
    /// The outermost directory of the scope, or empty.
    fs::path root_;
};

}  // namespace celview
