#include <cassert>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/platform.h"

namespace celview {
namespace {

/// Returns the child's process id, or -1. `errorCode` is set if the program did not start. Uses vfork, whose child
/// shares `errorCode`, because posix_spawn cannot set a parent-death signal.
[[gnu::noinline]] pid_t spawnProcess(char* const* arguments, int stdinDescriptor, int outputDescriptor,
                                     volatile int& errorCode) {
    const pid_t childProcessId = vfork();
    if (childProcessId < 0) errorCode = errno;
    if (childProcessId != 0) return childProcessId;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Ignored signals are inherited, and ffmpeg does not check every write.
    std::signal(SIGXFSZ, SIG_DFL);
    std::signal(SIGPIPE, SIG_DFL);
    dup2(stdinDescriptor, STDIN_FILENO);
    dup2(outputDescriptor, STDOUT_FILENO);
    dup2(outputDescriptor, STDERR_FILENO);
    execvp(arguments[0], arguments);
    errorCode = errno;
    _exit(127);
}

std::string describeExit(int status) {
    if (WIFEXITED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
    const char* name = sigabbrev_np(WTERMSIG(status));
    return fmt::format("was killed by {} ({})", name != nullptr ? std::string("SIG") + name : "a signal",
                       strsignal(WTERMSIG(status)));
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command) {
    assert(!command.empty());
    std::vector<char*> arguments(command.size() + 1);
    for (size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    // stdin is a socket, because a write to a closed pipe would raise SIGPIPE.
    std::array<int, 2> sockets{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0)
        throw std::system_error(errno, std::generic_category());
    inputDescriptor_ = sockets[0];
    volatile int errorCode = 0;
    processId_ = spawnProcess(arguments.data(), sockets[1], output_.descriptor_, errorCode);
    close(sockets[1]);
    if (errorCode == 0) return;
    if (processId_ > 0) waitpid(processId_, nullptr, 0);
    close(inputDescriptor_);
    throw std::system_error(errorCode, std::generic_category());
}

ChildProcess::~ChildProcess() {
    if (processId_ != 0) {
        kill(processId_, SIGKILL);
        waitpid(processId_, nullptr, 0);
    }
    close(inputDescriptor_);
}

bool ChildProcess::writeInput(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sentByteCount = ::send(inputDescriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sentByteCount < 0) return false;
        bytes.remove_prefix(sentByteCount);
    }
    return true;
}

ChildProcess::Result ChildProcess::waitForExit() {
    assert(processId_ != 0);
    shutdown(inputDescriptor_, SHUT_WR);
    int status = 0;
    waitpid(std::exchange(processId_, 0), &status, 0);
    const int shellStatus = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return {status == 0, shellStatus, describeExit(status), output_.readAll()};
}

std::pair<std::filesystem::path, int> findSystemFont(int codePoint) {
    // Runs fc-match, because linking libfontconfig would increase the startup time.
    try {
        const std::string matchOutput =
            ChildProcess({"fc-match", "-f", "%{index} %{file}", fmt::format(":charset={:x}:color=false", codePoint)})
                .waitForExit()
                .output;
        // The high 16 bits of the index select a named instance of a variable font.
        return {matchOutput.substr(matchOutput.find(' ') + 1), std::atoi(matchOutput.c_str()) & 0xFFFF};
    } catch (const std::system_error&) {
        return {};
    }
}

}  // namespace celview
