#include "assets/gltf/accessors.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <meshoptimizer.h>

#include "core/error_context.h"
#include "core/size_limits.h"

namespace celview::gltf {
namespace {

constexpr size_t kMaxElementCount = 3 * kMaxModelTriangles;

std::span<const unsigned char> getBufferRange(const tinygltf::Model& model, int buffer, size_t offset, size_t length) {
    const std::vector<unsigned char>& data = getCheckedItem(model.buffers, buffer, "buffer").data;
    if (offset > data.size() || length > data.size() - offset)
        throw Error("buffer view with byteOffset {} and byteLength {} exceeds the {} bytes of buffer {}", offset,
                    length, data.size(), buffer);
    return std::span(data).subspan(offset, length);
}

std::vector<unsigned char> decodeMeshopt(const tinygltf::Model& model, const Json& extension) {
    const std::span compressedBytes =
        getBufferRange(model, getField<int>(extension, "buffer"), getFieldOr(extension, "byteOffset", size_t{0}),
                       getField<size_t>(extension, "byteLength"));
    const auto count = getField<size_t>(extension, "count");
    const auto stride = getField<size_t>(extension, "byteStride");
    const auto mode = getField<std::string>(extension, "mode");
    const std::string filter = getFieldOr(extension, "filter", "NONE");
    // Validate the extension's constraints, which meshoptimizer only asserts. The codec's maximum vertex compression
    // ratio is 64:1.
    const bool isVertexData = mode == "ATTRIBUTES";
    const bool isValid = (isVertexData ? stride > 0 && stride <= 256 && stride % 4 == 0
                                       : (stride == 2 || stride == 4) && filter == "NONE") &&
                         (mode != "TRIANGLES" || count % 3 == 0) && (filter != "OCTAHEDRAL" || stride <= 8) &&
                         (filter != "QUATERNION" || stride == 8) && count <= kMaxElementCount &&
                         count * stride <= 1024 * compressedBytes.size();
    if (!isValid)
        throw Error(
            "EXT_meshopt_compression: invalid count {} or byteStride {} for mode {}, filter {} and byteLength {}; "
            "expected count x byteStride of at most 1024 x byteLength, count of at most {}, and {}",
            count, stride, mode, filter, compressedBytes.size(), kMaxElementCount,
            isVertexData ? "a byteStride that is a multiple of 4, at most 256 and valid for the filter"
                         : "byteStride 2 or 4, no filter and, for TRIANGLES, a count that is a multiple of 3");
    std::vector<unsigned char> bytes(count * stride);
    auto* decodeBuffer = mode == "TRIANGLES"
                             ? +[](void* output, size_t n, size_t size, const unsigned char* data,
                                   size_t length) { return meshopt_decodeIndexBuffer(output, n, size, data, length); }
                             : +[](void* output, size_t n, size_t size, const unsigned char* data, size_t length) {
                                   return meshopt_decodeIndexSequence(output, n, size, data, length);
                               };
    if (isVertexData) decodeBuffer = meshopt_decodeVertexBuffer;
    if (decodeBuffer(bytes.data(), count, stride, compressedBytes.data(), compressedBytes.size()) != 0)
        throw Error("EXT_meshopt_compression: corrupt {} data; expected {} elements of {} bytes", mode, count, stride);
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

template <class StoredComponent, class T>
void convertComponents(std::span<T> output, size_t componentCount, const unsigned char* data, size_t stride,
                       bool normalized) {
    for (size_t i = 0; i < output.size(); i += componentCount, data += stride) {
        for (size_t k = 0; k < componentCount; ++k) {
            StoredComponent storedValue;
            std::memcpy(&storedValue, data + k * sizeof storedValue, sizeof storedValue);
            output[i + k] = static_cast<T>(storedValue);  // NOLINT(bugprone-signed-char-misuse): numeric data.
        }
    }
    if constexpr (std::is_floating_point_v<T> && std::is_integral_v<StoredComponent>) {
        if (!normalized) return;
        for (T& value : output)
            value = std::max(value / static_cast<T>(std::numeric_limits<StoredComponent>::max()), T{-1});
    }
}

}  // namespace

std::span<const unsigned char> AccessorReader::getBufferView(int index) {
    const tinygltf::BufferView& bufferView = getCheckedItem(asset_.model.bufferViews, index, "buffer view");
    const Json* meshopt = findExtension(asset_.json.at("bufferViews").at(index), "EXT_meshopt_compression");
    if (meshopt == nullptr)
        return getBufferRange(asset_.model, bufferView.buffer, bufferView.byteOffset, bufferView.byteLength);
    if (!decompressedViews_.contains(index)) decompressedViews_[index] = decodeMeshopt(asset_.model, *meshopt);
    return decompressedViews_[index];
}

template <class T>
void AccessorReader::readElements(std::span<T> output, size_t componentCount, int viewIndex, size_t offset,
                                  int componentType, bool normalized) {
    const std::span<const unsigned char> bytes = getBufferView(viewIndex);
    const size_t elementSize = componentCount * std::max(tinygltf::GetComponentSizeInBytes(componentType), 1);
    const size_t stride = std::max(asset_.model.bufferViews[viewIndex].byteStride, elementSize);
    if (output.empty()) return;
    if (offset > bytes.size() || (output.size() / componentCount - 1) * stride + elementSize > bytes.size() - offset)
        throw Error("{} elements at byteOffset {} with stride {} exceed the {} bytes of buffer view {}",
                    output.size() / componentCount, offset, stride, bytes.size(), viewIndex);
    const unsigned char* data = &bytes[offset];
    switch (componentType) {
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return convertComponents<uint8_t>(output, componentCount, data, stride, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return convertComponents<uint16_t>(output, componentCount, data, stride, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return convertComponents<uint32_t>(output, componentCount, data, stride, normalized);
        default:
            break;
    }
    if constexpr (std::is_floating_point_v<T>) {
        if (componentType == TINYGLTF_COMPONENT_TYPE_BYTE)
            return convertComponents<int8_t>(output, componentCount, data, stride, normalized);
        if (componentType == TINYGLTF_COMPONENT_TYPE_SHORT)
            return convertComponents<int16_t>(output, componentCount, data, stride, normalized);
        if (componentType == TINYGLTF_COMPONENT_TYPE_FLOAT)
            return convertComponents<float>(output, componentCount, data, stride, normalized);
    }
    throw Error("invalid componentType {}; expected {}", componentType,
                std::is_floating_point_v<T> ? "5120 to 5123, 5125 or 5126" : "5121, 5123 or 5125");
}

template <class T>
AccessorData<T> AccessorReader::readAccessor(int index) {
    const tinygltf::Accessor& accessor = getCheckedItem(asset_.model.accessors, index, "accessor");
    try {
        const size_t componentCount = std::max(tinygltf::GetNumComponentsInType(accessor.type), 1);
        const bool hasBufferView = accessor.bufferView != -1;
        // Validate the untrusted `accessor.count` before allocating.
        if (hasBufferView && accessor.count > getBufferView(accessor.bufferView).size())
            throw Error("count {} exceeds the {} bytes of buffer view {}", accessor.count,
                        getBufferView(accessor.bufferView).size(), accessor.bufferView);
        if (accessor.count > kMaxElementCount)
            throw LimitError("count {} exceeds the limit of {} elements (50 million triangles per model)",
                             accessor.count, kMaxElementCount);
        AccessorData<T> elements{std::vector<T>(accessor.count * componentCount), componentCount};
        if (hasBufferView)
            readElements<T>(elements.values, componentCount, accessor.bufferView, accessor.byteOffset,
                            accessor.componentType, accessor.normalized);
        if (!accessor.sparse.isSparse) return elements;

        const auto& sparse = accessor.sparse;
        if (static_cast<size_t>(sparse.count) > accessor.count)
            throw Error("sparse.count {} exceeds the accessor count {}", sparse.count, accessor.count);
        std::vector<uint32_t> sparseIndices(sparse.count);
        std::vector<T> values(sparseIndices.size() * componentCount);
        readElements<uint32_t>(sparseIndices, 1, sparse.indices.bufferView, sparse.indices.byteOffset,
                               sparse.indices.componentType, false);
        readElements<T>(values, componentCount, sparse.values.bufferView, sparse.values.byteOffset,
                        accessor.componentType, accessor.normalized);
        for (size_t i = 0; i < sparseIndices.size(); ++i) {
            if (sparseIndices[i] >= accessor.count)
                throw Error("sparse index {} is out of range; the accessor has {} elements", sparseIndices[i],
                            accessor.count);
            std::copy_n(&values[i * componentCount], componentCount,
                        &elements.values[sparseIndices[i] * componentCount]);
        }
        return elements;
    } catch (Error& error) {
        addErrorContext(error, "accessor {}", index);
        throw;
    }
}

AccessorData<float> AccessorReader::readFloats(int index, size_t componentCount) {
    AccessorData<float> elements = readAccessor<float>(index);
    if (componentCount != 0 && elements.componentCount != componentCount)
        throw Error("accessor {} has {} components per element; expected {}", index, elements.componentCount,
                    componentCount);
    return elements;
}

std::vector<uint32_t> AccessorReader::readIndices(int index) {
    return readAccessor<uint32_t>(index).values;
}

}  // namespace celview::gltf
