#pragma once

#include <memory>
#include <span>
#include <unordered_map>

#include "geometry/shared_array.h"
#include "gl/buffer.h"

namespace celview {

/// The GPU copy of an array, within a buffer that it may share with other arrays of its element type.
struct BufferRange {
    std::shared_ptr<const gl::Buffer> buffer;
    uint32_t firstElement = 0;
};

/// Packs immutable arrays of one element type into a few large buffers, so that one multi-draw can cover many of them.
/// A buffer is filled once, and freed when the last of its arrays is destroyed.
class BufferArena {
public:
    explicit BufferArena(size_t minBufferBytes) : minBufferBytes_(minBufferBytes) {}

    /// Uploads `elements` on first use.
    template <class T>
    const BufferRange& getRange(const SharedArray<T>& elements) {
        const auto entry = entries_.find(elements.get());
        return entry != entries_.end() ? entry->second.range
                                       : uploadArray(elements, std::as_bytes(std::span(*elements)), sizeof(T));
    }

    void evictExpired();

private:
    struct Entry {
        /// `owner` also prevents reuse of the key, since `makeSharedArray` stores the array in the control block.
        std::weak_ptr<const void> owner;
        BufferRange range;
        size_t byteCount;
    };

    const BufferRange& uploadArray(const std::shared_ptr<const void>& owner, std::span<const std::byte> bytes,
                                   size_t stride);

    size_t minBufferBytes_;
    std::unordered_map<const void*, Entry> entries_;
    /// The buffer that is being filled.
    std::weak_ptr<const gl::Buffer> openBuffer_;
    size_t usedBytes_ = 0;
    size_t capacityBytes_ = 0;
    /// The total size of the arrays in `entries_`.
    size_t residentBytes_ = 0;
};

}  // namespace celview
