#pragma once

// All operating-system-specific calls, except the creation of a headless GL context.

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace celview {

/// Whether the environment names an X11 or Wayland display.
bool hasDisplay();

/// Whether stderr is attached to a terminal.
bool isStderrTerminal();

/// Tunes the allocator, installs signal handlers, and reserves the descriptors of closed standard streams so that
/// `open` does not reuse those descriptors. A write that exceeds a file size quota or targets a closed pipe then
/// returns an error instead of terminating the process.
void initializeProcess();

/// Defers SIGINT and termination signals until the last guard is destroyed. Never hold an `InterruptGuard` during a
/// call that can block indefinitely.
class InterruptGuard {
public:
    InterruptGuard();
    ~InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
};

/// The ctime, size and inode of a file, which change on a write or replacement. All zeros for a missing file.
using FileStatus = std::array<int64_t, 4>;
FileStatus getFileStatus(const std::filesystem::path& file);

/// Throws std::system_error unless this process may write to the existing file or directory `path`.
void checkWriteAccess(const std::filesystem::path& path);

/// The directory getters return an empty path if `HOME` and the relevant XDG variable are unset. The config and state
/// directories are specific to celview, and may not exist yet.
std::filesystem::path getHomeDirectory();
std::filesystem::path getConfigDirectory();
std::filesystem::path getStateDirectory();

int getProcessId();
bool isProcessRunning(int processId);

/// A seekable file with no directory entry. The kernel frees the file when this object is destroyed or the process
/// exits.
class AnonymousFile {
public:
    AnonymousFile();
    ~AnonymousFile();
    AnonymousFile(const AnonymousFile&) = delete;
    AnonymousFile& operator=(const AnonymousFile&) = delete;

    /// A path by which this process and its children can open the file.
    std::filesystem::path getPath() const;
    std::string readAll() const;

private:
    friend class ChildProcess;
    int descriptor_;
};

/// A subprocess, started without a shell. The subprocess is killed when this object is destroyed or the creating thread
/// exits.
class ChildProcess {
public:
    /// Throws std::system_error if `command` cannot be started.
    explicit ChildProcess(std::vector<std::string> command);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Writes `bytes` to the child's stdin. Returns false if the child has closed stdin.
    bool writeInput(std::string_view bytes);

    struct Result {
        bool succeeded;
        /// The shell-style status: the exit status, or 128 plus the number of the terminating signal.
        int status;
        /// A message fragment, such as "exited with status 1" or "was killed by SIGKILL".
        std::string exitDescription;
        /// The child's stdout and stderr, interleaved.
        std::string output;
    };
    Result waitForExit();

    /// The child's process id, or 0 after `waitForExit`.
    int processId() const { return processId_; }

private:
    int processId_ = 0;
    int inputDescriptor_ = -1;
    AnonymousFile output_;
};

/// Returns the path and face index of the system's fallback font for `codePoint`. The path is empty if no font is
/// found.
std::pair<std::filesystem::path, int> findSystemFont(int codePoint);

}  // namespace celview
