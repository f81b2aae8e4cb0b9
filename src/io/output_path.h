#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace celview {

/// Throws if `output` is the same file as one of `inputs`, by any path, symbolic link or hard link.
void checkOutputIsNotInput(const std::filesystem::path& output, const std::vector<std::string>& inputs);

}  // namespace celview
