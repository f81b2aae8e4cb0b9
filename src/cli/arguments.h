#pragma once

#include <CLI/CLI.hpp>

#include "cli/commands.h"

namespace celview {

// Options shared by several commands. Each function binds to `options`, which must outlive parsing.

/// Adds FILE, --look, --set, --no-sidecar and --source. Returns the FILE option.
CLI::Option* addSourceOptions(CLI::App& command, Options& options);
void addCameraOptions(CLI::App& command, Options& options);
void addTimeOption(CLI::App& command, Options& options);
void addSizeOption(CLI::App& command, Options& options, const std::string& help);
/// Adds the options for every field of `ShotDesc` except `size`.
void addImageOptions(CLI::App& command, Options& options);
void addFrameCountOption(CLI::App& command, Options& options);
void addJsonFlag(CLI::App& command, Options& options);
CLI::Option* addOutputOption(CLI::App& command, Options& options, const std::string& help);

/// Calls `onValue` for each occurrence of the option, in command-line order.
CLI::Option* addRepeatableOption(CLI::App& command, const std::string& name, const std::string& help,
                                 const std::function<void(const std::string&)>& onValue);

/// A CLI11 validator: returns an error message unless `text` has the form KEY=VALUE.
std::string validateAssignment(const std::string& text);

/// Parses two non-negative integers delimited by `separator`. `option` and `example` appear in the error message.
ivec2 parseIntegerPair(const std::string& option, const std::string& text, char separator, const char* example);

inline constexpr const char* kDemoScenePath = "builtin:demo/demo.json";

}  // namespace celview
