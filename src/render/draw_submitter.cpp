#include "render/draw_submitter.h"

#include "core/shader_constants.h"
#include "gl/context.h"

namespace celview {
namespace {

/// Each entry is {location, componentCount, type, normalized, byteOffset}. The packed bytes follow the base class.
constexpr std::array<gl::VertexAttribute, 5> kVertexAttributes{{
    {ATTRIBUTE_POSITION, 3, GL_FLOAT, false, offsetof(Vertex, position)},
    {ATTRIBUTE_NORMAL, 3, GL_FLOAT, false, offsetof(Vertex, normal)},
    {ATTRIBUTE_UV, 4, GL_FLOAT, false, offsetof(Vertex, uv)},
    {ATTRIBUTE_COLOR, 4, GL_UNSIGNED_BYTE, true, offsetof(Vertex, color)},
    {ATTRIBUTE_PACKED, 4, GL_UNSIGNED_BYTE, false, sizeof(Vertex)},
}};
static_assert(sizeof(DrawVertex) == sizeof(Vertex) + 4, "ATTRIBUTE_PACKED must cover all members of DrawVertex");

constexpr std::array kTileAttributes{gl::VertexAttribute{ATTRIBUTE_INSTANCE, 4, GL_INT, false, 0, true}};
static_assert(sizeof(TileInstance) == sizeof(glm::ivec4));

constexpr std::array<gl::VertexAttribute, 5> kObjectAttributes{{
    {ATTRIBUTE_INSTANCE, 2, GL_INT, false, offsetof(ObjectInstance, objectIndex), true},
    {ATTRIBUTE_OBJECT_ROWS, 4, GL_FLOAT, false, offsetof(ObjectInstance, rows)},
    {ATTRIBUTE_OBJECT_ROWS + 1, 4, GL_FLOAT, false, offsetof(ObjectInstance, rows) + sizeof(vec4)},
    {ATTRIBUTE_OBJECT_ROWS + 2, 4, GL_FLOAT, false, offsetof(ObjectInstance, rows) + 2 * sizeof(vec4)},
    {ATTRIBUTE_OBJECT_ERROR_AND_SCALE, 4, GL_FLOAT, false, offsetof(ObjectInstance, translationError)},
}};

}  // namespace

const BufferRange& DrawSubmitter::getInstanceRange(const InstanceSet& instances) {
    const size_t arena = instances.isTransient ? 1 : 0;
    return instances.tiles ? tiles_[arena].getRange(instances.tiles) : objects_[arena].getRange(instances.objects);
}

size_t DrawSubmitter::submitDraws(std::span<const DrawCommand> draws, SoftwareBackend* softwareBackend) {
    std::vector<Batch> batches;
    for (const DrawCommand& draw : draws) {
        const BufferRange& vertices = vertices_.getRange(*draw.vertices);
        const BufferRange& indices = indices_.getRange(draw.submesh->indices);
        const BufferRange& instances = getInstanceRange(*draw.instances);
        const Batch batch{vertices.buffer.get(), indices.buffer.get(), instances.buffer.get(), {}};
        if (batches.empty() || batches.back().vertices != batch.vertices || batches.back().indices != batch.indices ||
            batches.back().instances != batch.instances)
            batches.push_back(batch);
        batches.back().draws.push_back({static_cast<uint32_t>(draw.submesh->indices->size()),
                                        draw.instanceCount * draw.nodes.count, indices.firstElement,
                                        draw.skin != nullptr ? 0 : vertices.firstElement,
                                        instances.firstElement + draw.firstInstance});
    }
    size_t callCount = 0;
    for (const Batch& batch : batches) callCount += submitBatch(batch, draws[0], softwareBackend);
    return callCount;
}

size_t DrawSubmitter::submitBatch(const Batch& batch, const DrawCommand& command, SoftwareBackend* softwareBackend) {
    const bool hasTiles = command.instances->tiles != nullptr;
    const gl::VertexArray& vertexArray = hasTiles ? tileVertexArray_ : objectVertexArray_;
    const auto setFirstInstance = [&](size_t firstInstance) {
        gl::setVertexStream(vertexArray,
                            {*batch.instances, hasTiles ? sizeof(TileInstance) : sizeof(ObjectInstance), firstInstance,
                             command.nodes.count},
                            hasTiles ? std::span<const gl::VertexAttribute>(kTileAttributes) : kObjectAttributes);
    };
    // A skin is indexed by gl_VertexID, and drivers disagree on whether that includes the base vertex.
    const size_t firstVertex = command.skin != nullptr ? vertices_.getRange(*command.vertices).firstElement : 0;
    gl::setVertexStream(vertexArray, {*batch.vertices, sizeof(DrawVertex), firstVertex}, kVertexAttributes);
    gl::setIndexBuffer(*batch.indices);
    if (gl::getDeviceCaps().hasMultiDraw && batch.draws.size() > 1) {
        setFirstInstance(0);
        gl::multiDrawIndexed(commandBuffer_, batch.draws);
        return 1;
    }
    for (const gl::IndexedDraw& draw : batch.draws) {
        setFirstInstance(draw.baseInstance);
        gl::drawIndexed(draw);
        if (softwareBackend != nullptr)
            softwareBackend->notifyTrianglesSubmitted(size_t{draw.indexCount} / 3 * draw.instanceCount);
    }
    return batch.draws.size();
}

void DrawSubmitter::evictExpired(bool hasSceneChanged) {
    for (BufferArena* arena : {&tiles_.back(), &objects_.back()}) arena->evictExpired();
    if (!hasSceneChanged) return;
    for (BufferArena* arena : {&vertices_, &indices_, &tiles_.front(), &objects_.front()}) arena->evictExpired();
}

}  // namespace celview
