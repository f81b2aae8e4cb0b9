#include "platform/platform.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace celview {
namespace {

std::atomic<int> interruptGuardCount{0};
std::atomic<int> pendingSignal{0};

void terminateWithSignal(int signalNumber) {
    std::signal(signalNumber, SIG_DFL);
    std::raise(signalNumber);
}

void handleInterrupt(int signalNumber) {
    pendingSignal = signalNumber;
    if (interruptGuardCount == 0) terminateWithSignal(signalNumber);
}

/// Each frame frees and reallocates the same large buffers, and a software driver allocates its render targets on the
/// heap too. Retaining freed memory avoids repeated page faults. Huge pages would slow startup in a previously idle
/// virtual machine.
void tuneAllocator() {
    constexpr int kHeapGrowthBytes = 256 << 20;
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, kHeapGrowthBytes);
    mallopt(M_TOP_PAD, kHeapGrowthBytes);
}

/// `open` returns the lowest free descriptor. /dev/null is opened read-only, so a write to the stream still fails.
void reserveStandardStreams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
}

}  // namespace

void initializeProcess() {
    tuneAllocator();
    reserveStandardStreams();
    for (const int signalNumber : {SIGXFSZ, SIGPIPE}) std::signal(signalNumber, SIG_IGN);
    for (const int signalNumber : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signalNumber, handleInterrupt) == SIG_IGN) std::signal(signalNumber, SIG_IGN);  // Set by nohup.
    }
}

InterruptGuard::InterruptGuard() {
    ++interruptGuardCount;
}

InterruptGuard::~InterruptGuard() {
    if (--interruptGuardCount == 0 && pendingSignal != 0) terminateWithSignal(pendingSignal);
}

int getProcessId() {
    return getpid();
}

bool isProcessRunning(int processId) {
    std::error_code errorCode;
    // Checks the executable name, because process ids are reused and a killed process is a zombie until its parent
    // reaps it.
    return std::filesystem::read_symlink(fmt::format("/proc/{}/exe", processId), errorCode)
        .filename()
        .string()
        .starts_with("celview");
}

}  // namespace celview
