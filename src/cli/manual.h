#pragma once

#include <CLI/CLI.hpp>

namespace celview {

// The man page and the completion script are generated from the option definitions in `app`.

/// Returns roff source.
std::string generateManPage(const CLI::App& app);

std::string generateBashCompletion(const CLI::App& app);

}  // namespace celview
