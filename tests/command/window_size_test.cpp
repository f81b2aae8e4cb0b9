#include "core/text.h"
#include "platform/platform.h"
#include "support/temp_directory.h"
#include "support/wait.h"

namespace celview::test {
namespace {

class WindowSizeTest : public TempDirectoryTest {
protected:
    /// Opens the viewer on a new X server, and returns the window's size as "WxH".
    std::string measureWindow(const std::string& screenSize, int dotsPerInch) const {
        createFile("scene.json", R"({"quality": {"antialias": "off"}})");
        const Process server({"Xvfb", "-displayfd", "1", "-screen", "0", screenSize + "x24", "-noreset"}, directory);
        waitUntil("Xvfb", [&] { return server.readOutput().out.ends_with('\n'); });
        const std::string display = fmt::format("DISPLAY=:{}", trimWhitespace(server.readOutput().out));
        const std::string resource = fmt::format("Xft.dpi: {}", dotsPerInch);
        const StringList setDpi{display, "xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER",
                                resource};
        EXPECT_EQ(Process(setDpi, directory).wait().status, 0);
        const Process viewer({display, CELVIEW_BINARY, "scene.json"}, directory);
        std::string geometry;
        waitUntil("the window", [&] {
            geometry = Process({display, "xdotool", "search", "--name", "^scene.json - celview", "getwindowgeometry"},
                               directory)
                           .wait()
                           .out;
            return !geometry.empty();
        });
        return splitString(trimWhitespace(geometry), ' ').back();
    }
};

TEST_F(WindowSizeTest, FirstWindowFitsScaledScreen) {
    EXPECT_EQ(measureWindow("1920x1080", 144), "1920x1080");
}

TEST_F(WindowSizeTest, FirstWindowScalesWhereScreenAllows) {
    EXPECT_EQ(measureWindow("2560x1440", 120), "2300x1012");
}

TEST_F(WindowSizeTest, StoredSizeShrinksToSmallerScreen) {
    createFile((getConfigDirectory() / "viewer.json").string(), R"({"window_size": [2760, 500]})");
    EXPECT_EQ(measureWindow("1024x600", 144), "1024x500");
}

}  // namespace
}  // namespace celview::test
