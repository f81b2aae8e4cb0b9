#include "support/process.h"

#include <csignal>

namespace celview::test {
namespace {

/// Both `sh` and `env` exec their arguments, so `command` keeps the process id.
StringList makeCommandLine(const StringList& command, const fs::path& workingDirectory, const AnonymousFile& stdoutFile,
                           const AnonymousFile& stderrFile) {
    const std::string script = fmt::format(R"(exec env -u DISPLAY -u WAYLAND_DISPLAY -C "$@" >>{} 2>>{})",
                                           stdoutFile.getPath().string(), stderrFile.getPath().string());
    StringList commandLine{"sh", "-c", script, "sh", workingDirectory.string()};
    commandLine.insert(commandLine.end(), command.begin(), command.end());
    return commandLine;
}

}  // namespace

Process::Process(const StringList& command, const fs::path& workingDirectory)
    : child_(makeCommandLine(command, workingDirectory, stdoutFile_, stderrFile_)) {}

Process::~Process() {
    if (pid() == 0) return;
    // `~ChildProcess` sends SIGKILL, after which Xvfb would leave its socket behind.
    kill(pid(), SIGTERM);
    child_.waitForExit();
}

ProcessResult Process::readOutput() const {
    return {0, stdoutFile_.readAll(), stderrFile_.readAll()};
}

ProcessResult Process::wait() {
    const int status = child_.waitForExit().status;
    return {status, stdoutFile_.readAll(), stderrFile_.readAll()};
}

}  // namespace celview::test
