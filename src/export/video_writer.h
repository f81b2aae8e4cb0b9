#pragma once

#include <memory>

#include "core/error.h"
#include "core/image.h"
#include "io/files.h"
#include "platform/platform.h"

namespace celview {

/// Whether the extension of `file` is .gif or .mp4.
bool isVideoFile(const fs::path& file);

/// The frame count and the constant frame rate of a video.
struct VideoTiming {
    int frameCount;
    double framesPerSecond;
};

/// Returns a timing that has the duration of `requestedTiming` and that the format of `file` supports. The result
/// differs from `requestedTiming` only for GIF, whose delays are integer centiseconds from 2 (browsers replace shorter
/// delays with 10) to 65535.
VideoTiming fitTimingToFormat(const fs::path& file, const VideoTiming& requestedTiming);

/// Encodes frames through a pipe to ffmpeg. No directory entry is created before `finish`.
class VideoWriter {
public:
    /// `timing` is a result of `fitTimingToFormat`.
    VideoWriter(fs::path file, ivec2 size, const VideoTiming& timing);

    void addFrame(const Image& frame);
    /// Waits for ffmpeg and writes the output file. Returns ffmpeg's log, if any, as a warning.
    Warnings finish();

private:
    Error makeFfmpegError(const ChildProcess::Result& result) const;

    fs::path file_;
    /// `encodedFile_` is not on the output's file system, because ffmpeg can exit with status 0 after a write to a full
    /// disk has failed.
    AnonymousFile encodedFile_;
    std::unique_ptr<ChildProcess> ffmpeg_;
};

}  // namespace celview
