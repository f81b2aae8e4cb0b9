#pragma once

#include "document/document.h"

namespace celview {

/// The parsed command-line options, set by `CommandLine`.
struct Options {
    DocumentSource source;
    std::string output;
    std::string shaderDirectory;
    bool printsJson = false;

    /// Unset image options come from the opened PNG's metadata, or else from the defaults.
    std::string cameraName;
    std::optional<ivec2> size;
    std::optional<double> time;
    std::optional<Channel> channel;
    bool transparent = false;

    int frameCount = 24;
    double framesPerSecond = 24;
    /// The half-open range of frame indices to write.
    std::optional<ivec2> frameRange;

    /// The axis options of `sheet` as (option, value) pairs, in command-line order.
    std::vector<std::pair<std::string, std::string>> sheetAxes;

    bool writesTiledFiles = false;

    StringList pngPaths;
    double threshold = 0;
    int tolerance = 0;
};

// Each command handler returns the exit status.
int runViewer(const Options& options);
int runRender(const Options& options);
int runCheck(const Options& options);
int runBench(const Options& options);
int runTurntable(const Options& options);
int runSheet(const Options& options);
int runDiff(const Options& options);
int runReview(const Options& options);
int runInit(const Options& options);

}  // namespace celview
