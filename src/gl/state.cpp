#include "gl/state.h"

namespace celview::gl {
namespace {

bool setCapability(bool enabled, GLenum capability) {
    (enabled ? glEnable : glDisable)(capability);
    return enabled;
}

}  // namespace

void applyDrawState(const DrawState& state) {
    if (setCapability(state.depthTest != GL_NONE, GL_DEPTH_TEST)) glDepthFunc(state.depthTest);
    glDepthMask(state.writeDepth ? GL_TRUE : GL_FALSE);
    if (setCapability(state.slopeBias != 0, GL_POLYGON_OFFSET_FILL)) glPolygonOffset(-state.slopeBias, -2);
    if (setCapability(state.cull != CullMode::None, GL_CULL_FACE))
        glCullFace(state.cull == CullMode::Back ? GL_BACK : GL_FRONT);
    glFrontFace(state.mirrored ? GL_CW : GL_CCW);
    if (setCapability(state.blend != BlendMode::None, GL_BLEND))
        glBlendFunc(GL_ONE, state.blend == BlendMode::Add ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace celview::gl
