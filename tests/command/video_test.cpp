#include <csignal>
#include <numeric>

#include "core/text.h"
#include "support/temp_directory.h"
#include "support/wait.h"

namespace celview::test {
namespace {

class VideoTest : public TempDirectoryTest {
protected:
    VideoTest() {
        createFile("scene.json", R"({"quality": {"antialias": "off"}, "objects": {"it": {"model": "builtin:cube"}}})");
    }

    static StringList makeVideoCommand(const std::string& output, const std::string& frameCount = "3",
                                       const std::string& size = "64x36") {
        return {CELVIEW_BINARY, "turntable", "scene.json", "-o", output, "--frames", frameCount, "--size", size};
    }

    /// Returns the PATH assignment that selects the wrapper. In `script`, `ffmpeg` resolves to the system binary.
    StringList installFfmpegWrapper(const std::string& script) const {
        const fs::path wrapper = createFile("../bin/ffmpeg", "#!/bin/bash\nPATH=${PATH#*:}\n" + script + "\n");
        fs::permissions(wrapper, fs::perms::owner_all);
        return {fmt::format("PATH={}:{}", wrapper.parent_path().string(), std::getenv("PATH"))};
    }

    /// Returns the frame delays in centiseconds.
    std::vector<int> readGifDelays(const std::string& name) const {
        const StringList command{"ffprobe",         "-v",  "error",   "-min_delay", "0", "-show_entries",
                                 "packet=duration", "-of", "csv=p=0", name};
        std::vector<int> delays;
        for (const std::string& line : splitString(trimWhitespace(Process(command, directory).wait().out), '\n'))
            delays.push_back(std::stoi(line));
        return delays;
    }
};

TEST_F(VideoTest, ContainsEveryFrame) {
    for (const std::string name : {"a b;%d.gif", "-c.MP4"}) {
        ASSERT_EQ(runCelview({"turntable", "scene.json", "--output=" + name, "--frames", "5", "--size", "63x35"}).err,
                  "");
        const StringList countFramesCommand{
            "ffprobe", "-v",      "error",       "-count_frames", "-show_entries", "stream=nb_read_frames",
            "-of",     "csv=p=0", "file:" + name};
        EXPECT_EQ(Process(countFramesCommand, directory).wait().out, "5\n") << name;
    }
    EXPECT_EQ(countFiles(directory), 3U);
}

TEST_F(VideoTest, MissingFfmpegFailsWithoutOutput) {
    const ProcessResult result =
        Process({"PATH=/nowhere", CELVIEW_BINARY, "turntable", "scene.json", "-o", "x.gif"}, directory).wait();
    EXPECT_THAT(result.err, HasSubstr("needs ffmpeg"));
    EXPECT_EQ(countFiles(directory), 1U);
}

TEST_F(VideoTest, SigtermLeavesDirectoryUnchanged) {
    createFile("old.mp4", "original");
    Process process(
        {CELVIEW_BINARY, "turntable", "scene.json", "-o", "old.mp4", "--frames", "100000", "--size", "64x36"},
        directory);
    waitUntil("ffmpeg to start", [&] {
        return Process({"pgrep", "-P", std::to_string(process.pid()), "ffmpeg"}, directory).wait().status == 0;
    });
    kill(process.pid(), SIGTERM);
    EXPECT_EQ(process.wait().status, 128 + SIGTERM);
    EXPECT_EQ(countFiles(directory), 2U);
    EXPECT_EQ(readFile(directory / "old.mp4"), "original");
}

TEST_F(VideoTest, GifKeepsDurationAtAnyFrameRate) {
    struct Case {
        const char* framesPerSecond;
        const char* frameCount;
        size_t expectedFrameCount;
        int expectedCentiseconds;
    };
    for (const Case& testCase : {Case{"24", "24", 24, 100},
                                 {"50", "5", 5, 10},
                                 {"60", "24", 20, 40},
                                 {"120", "25", 10, 21},
                                 {"10000", "3", 1, 2},
                                 {"3", "1", 1, 33},
                                 {"0.001", "1", 2, 100000}}) {
        SCOPED_TRACE(testCase.framesPerSecond);
        ASSERT_EQ(Process(concatenateLists(makeVideoCommand("a.gif", testCase.frameCount),
                                           {"--fps", testCase.framesPerSecond}),
                          directory)
                      .wait()
                      .status,
                  0);
        const std::vector<int> delays = readGifDelays("a.gif");
        EXPECT_EQ(delays.size(), testCase.expectedFrameCount);
        EXPECT_GE(std::ranges::min(delays), 2);
        EXPECT_EQ(std::reduce(delays.begin(), delays.end()), testCase.expectedCentiseconds);
    }
}

TEST_F(VideoTest, OddSizedMp4HasNoBlackEdge) {
    createFile("scene.json", R"({"background": "#ffffff"})");
    ASSERT_EQ(Process(makeVideoCommand("a.mp4", "1", "63x35"), directory).wait().status, 0);
    ASSERT_EQ(Process({"ffmpeg", "-nostdin", "-i", "a.mp4", "frame.png"}, directory).wait().status, 0);
    const Image frame = readImage("frame.png");
    ASSERT_EQ(frame.size, ivec2(64, 36));
    EXPECT_GT(frame.at(63, 10).g, 245);
    EXPECT_GT(frame.at(10, 35).g, 245);
}

TEST_F(VideoTest, FfmpegOutputOnSuccessIsWarning) {
    const ProcessResult result = Process(concatenateLists(installFfmpegWrapper("echo notice >&2; exec ffmpeg \"$@\""),
                                                          makeVideoCommand("a.gif")),
                                         directory)
                                     .wait();
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("warning: ffmpeg: notice"));
    EXPECT_EQ(readGifDelays("a.gif").size(), 3U);
}

TEST_F(VideoTest, FfmpegFailureKeepsExistingFile) {
    createFile("a.mp4", "old");
    for (const auto& [script, expected] : StringMap{{"kill -KILL $$", "killed by SIGKILL"},
                                                    {"ffmpeg \"$@\"; exit 3", "exited with status 3"},
                                                    {"cat >/dev/null", "before the video was complete"},
                                                    {"ulimit -c 0 -f 1; exec ffmpeg \"$@\"", "killed by SIGXFSZ"}}) {
        const ProcessResult result =
            Process(concatenateLists(installFfmpegWrapper(script), makeVideoCommand("a.mp4")), directory).wait();
        EXPECT_EQ(result.status, 1) << script;
        EXPECT_THAT(result.err, HasSubstr(expected));
        EXPECT_EQ(readFile(directory / "a.mp4"), "old");
    }
}

TEST_F(VideoTest, FailsWhenVideoOutputDeviceIsFull) {
    fs::create_symlink("/dev/full", directory / "a.mp4");
    const ProcessResult result = Process(makeVideoCommand("a.mp4"), directory).wait();
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("No space left"));
}

TEST_F(VideoTest, SigkillDuringVideoLeavesNoFile) {
    // Reads more than the socket buffer holds, so that ffmpeg has opened its output when the marker file appears.
    Process process(
        concatenateLists(installFfmpegWrapper("{ head -c 4000000; touch ../started; cat; } | ffmpeg \"$@\""),
                         makeVideoCommand("a.mp4", "100000", "256x256")),
        directory);
    waitUntil("ffmpeg", [&] { return fs::exists(directory / "../started"); });
    kill(process.pid(), SIGKILL);
    EXPECT_EQ(process.wait().status, 128 + SIGKILL);
    EXPECT_EQ(countFiles(directory), 1U);
}

TEST_F(VideoTest, SigtermTerminatesStalledFfmpeg) {
    Process process(concatenateLists(installFfmpegWrapper(
                                         "head -c 1 >/dev/null; echo $$ >../id; mv ../id ../started; exec sleep 1000"),
                                     makeVideoCommand("a.mp4", "3", "512x512")),
                    directory);
    waitUntil("ffmpeg", [&] { return fs::exists(directory / "../started"); });
    kill(process.pid(), SIGTERM);
    EXPECT_EQ(process.wait().status, 128 + SIGTERM);
    const fs::path executableLink = fmt::format("/proc/{}/exe", trimWhitespace(readFile(directory / "../started")));
    waitUntil("ffmpeg to exit", [&] {
        std::error_code errorCode;
        return !fs::exists(executableLink, errorCode);
    });
}

}  // namespace
}  // namespace celview::test
