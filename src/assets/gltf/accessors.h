#pragma once

#include "assets/gltf/gltf_asset.h"

namespace celview::gltf {

/// `count()` elements of `componentCount` components each.
template <class T>
struct AccessorData {
    std::vector<T> values;
    size_t componentCount = 1;

    size_t count() const { return values.size() / componentCount; }
};

/// Reads glTF buffer views and accessors, with bounds checks.
class AccessorReader {
public:
    explicit AccessorReader(const GltfAsset& asset) : asset_(asset) {}

    /// Returns the bytes of buffer view `index`, decompressed if it uses EXT_meshopt_compression.
    std::span<const unsigned char> getBufferView(int index);

    /// Applies sparse values and scales normalized integers. A `componentCount` of 0 accepts any accessor type.
    AccessorData<float> readFloats(int index, size_t componentCount = 0);
    std::vector<uint32_t> readIndices(int index);

private:
    template <class T>
    AccessorData<T> readAccessor(int index);
    template <class T>
    void readElements(std::span<T> output, size_t componentCount, int viewIndex, size_t offset, int componentType,
                      bool normalized);

    const GltfAsset& asset_;
    std::map<int, std::vector<unsigned char>> decompressedViews_;
};

}  // namespace celview::gltf
