#include <sstream>

#include "cli/arguments.h"
#include "cli/manual.h"
#include "cli/terminal.h"
#include "core/size_limits.h"
#include "document/json_schema.h"
#include "document/parameter_docs.h"
#include "platform/platform.h"

namespace celview {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitUsageError = 2;
constexpr const char* kSizeHelp = "Image size in pixels; 1920x1080 by default";

/// Defines and dispatches the commands. All commands share `options_`, because only one command runs.
class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "celview " CELVIEW_VERSION "\nbuilt with " CELVIEW_LIBRARIES);
        app_.require_subcommand(0, 1);
        options_.source.file = kDemoScenePath;
        addSourceOptions(app_, options_)
            ->description("The file or directory to open in the viewer; the demo by default");
        addCameraOptions(app_, options_);
        addTimeOption(app_, options_);

        CLI::App& render = addSceneCommand("render", "Render one image; requires no display", runRender);
        addOutputOption(render, options_, "The PNG to write")->required();
        addSizeOption(render, options_, kSizeHelp);
        addImageOptions(render, options_);

        addJsonFlag(addSceneCommand("check", "Load and validate a scene, and print its statistics; requires no OpenGL",
                                    runCheck),
                    options_);

        CLI::App& bench =
            addSceneCommand("bench", "Measure frame times over an orbit around the camera's target", runBench);
        addJsonFlag(bench, options_);
        addFrameCountOption(bench, options_);
        addSizeOption(bench, options_, kSizeHelp);
        addCameraOptions(bench, options_);

        addTurntableCommand();
        addSheetCommand();
        addDiffCommand();

        CLI::App& review = addCommand("review", "Write an HTML page for comparing and annotating shots", runReview);
        review.add_option("PNG", options_.pngPaths, "The shots to include")->required();
        addOutputOption(review, options_, "The HTML file to write")->required();

        CLI::App& init = addCommand("init", "Measure a kit of models, and write a scene template", runInit);
        init.add_option_function<std::string>(
                "KIT_DIRECTORY", [&](const std::string& directory) { options_.source.file = directory; },
                "The directory of models")
            ->required();
        addOutputOption(init, options_, "The scene to write")->required();
        init.add_flag("--tiled", options_.writesTiledFiles, "Also write a tileset and a map to edit in Tiled");

        addPrintCommand("parameters", "Print the reference of every key, as Markdown", generateParameterDocs);
        addPrintCommand("schema", "Print the JSON Schema of scenes and looks, for an editor",
                        [] { return serializeJson(generateJsonSchema(), 2) + "\n"; });
        addPrintCommand("manual", "Print the man page", [this] { return generateManPage(app_); });
        addPrintCommand("completion", "Print the completion script for bash",
                        [this] { return generateBashCompletion(app_); });
    }

    int run(int argc, char** argv) {
        try {
            const int status = parseAndRun(argc, argv);
            flushResults();
            return status;
        } catch (const std::bad_alloc&) {
            printMessage("out of memory");
        } catch (const std::exception& error) {
            printMessage(error.what());
        }
        // For `diff`, exit status 1 means that the images differ.
        return app_.got_subcommand("diff") ? kExitUsageError : kExitFailure;
    }

private:
    using CommandHandler = std::function<int(const Options&)>;

    int parseAndRun(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            // --help or --version.
            std::ostringstream text;
            app_.exit(request, text);
            printDocument(text.str());
            return 0;
        } catch (const CLI::ParseError& error) {
            printMessage(error.what());
            printMessage("run with --help for usage");
            return kExitUsageError;
        }
        if (getMaxComponent(options_.size.value_or(ivec2(0))) > kMaxImageDimension)
            throw Error("--size {}x{} exceeds the limit of {} pixels per dimension", options_.size->x, options_.size->y,
                        kMaxImageDimension);
        return handler_(options_);
    }

    CLI::App& addCommand(const std::string& name, const std::string& description, const CommandHandler& handler) {
        return *app_.add_subcommand(name, description)->callback([this, handler] { handler_ = handler; });
    }

    CLI::App& addSceneCommand(const std::string& name, const std::string& description, const CommandHandler& handler) {
        CLI::App& command = addCommand(name, description, handler);
        addSourceOptions(command, options_)->required();
        return command;
    }

    void addPrintCommand(const std::string& name, const std::string& description,
                         const std::function<std::string()>& generateText) {
        addCommand(name, description, [generateText](const Options& /*options*/) {
            printDocument(generateText());
            return 0;
        });
    }

    void addTurntableCommand() {
        CLI::App& command = addSceneCommand(
            "turntable", "Render an orbit around the camera's target, as PNGs or a video", runTurntable);
        addOutputOption(command, options_,
                        "A directory for 0000.png, 0001.png, ..., or a .gif or .mp4 file to encode with ffmpeg")
            ->required();
        addFrameCountOption(command, options_);
        command.add_option("--fps", options_.framesPerSecond, "Frames per second of animation")
            ->capture_default_str()
            ->check(CLI::Range(0.001, 1e4))
            ->each([](const std::string& text) {
                // NaN passes CLI::Range, and would become the frame time.
                if (std::isnan(std::strtod(text.c_str(), nullptr)))
                    throw CLI::ValidationError(fmt::format("expected a number from 0.001 to 10000, found {}", text));
            });
        addSizeOption(command, options_, kSizeHelp);
        addImageOptions(command, options_);
        const auto parseRange = [&](const std::string& text) {
            const ivec2 range = parseIntegerPair("--range", text, ':', "0:12");
            if (range.x >= range.y || range.y > options_.frameCount)
                throw CLI::ValidationError(
                    "--range",
                    fmt::format("expected A:B with A < B <= {} (--frames), found \"{}\"", options_.frameCount, text));
            options_.frameRange = range;
        };
        command
            .add_option_function<std::string>("--range", parseRange,
                                              "Render only frames A (inclusive) to B (exclusive)")
            ->type_name("A:B");
    }

    void addSheetCommand() {
        CLI::App& command =
            addSceneCommand("sheet", "Render a labeled contact sheet with one or two axes of variation", runSheet);
        addOutputOption(command, options_, "The PNG to write")->required();
        const auto addAxisOption = [&](const std::string& name, const std::string& help) {
            return addRepeatableOption(command, name, help, [this, name](const std::string& values) {
                options_.sheetAxes.emplace_back(name, values);
            });
        };
        addAxisOption("--vary", "The values of one key; may be given twice")
            ->type_name("KEY=V1,V2")
            ->check(validateAssignment);
        addAxisOption("--cameras", "Camera names, or all")->type_name("A,B");
        addAxisOption("--looks", "Looks, or all for the built-in ones")->type_name("A,B");
        addAxisOption("--times", "Scene times in seconds")->type_name("T1,T2");
        addSizeOption(command, options_, "Cell size in pixels; by default from 960x540 down to 480x270");
        addImageOptions(command, options_);
        command.callback([this] {
            if (options_.sheetAxes.empty() || options_.sheetAxes.size() > 2)
                throw CLI::ValidationError(
                    "sheet", fmt::format("expected one or two of --vary, --cameras, --looks and --times, found {}",
                                         options_.sheetAxes.size()));
            handler_ = runSheet;
        });
    }

    void addDiffCommand() {
        CLI::App& command =
            addCommand("diff", "Compare two shots; exits with 1 if they differ, and 2 on an error", runDiff);
        command.add_option("PNG", options_.pngPaths, "The two shots")->required()->expected(2);
        addOutputOption(command, options_, "The heat map PNG to write");
        command.add_option("--threshold", options_.threshold, "Maximum fraction of changed pixels, as 0.005 or 0.5%")
            ->type_name("FRACTION")
            ->check(CLI::Range(0.0, 1.0).description(""))
            ->transform([](const std::string& text) {
                return text.ends_with('%') ? text.substr(0, text.size() - 1) + "e-2" : text;
            });
        command.add_option("--tolerance", options_.tolerance, "Maximum 8-bit channel difference of an unchanged pixel")
            ->capture_default_str()
            ->check(CLI::Range(0, 255));
        addJsonFlag(command, options_);
    }

    CLI::App app_{"A real-time toon renderer for tile-based scenes.", "celview"};
    Options options_;
    CommandHandler handler_ = runViewer;
};

}  // namespace

}  // namespace celview

int main(int argc,
         char** argv) {  // NOLINT(bugprone-exception-escape): only an invalid option definition can throw.
    celview::initializeProcess();
    return celview::CommandLine().run(argc, argv);
}
