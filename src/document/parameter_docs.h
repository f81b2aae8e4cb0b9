#pragma once

#include <string>

namespace celview {

/// Generates docs/parameters.md from the parameter tables.
std::string generateParameterDocs();

}  // namespace celview
