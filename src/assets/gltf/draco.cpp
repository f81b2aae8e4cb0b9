#include "assets/gltf/draco.h"

#include <draco/compression/decode.h>

namespace celview::gltf {

RawPrimitive decodeDraco(const GltfAsset& asset, AccessorReader& accessors, const Json& primitive,
                         const Json& extension) {
    const std::span<const unsigned char> bytes = accessors.getBufferView(getField<int>(extension, "bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const auto decodeResult = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decodeResult.ok())
        throw Error("corrupt Draco data in buffer view {}: {}", getField<int>(extension, "bufferView"),
                    decodeResult.status().error_msg_string());
    const draco::Mesh& mesh = *decodeResult.value();

    RawPrimitive rawPrimitive;
    std::vector<uint32_t>& indices = rawPrimitive.indices.emplace();
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh.face(face)) indices.push_back(point.value());
    }
    for (const auto& [name, id] : extension.at("attributes").items()) {
        const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id.get<uint32_t>());
        if (attribute == nullptr || attribute->num_components() == 0)
            throw Error("attribute {} (id {}) is missing from the Draco data", name, id.get<uint32_t>());
        AccessorData<float>& elements = rawPrimitive.attributes[name];
        elements.componentCount = static_cast<uint8_t>(attribute->num_components());
        elements.values.resize(elements.componentCount * mesh.num_points());
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            attribute->ConvertValue(attribute->mapped_index(point),
                                    &elements.values[elements.componentCount * point.value()]);
        }
        // Draco normalizes integers only if `attribute->normalized()`, but encoders often set only
        // `accessor.normalized`.
        const tinygltf::Accessor& accessor =
            getCheckedItem(asset.model.accessors, primitive.at("attributes").at(name), "accessor");
        if (!accessor.normalized || attribute->normalized() || attribute->data_type() == draco::DT_FLOAT32) continue;
        const bool isSigned = accessor.componentType == TINYGLTF_COMPONENT_TYPE_BYTE ||
                              accessor.componentType == TINYGLTF_COMPONENT_TYPE_SHORT;
        const float maxValue =
            std::ldexp(1.0F, 8 * tinygltf::GetComponentSizeInBytes(accessor.componentType) - (isSigned ? 1 : 0)) - 1;
        for (float& value : elements.values) value /= maxValue;
    }
    return rawPrimitive;
}

}  // namespace celview::gltf
