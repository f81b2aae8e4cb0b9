#pragma once

#include <cstdint>
#include <vector>

#include <meshoptimizer.h>

namespace celview {

/// Removes bytewise duplicates from `items`, and returns the remap table from old index to new index.
template <class T>
std::vector<uint32_t> deduplicateWithRemap(std::vector<T>& items) {
    const size_t count = items.size();
    if (count == 0) return {};
    // meshoptimizer requires a multiple of 3 elements.
    items.resize((count + 2) / 3 * 3, items[0]);
    std::vector<uint32_t> remap(items.size());
    const size_t uniqueCount =
        meshopt_generateVertexRemap(remap.data(), nullptr, items.size(), items.data(), items.size(), sizeof(T));
    for (size_t i = 0; i < count; ++i) items[remap[i]] = items[i];
    items.resize(uniqueCount, items[0]);
    remap.resize(count);
    return remap;
}

}  // namespace celview
