#pragma once

#include <map>
#include <string_view>

namespace celview {

/// Maps the name of each file that the build embeds in the binary to its contents.
using EmbeddedFiles = std::map<std::string_view, std::string_view>;

EmbeddedFiles getEmbeddedShaders();
EmbeddedFiles getEmbeddedAssets();
EmbeddedFiles getEmbeddedFonts();

}  // namespace celview
