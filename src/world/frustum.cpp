#include "world/frustum.h"

#include <algorithm>

namespace celview {

Frustum::Frustum(const View& view, const dmat4& worldFromLocal) {
    const dmat4 rows = glm::transpose(view.clipFromWorld());
    planes_ = {rows[3] - rows[2], rows[2], rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
    for (dvec4& plane : planes_)
        plane = (plane + dvec4(0, 0, 0, view.padding * glm::length(dvec3(plane)))) * worldFromLocal;
    const double windowScale = view.orthographic ? 1 : view.nearPlane;
    const Box nearRectangle{dvec3(view.windowMin * windowScale, view.nearPlane),
                            dvec3(view.windowMax * windowScale, view.nearPlane)};
    nearPlaneBounds_ = nearRectangle.transformBy(glm::inverse(worldFromLocal) * makeAffineMatrix(view.axes, view.eye));
}

Containment Frustum::classifyBox(const Box& box) const {
    if (box.empty()) return Containment::Outside;
    Containment containment = Containment::Inside;
    for (const dvec4& plane : planes_) {
        const dvec2 distances = computePlaneDistanceRange(plane, box);
        if (!(distances.y >= 0)) return Containment::Outside;
        if (distances.x < 0) containment = Containment::Partial;
    }
    return containment;
}

bool Frustum::isClippedByNearPlane(const Box& box) const {
    return box.intersects(nearPlaneBounds_) && computePlaneDistanceRange(planes_[0], box).x <= 0 && intersectsBox(box);
}

}  // namespace celview
