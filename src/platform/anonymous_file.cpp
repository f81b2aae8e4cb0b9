#include <system_error>

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include "platform/platform.h"

namespace celview {

AnonymousFile::AnonymousFile() : descriptor_(memfd_create("celview", MFD_CLOEXEC)) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
}

AnonymousFile::~AnonymousFile() {
    close(descriptor_);
}

std::filesystem::path AnonymousFile::getPath() const {
    return fmt::format("/proc/{}/fd/{}", getpid(), descriptor_);
}

std::string AnonymousFile::readAll() const {
    std::string bytes;
    std::array<char, 1 << 16> buffer{};
    for (;;) {
        const ssize_t byteCount = pread(descriptor_, buffer.data(), buffer.size(), std::ssize(bytes));
        if (byteCount < 0) throw std::system_error(errno, std::generic_category());
        if (byteCount == 0) return bytes;
        bytes.append(buffer.data(), byteCount);
    }
}

}  // namespace celview
