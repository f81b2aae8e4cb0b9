#include "cli/arguments.h"

#include <charconv>

#include "core/text.h"

namespace celview {

ivec2 parseIntegerPair(const std::string& option, const std::string& text, char separator, const char* example) {
    const StringList fields = splitString(toLowercase(text), separator);
    ivec2 pair(-1);
    for (int i = 0; i < 2 && fields.size() == 2; ++i) {
        const char* end = fields[i].data() + fields[i].size();
        const auto [parsedEnd, errorCode] = std::from_chars(fields[i].data(), end, pair[i]);
        if (errorCode == std::errc::result_out_of_range) pair[i] = INT32_MAX;
        if (parsedEnd != end) pair[i] = -1;
    }
    if (pair.x < 0 || pair.y < 0)
        throw CLI::ValidationError(option, fmt::format("expected the form {}, found \"{}\"", example, text));
    return pair;
}

std::string validateAssignment(const std::string& text) {
    return text.find('=', 1) == std::string::npos ? fmt::format("expected KEY=VALUE, found \"{}\"", text) : "";
}

CLI::Option* addRepeatableOption(CLI::App& command, const std::string& name, const std::string& help,
                                 const std::function<void(const std::string&)>& onValue) {
    return command.add_option_function<std::string>(name, onValue, help)->trigger_on_parse();
}

CLI::Option* addSourceOptions(CLI::App& command, Options& options) {
    DocumentSource& source = options.source;
    addRepeatableOption(
        command, "--look",
        "Override the scene with a partial document, a shot's look, or a built-in look such as anime; may be repeated",
        [&](const std::string& look) { source.looks.push_back(look); })
        ->type_name("FILE");
    addRepeatableOption(command, "--set", "Set one key, as in edge.color=#203040; may be repeated",
                        [&](const std::string& text) { source.assignments.push_back(text); })
        ->type_name("KEY=VALUE")
        ->check(validateAssignment);
    command.add_flag_callback(
        "--no-sidecar", [&] { source.useSidecar = false; }, "Skip FILE.look.json");
    CLI::Option* fileOption = command.add_option_function<std::string>(
        "FILE", [&](const std::string& name) { source.file = name; },
        fmt::format("A scene, a Tiled map, a model, a directory of models, or a PNG written by celview; the demo is {}",
                    kDemoScenePath));
    // Callbacks run in the order in which options were added, so `source.file` is already set.
    const auto setPngSource = [&](const std::string& scene) {
        if (getLowercaseExtension(source.file) != ".png")
            throw CLI::ValidationError("--source",
                                       fmt::format("expected FILE to be a PNG, found \"{}\"", source.file.string()));
        source.png = std::exchange(source.file, scene);
    };
    command
        .add_option_function<std::string>("--source", setPngSource,
                                          "Current path of the scene that the PNG was rendered from")
        ->type_name("FILE");
    return fileOption;
}

void addCameraOptions(CLI::App& command, Options& options) {
    command.add_option("--camera", options.cameraName, "Name of a camera in the scene")->type_name("NAME");
    command
        .add_option("--shaders", options.shaderDirectory, "Directory of GLSL files that override the built-in shaders")
        ->type_name("DIR")
        ->check(CLI::ExistingDirectory.description(""));
}

void addTimeOption(CLI::App& command, Options& options) {
    const auto setTime = [&](double seconds) {
        if (!(std::abs(seconds) <= 1e9))
            throw CLI::ValidationError("--time", fmt::format("expected seconds from -1e9 to 1e9, found {}", seconds));
        options.time = seconds;
    };
    command.add_option_function<double>("--time", setTime, "Scene time; 0 by default")->type_name("SECONDS");
}

void addSizeOption(CLI::App& command, Options& options, const std::string& help) {
    const auto parseSize = [&](const std::string& text) {
        const ivec2 size = parseIntegerPair("--size", text, 'x', "1920x1080");
        if (size.x == 0 || size.y == 0)
            throw CLI::ValidationError("--size",
                                       fmt::format("expected a width and height of at least 1, found \"{}\"", text));
        options.size = size;
    };
    command.add_option_function<std::string>("--size", parseSize, help)->type_name("WxH");
}

void addImageOptions(CLI::App& command, Options& options) {
    addCameraOptions(command, options);
    addTimeOption(command, options);
    command.add_flag("--transparent", options.transparent, "Render with a transparent background");
    const auto parseChannel = [&](const std::string& name) {
        options.channel = static_cast<Channel>(std::ranges::find(kChannelNames, name) - kChannelNames.begin());
    };
    command.add_option_function<std::string>("--view", parseChannel, "Render output to show")
        ->transform(CLI::IsMember(kChannelNames, CLI::ignore_case));
}

void addFrameCountOption(CLI::App& command, Options& options) {
    command.add_option("--frames", options.frameCount, "Frame count of the orbit")
        ->capture_default_str()
        ->check(CLI::Range(1, 1'000'000));
}

void addJsonFlag(CLI::App& command, Options& options) {
    command.add_flag("--json", options.printsJson, "Print the result as JSON");
}

CLI::Option* addOutputOption(CLI::App& command, Options& options, const std::string& help) {
    return command.add_option("-o,--output", options.output, help)->type_name("FILE");
}

}  // namespace celview
