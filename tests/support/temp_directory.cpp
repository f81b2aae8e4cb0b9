#include "support/temp_directory.h"

#include <random>

#include "assets/image_file.h"
#include "io/png.h"

namespace celview::test {

Json makeJson(std::string_view text) {
    return parseJson(text, "test");
}

Json patchJson(Json base, std::string_view patch) {
    base.merge_patch(makeJson(patch));
    return base;
}

std::string captureError(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(no error)";
}

size_t countFiles(const fs::path& directory) {
    return std::distance(fs::directory_iterator(directory), {});
}

TempDirectoryTest::TempDirectoryTest()
    : directory(fs::canonical(fs::temp_directory_path()) / fmt::format("celview-test-{:08x}", std::random_device{}()) /
                "work") {
    fs::create_directories(directory);
    // Isolates the test from the user's configuration and state directories.
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_STATE_HOME"})
        setenv(variable, (directory.parent_path() / variable).c_str(), 1);
    // Any KHR_debug message then fails the render, in this process and in its children.
    setenv("CELVIEW_GL_DEBUG", "1", 1);
}

TempDirectoryTest::~TempDirectoryTest() {
    std::error_code errorCode;
    if (!HasFailure()) fs::remove_all(directory.parent_path(), errorCode);
}

fs::path TempDirectoryTest::createFile(const std::string& name, std::string_view contents) const {
    fs::path path = directory / name;
    fs::create_directories(path.parent_path());
    writeFile(path, contents);
    return path;
}

fs::path TempDirectoryTest::writeImage(const std::string& name, ivec2 size, const std::vector<u8vec4>& pixels) const {
    Image image(size);
    image.pixels = pixels;
    return createFile(name, encodePng(image));
}

Image TempDirectoryTest::readImage(const std::string& name) const {
    return decodeImage(readFile(directory / name), name);
}

ProcessResult TempDirectoryTest::runCelview(StringList arguments) const {
    arguments.insert(arguments.begin(), CELVIEW_BINARY);
    return Process(arguments, directory).wait();
}

Image TempDirectoryTest::renderFile(const std::string& file, ivec2 size, StringList options) const {
    options.insert(options.begin(), {"render", file, "-o", "out.png", "--size", fmt::format("{}x{}", size.x, size.y)});
    const ProcessResult result = runCelview(options);
    if (result.status != 0) throw Error("rendering {} exited with status {}: {}", file, result.status, result.err);
    return readImage("out.png");
}

Image TempDirectoryTest::renderDocument(const Json& scene, ivec2 size, StringList options) const {
    createFile("scene.json", serializeJson(scene));
    return renderFile("scene.json", size, std::move(options));
}

}  // namespace celview::test
