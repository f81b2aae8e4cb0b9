// Built instead of render/software if CELVIEW_SOFTWARE_BACKEND is off.

#include "render/software_backend.h"

namespace celview {

std::unique_ptr<SoftwareBackend> createSoftwareBackend(const gl::DeviceCaps& /*caps*/) {
    return nullptr;
}

}  // namespace celview
