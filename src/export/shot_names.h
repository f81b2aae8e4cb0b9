#pragma once

#include <vector>

#include "io/files.h"

namespace celview {

/// Returns a distinct UTF-8 name for each of `paths`. Each name is the base name, prefixed only where base names are
/// equal, and then only with the innermost directories that differ: `a/old/x/shot.png` and `a/new/x/shot.png` become
/// `old/shot.png` and `new/shot.png`. The names do not depend on the working directory.
std::vector<std::string> makeShotNames(const std::vector<fs::path>& paths);

/// Returns a 16-bit hash of the directory of `path`, in hexadecimal: enough to distinguish the directories of one page,
/// and too short to identify a directory.
std::string hashShotDirectory(const fs::path& path);

}  // namespace celview
