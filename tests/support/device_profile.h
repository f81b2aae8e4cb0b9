#pragma once

#include <cstdlib>
#include <string>

namespace celview::test {

/// Sets CELVIEW_DEVICE_PROFILE, and restores the value that CTest sets for a whole run.
class ScopedDeviceProfile {
public:
    explicit ScopedDeviceProfile(const char* profile) {
        if (const char* value = std::getenv(kVariable)) originalValue_ = value;
        setenv(kVariable, profile, 1);
    }
    ScopedDeviceProfile(const ScopedDeviceProfile&) = delete;
    ScopedDeviceProfile& operator=(const ScopedDeviceProfile&) = delete;
    ~ScopedDeviceProfile() { setenv(kVariable, originalValue_.c_str(), 1); }

private:
    static constexpr const char* kVariable = "CELVIEW_DEVICE_PROFILE";

    std::string originalValue_;
};

}  // namespace celview::test
