#include "render/shader_variant.h"

#include <cassert>

#include <fmt/format.h>

namespace celview {

ShaderVariant& ShaderVariant::setValue(ShaderMacro macro, int value) {
    assert(value >= 0 && value < UINT16_MAX);
    biasedValues_[static_cast<size_t>(macro)] = static_cast<uint16_t>(value + 1);
    return *this;
}

std::string ShaderVariant::formatDefines() const {
    std::string defines;
    for (size_t i = 0; i < biasedValues_.size(); ++i) {
        if (biasedValues_[i] != 0)
            defines += fmt::format("#define {} {}\n", kShaderMacroNames[i], biasedValues_[i] - 1);
    }
    return defines;
}

}  // namespace celview
