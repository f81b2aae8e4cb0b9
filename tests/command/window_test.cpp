#include <csignal>

#include "core/text.h"
#include "platform/platform.h"
#include "support/image_assertions.h"
#include "support/wait.h"

namespace celview::test {
namespace {

/// A rectangle of the screen, with a top-left origin.
struct ScreenRect {
    ivec2 origin;
    ivec2 size;
};

constexpr ScreenRect kViewportRect{{0, 0}, {880, 720}};
constexpr ScreenRect kDialogRect{{300, 120}, {570, 480}};

// The theme's colors, which identify the state of a widget on the screen.
constexpr uint32_t kHoveredSliderColor = 0x464257;
constexpr uint32_t kHoveredButtonColor = 0x575170;
constexpr uint32_t kSelectedTextColor = 0x3c5784;
/// A slider's handle, the active tab and a dialog's default button.
constexpr uint32_t kPrimaryColor = 0x7c70c4;

ScreenRect makeRectAround(ivec2 center) {
    return {center - 8, ivec2(16)};
}

/// Decodes `rect` of an X Window Dump with 32-bit BGRX pixels.
Image decodeXwdRect(const std::string& xwd, const ScreenRect& rect) {
    const auto readByte = [&](size_t offset) { return static_cast<uint8_t>(xwd.at(offset)); };
    const auto readHeaderField = [&](size_t index) {
        size_t value = 0;
        for (size_t i = 0; i < 4; ++i) value = value << 8 | readByte(4 * index + i);
        return value;
    };
    constexpr size_t kColormapEntryBytes = 12;
    const size_t headerBytes = readHeaderField(0);
    const size_t bytesPerRow = readHeaderField(12);
    const size_t colormapSize = readHeaderField(19);
    Image image(rect.size);
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        const size_t offset = headerBytes + colormapSize * kColormapEntryBytes +
                              (rect.origin.y + i / rect.size.x) * bytesPerRow + (rect.origin.x + i % rect.size.x) * 4;
        image.pixels[i] = u8vec4(readByte(offset + 2), readByte(offset + 1), readByte(offset), 255);
    }
    return image;
}

/// Runs the viewer in a window that fills a private 1280x720 Xvfb screen.
class WindowTest : public TempDirectoryTest {
protected:
    void openScene(const Json& scene) {
        createFile("scene.json", serializeJson(scene));
        xServer_.emplace(StringList{"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset", "-nocursor",
                                    "-fbdir", "."},
                         directory);
        waitUntil("Xvfb", [&] { return xServer_->readOutput().out.ends_with('\n'); });
        display_ = fmt::format("DISPLAY=:{}", trimWhitespace(xServer_->readOutput().out));
        launchViewer();
    }

    void launchViewer() {
        viewer.emplace(StringList{display_, CELVIEW_BINARY, "scene.json"}, directory);
        waitForTitle("^scene.json - celview");
        runXdotool("mousemove 400 300");
    }

    ProcessResult runXdotool(const std::string& arguments) const {
        return Process(concatenateLists({display_, "xdotool"}, splitString(arguments, ' ')), directory).wait();
    }

    void waitForTitle(const std::string& pattern) const {
        waitUntil(pattern, [&] {
            return Process({display_, "xdotool", "search", "--name", pattern}, directory).wait().status == 0;
        });
    }

    void waitForMessage(const std::string& text) const {
        waitUntil(text, [&] { return viewer->readOutput().err.find(text) != std::string::npos; });
    }

    /// Counts the pixels of `color` in the framebuffer that Xvfb maps to a file.
    size_t countScreenPixels(const ScreenRect& rect, uint32_t color) const {
        return countPixels(decodeXwdRect(readFile(directory / "Xvfb_screen0"), rect), matchColor(color));
    }

    /// The threshold excludes isolated matches in anti-aliased text.
    bool isColorVisible(const ScreenRect& rect, uint32_t color) const { return countScreenPixels(rect, color) >= 32; }

    void waitForColor(const std::string& description, const ScreenRect& rect, uint32_t color) const {
        waitUntil(description, [&] { return isColorVisible(rect, color); });
    }

    /// Dear ImGui samples the cursor once per frame, so a widget must be drawn as hovered before the button press.
    void hoverWidget(ivec2 position, uint32_t hoveredColor) const {
        runXdotool(fmt::format("mousemove {} {}", position.x, position.y));
        waitForColor("the hover highlight", makeRectAround(position), hoveredColor);
    }

    /// Presses the left button on the slider at `position`, and waits for the resulting edit.
    void pressSlider(ivec2 position) const {
        hoverWidget(position, kHoveredSliderColor);
        runXdotool("mousedown 1");
        waitForTitle("^\\*scene");
    }

    void waitForConfirmDialog() const { waitForColor("the confirmation dialog", kDialogRect, kPrimaryColor); }

    Image takeScreenshot() {
        const std::string name = fmt::format("shots/scene-{:04}.png", ++screenshotCount_);
        runXdotool("key F12");
        waitUntil(name, [&] { return fs::exists(directory / name); });
        return readImage(name);
    }

    static Json makeCubeScene() {
        return makeTestScene(
            R"({"edge": {"enabled": true}, "materials": {"default": {"shading": "unlit"}}, "objects": {"it": {"model": "builtin:cube"}}})");
    }

private:
    std::optional<Process> xServer_;
    std::string display_;
    int screenshotCount_ = 0;

protected:
    std::optional<Process> viewer;
};

TEST_F(WindowTest, SampleDistanceDragChangesEdgeWidth) {
    openScene(makeCubeScene());
    EXPECT_THAT(findRowRuns(takeScreenshot(), 540), ElementsAre(2, 2));
    pressSlider({1060, 161});
    runXdotool("mousemove 1279 161");
    waitForColor("the slider to reach its maximum", makeRectAround({1250, 161}), kPrimaryColor);
    runXdotool("mouseup 1");
    const Image wideEdgeImage = takeScreenshot();
    EXPECT_THAT(findRowRuns(wideEdgeImage, 540), ElementsAre(20, 20));

    runXdotool("key ctrl+z");
    waitForTitle("^scene");
    runXdotool("key ctrl+shift+z");
    waitForTitle("^\\*scene");
    runXdotool("key ctrl+s");
    waitForTitle("^scene");
    EXPECT_EQ(makeJson(readFile(directory / "scene.json.look.json")), makeJson(R"({"edge": {"sample_distance": 10}})"));
    EXPECT_EQ(countDifferentPixels(renderFile("scene.json", wideEdgeImage.size), wideEdgeImage), 0U)
        << "the live-edited image must equal a freshly loaded one";
    runXdotool("key ctrl+q");
    EXPECT_EQ(viewer->wait().status, 0);
}

TEST_F(WindowTest, SpaceStartsPlayback) {
    openScene(
        patchJson(makeCubeScene(), R"({"quality": null, "light": {"shadows": null}, "objects": {"it": {"spin": 7}}})"));
    const Image start = takeScreenshot();
    EXPECT_EQ(countDifferentPixels(renderFile("scene.json", start.size), start), 0U);
    runXdotool("key space");
    waitUntil("the cube to rotate", [&] { return countDifferentPixels(takeScreenshot(), start) > 1000; });
}

TEST_F(WindowTest, MouseMovesCamera) {
    openScene(makeCubeScene());
    const auto measureCubeWidth = [](const Image& image) {
        return findRowRuns(image, 540, matchColor(0xffffff)).at(1);
    };
    const int start = measureCubeWidth(takeScreenshot());
    runXdotool("mousemove 440 360 click 5 click 5 mousemove 400 300");
    EXPECT_LT(measureCubeWidth(takeScreenshot()), start * 0.85);
    runXdotool("keydown shift mousedown 1 mousemove 500 300 mouseup 1 keyup shift");
    const std::vector<int> pannedRuns = findRowRuns(takeScreenshot(), 540, matchColor(0xffffff));
    EXPECT_NEAR(pannedRuns.at(0) - pannedRuns.at(2), 300, 3);
    runXdotool("key f");
    EXPECT_GT(measureCubeWidth(takeScreenshot()), 950);
    runXdotool("mousedown 1 mousemove 600 300 mouseup 1 click 5 click 5 click 5");
    EXPECT_EQ(findRowRuns(takeScreenshot(), 540).size(), 3U) << "the rotated cube has a visible crease";
}

TEST_F(WindowTest, HeldKeyRaisesSnowLevel) {
    openScene(patchJson(makeCubeScene(), R"({"snow": {"color": "#0000ff", "direction": [0, 0, 1]}})"));
    runXdotool("keydown a");
    waitForTitle("^\\*scene");
    waitUntil("snow to cover the cube", [&] { return countScreenPixels(kViewportRect, 0x0000ff) > 100000; });
    runXdotool("keyup a");
    EXPECT_GT(countPixels(takeScreenshot(), matchColor(0x0000ff)), 200000U);
    runXdotool("key d key ctrl+q");
    waitForConfirmDialog();
    runXdotool("key Escape");
    EXPECT_EQ(countPixels(takeScreenshot(), matchColor(0x0000ff)), 0U);
}

TEST_F(WindowTest, ReloadsChangedScene) {
    openScene(makeCubeScene());
    createFile("scene.json", serializeJson(patchJson(makeCubeScene(), R"({"background": "#0000ff"})")));
    waitForMessage("reloaded");
    const Image blueImage = takeScreenshot();
    EXPECT_TRUE(isNearColor(blueImage.at(0, 0), vec3(0, 0, 1)));
    createFile("scene.json", "{");
    waitForMessage("scene.json: parse error");
    EXPECT_EQ(takeScreenshot(), blueImage);
}

TEST_F(WindowTest, HandlesJapaneseObjectName) {
    openScene(patchJson(makeCubeScene(), R"({"objects": {"大砲": {"model": "builtin:cube", "scale": 0.1}}})"));
    hoverWidget({1000, 43}, kHoveredButtonColor);
    const ScreenRect lookTabRect = makeRectAround({905, 43});
    ASSERT_TRUE(isColorVisible(lookTabRect, kPrimaryColor));
    runXdotool("click 1");
    waitUntil("the Scene tab to replace the Look tab", [&] { return !isColorVisible(lookTabRect, kPrimaryColor); });
    // The glyphs are loaded in the frame after the name is first drawn, which is at the latest the frame of this shot.
    takeScreenshot();
    EXPECT_THAT(findRowRuns(takeScreenshot(), 540), ElementsAre(2, 2));
    EXPECT_THAT(viewer->readOutput().err, Not(HasSubstr("OpenGL error")));
}

TEST_F(WindowTest, TypedFileNameReplacesSuggestion) {
    openScene(makeCubeScene());
    for (const std::string name : {"a", "b"}) {
        waitUntil("no file dialog to be visible", [&] { return !isColorVisible(kDialogRect, kSelectedTextColor); });
        runXdotool("key ctrl+shift+s");
        waitForColor("the suggested name to be selected", kDialogRect, kSelectedTextColor);
        runXdotool("key --delay 0 " + name + " Return");
        waitForMessage(fmt::format("saved {}.json", (fs::canonical(directory) / name).string()));
    }
    EXPECT_EQ(readFile(directory / "a.json"), readFile(directory / "b.json"));
}

TEST_F(WindowTest, RecoversEditsAfterSigkill) {
    openScene(makeCubeScene());
    pressSlider({1200, 161});
    runXdotool("mouseup 1");
    const Image editedImage = takeScreenshot();
    kill(viewer->pid(), SIGKILL);
    viewer->wait();
    launchViewer();
    waitForConfirmDialog();
    runXdotool("key Return");
    waitForTitle("^\\*scene");
    EXPECT_EQ(takeScreenshot(), editedImage);
    runXdotool("key ctrl+q");
    waitForConfirmDialog();
    runXdotool("key Return");
    EXPECT_EQ(viewer->wait().status, 0);
    EXPECT_TRUE(fs::exists(directory / "scene.json.look.json"));
    EXPECT_TRUE(fs::is_empty(getStateDirectory() / "unsaved"));
    EXPECT_EQ(makeJson(readFile(getConfigDirectory() / "viewer.json"))["window_size"], makeJson("[1280, 720]"));
}

}  // namespace
}  // namespace celview::test
