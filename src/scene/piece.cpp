#include "scene/piece.h"

namespace celview {
namespace {

double computeLoopLength(const std::vector<dvec3>& points) {
    double length = 0;
    for (size_t i = 0; i < points.size(); ++i) length += glm::distance(points[i], points[(i + 1) % points.size()]);
    return length;
}

dvec3 sampleLoop(const std::vector<dvec3>& points, double length, double arcLength) {
    arcLength -= length * std::floor(arcLength / length);
    for (size_t i = 0; i < points.size(); ++i) {
        const dvec3& next = points[(i + 1) % points.size()];
        const double segmentLength = glm::distance(points[i], next);
        if (arcLength < segmentLength) return glm::mix(points[i], next, arcLength / segmentLength);
        arcLength -= segmentLength;
    }
    return points[0];
}

}  // namespace

double Object::computePeriod() const {
    return std::max(
        properties.spinSpeed != 0 ? 360 / std::abs(properties.spinSpeed) : 0,
        properties.pathSpeed != 0 ? computeLoopLength(properties.pathPoints) / std::abs(properties.pathSpeed) : 0);
}

dmat4 Object::computeTransform(double seconds) const {
    double yaw = properties.spinSpeed * seconds;
    dvec3 position = properties.pathPoints.empty() ? piece.position : properties.pathPoints[0];
    if (const double length = computeLoopLength(properties.pathPoints); length > 0) {
        const auto samplePath = [&](double arcOffset) {
            return sampleLoop(properties.pathPoints, length, properties.pathSpeed * seconds + arcOffset);
        };
        position = samplePath(0);
        // Use a chord instead of the tangent, so that the heading is continuous at the path's vertices.
        const double halfChordLength = std::copysign(0.02 * length, properties.pathSpeed);
        const dvec3 heading = samplePath(halfChordLength) - samplePath(-halfChordLength);
        if (properties.alignToPath) yaw += glm::degrees(std::atan2(heading.x, heading.z));
    }
    return makeAffineMatrix(makeAxisRotation(1, yaw) * dmat3(piece.computeTransform()), position);
}

const ParamTable<Piece>& getPieceTable() {
    static const ParamTable<Piece> table{
        {"model", &Piece::model,
         "A model file, or builtin:cube, builtin:sphere, builtin:plane, builtin:capsule, builtin:cylinder or "
         "builtin:wedge. Required."},
        {"material", &Piece::material, "The name of a material that applies to the entire piece."},
        {"parts", &Piece::parts, "Material overrides for the piece, keyed by the model's material names."},
        {"position", &Piece::position, "The position of the model's origin. In a tile, it is relative to the cell."},
        {"rotation",
         &Piece::rotation,
         "One number rotates around +Y, counterclockwise from above. Three are Euler angles, applied around Z, then X, "
         "then Y.",
         {.unit = "degrees"}},
        {"scale", &Piece::scale, "Applied before the rotation. A negative factor mirrors."},
        {"light.range",
         &Piece::lightRange,
         "The range of a point light attached to the piece, in world units. 0 disables it.",
         {.min = 0, .invalidates = InvalidationScope::GBuffer}},
        {"light.color", &Piece::lightColor, "The point light's color.", {.invalidates = InvalidationScope::GBuffer}},
        {"light.offset",
         &Piece::lightOffset,
         "The point light's position, in model space.",
         {.invalidates = InvalidationScope::GBuffer}},
    };
    return table;
}

const ParamTable<ObjectProperties>& getObjectTable() {
    static const ParamTable<ObjectProperties> table{
        {"visible", &ObjectProperties::visible, "Whether the object is drawn."},
        {"hide", &ObjectProperties::hiddenNodes,
         "The model's nodes to hide, including their descendants. In an OBJ file, objects and groups."},
        {"clip", &ObjectProperties::clip, "The name of the model's animation to play in a loop."},
        {"spin", &ObjectProperties::spinSpeed, "The angular velocity around +Y.", {.unit = "degrees per second"}},
        {"path.points", &ObjectProperties::pathPoints,
         "A closed path to follow, starting at its first point. Overrides position."},
        {"path.speed", &ObjectProperties::pathSpeed, "The speed along the path.", {.unit = "units per second"}},
        {"path.turn", &ObjectProperties::alignToPath,
         "Rotates the object around +Y so that its +Z axis faces the direction of motion."},
        {"label.text",
         &ObjectProperties::labelText,
         "The text drawn below the object.",
         {.invalidates = InvalidationScope::GBuffer}},
        {"label.size",
         &ObjectProperties::labelSize,
         "The label's height, in world units.",
         {.positive = true, .invalidates = InvalidationScope::GBuffer}},
    };
    return table;
}

}  // namespace celview
