#pragma once

#include <glad/gl.h>

namespace celview::gl {

enum class CullMode { None, Back, Front };
/// Blending assumes premultiplied alpha.
enum class BlendMode { None, Over, Add };

/// The complete fixed-function state of a draw call, so that no state leaks from the previous one.
struct DrawState {
    /// The depth comparison. With reversed-Z, nearer is greater. GL_NONE disables the test.
    GLenum depthTest = GL_NONE;
    bool writeDepth = false;
    CullMode cull = CullMode::None;
    /// Front faces wind clockwise.
    bool mirrored = false;
    BlendMode blend = BlendMode::None;
    /// Slope-scaled depth bias (the polygon offset factor), in pixels, away from the eye.
    float slopeBias = 0;

    bool operator==(const DrawState&) const = default;
};

void applyDrawState(const DrawState& state);

}  // namespace celview::gl
