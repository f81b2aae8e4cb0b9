#include "render/buffer_arena.h"

#include <algorithm>

namespace celview {

const BufferRange& BufferArena::uploadArray(const std::shared_ptr<const void>& owner, std::span<const std::byte> bytes,
                                            size_t stride) {
    std::shared_ptr<const gl::Buffer> buffer = openBuffer_.lock();
    if (!buffer || usedBytes_ + bytes.size() > capacityBytes_) {
        // `capacityBytes` grows geometrically, which keeps both the number of buffers and their unused space small.
        constexpr size_t kMaxBufferBytes = size_t{32} << 20;
        const size_t capacityBytes =
            std::max(bytes.size(), std::clamp(residentBytes_, minBufferBytes_, kMaxBufferBytes));
        buffer = std::make_shared<gl::Buffer>();
        gl::allocateBuffer(*buffer, capacityBytes);
        openBuffer_ = buffer;
        usedBytes_ = 0;
        capacityBytes_ = capacityBytes;
    }
    gl::writeBuffer(*buffer, usedBytes_, bytes);
    const BufferRange range{buffer, static_cast<uint32_t>(usedBytes_ / stride)};
    usedBytes_ += bytes.size();
    residentBytes_ += bytes.size();
    return entries_.emplace(owner.get(), Entry{owner, range, bytes.size()}).first->second.range;
}

void BufferArena::evictExpired() {
    std::erase_if(entries_, [&](const auto& entry) {
        const bool isExpired = entry.second.owner.expired();
        if (isExpired) residentBytes_ -= entry.second.byteCount;
        return isExpired;
    });
}

}  // namespace celview
