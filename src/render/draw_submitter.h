#pragma once

#include "gl/draw.h"
#include "render/buffer_arena.h"
#include "render/frame_params.h"
#include "render/software_backend.h"

namespace celview {

/// Keeps meshes and instances resident, and turns draw commands into as few draw calls as the driver allows.
class DrawSubmitter {
public:
    /// Draws in order, with the current program and draw state, and returns the number of draw calls. All of `draws`
    /// have tiles or all have objects, and they have equal `nodes` and `skin`.
    size_t submitDraws(std::span<const DrawCommand> draws, SoftwareBackend* softwareBackend);

    /// Resident arrays are destroyed only by an edit, so they are checked only if `hasSceneChanged`.
    void evictExpired(bool hasSceneChanged);

private:
    /// Consecutive draws that read the same buffers.
    struct Batch {
        const gl::Buffer* vertices;
        const gl::Buffer* indices;
        const gl::Buffer* instances;
        std::vector<gl::IndexedDraw> draws;
    };

    const BufferRange& getInstanceRange(const InstanceSet& instances);
    /// `command` is any of the commands from which `batch` was made.
    size_t submitBatch(const Batch& batch, const DrawCommand& command, SoftwareBackend* softwareBackend);

    static constexpr size_t kMebibyte = size_t{1} << 20;
    static constexpr size_t kTransientBufferBytes = size_t{64} << 10;

    BufferArena vertices_{4 * kMebibyte};
    BufferArena indices_{kMebibyte};
    /// Indexed by `InstanceSet::isTransient`, so that a resident array never retains the buffer of transient ones.
    std::array<BufferArena, 2> tiles_{BufferArena(kMebibyte), BufferArena(kTransientBufferBytes)};
    std::array<BufferArena, 2> objects_{BufferArena(kMebibyte), BufferArena(kTransientBufferBytes)};
    gl::VertexArray tileVertexArray_;
    gl::VertexArray objectVertexArray_;
    gl::Buffer commandBuffer_;
};

}  // namespace celview
