#include "geometry/submesh.h"

namespace celview {

size_t countTriangles(const std::vector<Submesh>& submeshes) {
    size_t count = 0;
    for (const Submesh& submesh : submeshes) count += submesh.indices->size() / 3;
    return count;
}

Box computeIndexedBounds(const std::vector<DrawVertex>& vertices, const std::vector<uint32_t>& indices) {
    Box bounds;
    for (const uint32_t index : indices) bounds.add(dvec3(vertices[index].position));
    return bounds;
}

}  // namespace celview
