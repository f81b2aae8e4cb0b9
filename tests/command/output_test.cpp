#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "core/text.h"
#include "support/temp_directory.h"
#include "support/wait.h"

namespace celview::test {
namespace {

class OutputTest : public TempDirectoryTest {
protected:
    OutputTest() {
        createFile("scene.json", R"({"quality": {"antialias": "off"}, "objects": {"it": {"model": "builtin:cube"}}})");
        createFile("warns.obj", "mtllib missing.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    }

    /// `script` refers to the binary as "$0".
    ProcessResult runShell(const std::string& script) const {
        return Process({"bash", "-c", script, CELVIEW_BINARY}, directory).wait();
    }
};

TEST_F(OutputTest, NoCommandReplacesReadOnlyOutput) {
    renderFile("scene.json", {8, 8});
    for (const auto& [output, command] : StringMap{{"a.png", "render scene.json --size 8x8 -o a.png"},
                                                   {"b.png", "sheet scene.json --size 8x8 --times 0 -o b.png"},
                                                   {"c.png", "diff out.png out.png -o c.png"},
                                                   {"d.html", "review out.png -o d.html"},
                                                   {"e.gif", "turntable scene.json --size 8x8 -o e.gif"},
                                                   {"f/0003.png", "turntable scene.json --size 8x8 -o f"}}) {
        fs::permissions(createFile(output, "old"), fs::perms::owner_read);
        const ProcessResult result = runCelview(splitString(command, ' '));
        EXPECT_NE(result.status, 0) << command;
        EXPECT_THAT(result.err, HasSubstr("read-only")) << command;
        EXPECT_EQ(readFile(directory / output), "old") << command;
    }
    EXPECT_FALSE(fs::exists(directory / "f/0000.png"));
}

TEST_F(OutputTest, EscapesControlCharactersOnBothStreams) {
    const std::string name = "\x1B[2J\xC2\x9B";
    createFile("m.obj", "mtllib " + name + "\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    createFile("bad.json", serializeJson({{name, 1}}));
    renderFile("scene.json", {8, 8},
               {"--set", "materials.default.color=#ff0000", "--set", "objects." + name + "x.model=builtin:cube"});
    fs::rename(directory / "out.png", directory / "first.png");
    renderFile("scene.json", {8, 8});
    for (const StringList& command : {StringList{"check", "m.obj"},
                                      {"check", "m.obj", "--json"},
                                      {"m.obj"},
                                      {"check", "bad.json"},
                                      {"check", "m.obj", name},
                                      {"diff", "first.png", "out.png"},
                                      {"init", ".", "-o", name + ".json"}}) {
        const ProcessResult result = runCelview(command);
        EXPECT_THAT(result.out + result.err,
                    AllOf(HasSubstr("\\u001b"), Not(HasSubstr("\x1B")), Not(HasSubstr("\xC2\x9B"))));
    }
    EXPECT_THAT(makeJson(runCelview({"check", "m.obj", "--json"}).out)["warnings"].size(), 1U);
}

TEST_F(OutputTest, WritesImageWhenStreamsAreUnwritable) {
    const Image expected = renderFile("warns.obj", {16, 16});
    // File descriptor 3 is a pipe whose reader has exited.
    for (const std::string redirection : {"2>&-", "<&- >&- 2>&-", "2>/dev/full", "2>&3"}) {
        fs::remove(directory / "out.png");
        EXPECT_EQ(runShell("exec 3> >(:); wait $!; $0 render warns.obj -o out.png --size 16x16 " + redirection).status,
                  0)
            << redirection;
        EXPECT_EQ(readImage("out.png"), expected) << redirection;
    }
}

TEST_F(OutputTest, FailsWhenResultCannotBePrinted) {
    for (const char* script : {"$0 check scene.json >&-", "$0 parameters >/dev/full"}) {
        const ProcessResult result = runShell(script);
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.err, HasSubstr("cannot write to standard output"));
    }
}

TEST_F(OutputTest, WarnsOfUnreadableSubdirectory) {
    fs::create_directory(directory / "locked");
    fs::permissions(directory / "locked", fs::perms::none);
    // Without CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH, permissions apply to root too.
    const StringList prefix =
        geteuid() == 0 ? StringList{"setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"}
                       : StringList();
    const ProcessResult result = Process(concatenateLists(prefix, {CELVIEW_BINARY, "check", "."}), directory).wait();
    fs::permissions(directory / "locked", fs::perms::owner_all);
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("locked: cannot read directory"));
}

TEST_F(OutputTest, SigtermEndsWriteToFullPipe) {
    const fs::path pipe = directory / "pipe.png";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    ASSERT_GT(fcntl(reader, F_SETPIPE_SZ, 4096), 0);
    Process process({CELVIEW_BINARY, "render", "builtin:demo/demo.json", "-o", "pipe.png", "--size", "320x180"},
                    directory);
    waitUntil("data in the pipe", [&] {
        int byteCount = 0;
        ioctl(reader, FIONREAD, &byteCount);
        return byteCount > 0;
    });
    kill(process.pid(), SIGTERM);
    EXPECT_EQ(process.wait().status, 128 + SIGTERM);
    close(reader);
}

}  // namespace
}  // namespace celview::test
