#include "assets/image_file.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <set>

#include <stb_image.h>

#include "core/error.h"
#include "core/size_limits.h"
#include "core/text.h"

namespace celview {
namespace {

/// stb_image ignores two fields of a TGA's descriptor byte: the number of alpha bits, and right-to-left order.
void applyTgaDescriptor(Image& image, uint8_t descriptor) {
    const auto isTransparent = [](u8vec4 pixel) { return pixel.a == 0; };
    if ((descriptor & 0x0F) == 0 && std::ranges::all_of(image.pixels, isTransparent)) {
        for (u8vec4& pixel : image.pixels) pixel.a = 255;
    }
    for (int y = 0; y < image.size.y && (descriptor & 0x10) != 0; ++y) {
        std::reverse(&image.at(0, y), &image.at(0, y) + image.size.x);
    }
}

}  // namespace

Image decodeImage(std::string_view bytes, const std::string& sourceName) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(std::min<size_t>(bytes.size(), INT32_MAX));
    ivec2 size{0};
    if (stbi_info_from_memory(data, length, &size.x, &size.y, nullptr) != 0 &&
        getMaxComponent(size) > kMaxImageDimension) {
        throw LimitError("{}: image size {}x{} exceeds the limit of {} pixels per dimension", sourceName, size.x,
                         size.y, kMaxImageDimension);
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, length, &size.x, &size.y, nullptr, STBI_rgb_alpha), stbi_image_free);
    if (!pixels || size.x == 0 || size.y == 0) {
        const char* failureReason = pixels ? "zero width or height" : stbi_failure_reason();
        throw Error("{}: corrupt, truncated or unsupported image ({}); expected PNG, JPEG, TGA or BMP", sourceName,
                    escapeControlCharacters(failureReason != nullptr ? failureReason : "unknown decoder error"));
    }
    Image image;
    image.size = size;
    const auto* firstPixel = reinterpret_cast<const u8vec4*>(pixels.get());
    image.pixels.assign(firstPixel, firstPixel + static_cast<size_t>(size.x) * size.y);
    // TGA has no signature, but is the only supported format whose second byte can be 0 or 1.
    constexpr size_t kTgaDescriptorOffset = 17;
    if (bytes.size() > kTgaDescriptorOffset && data[1] <= 1) applyTgaDescriptor(image, data[kTgaDescriptorOffset]);
    return image;
}

bool isImageFile(const fs::path& file) {
    return std::set<std::string>{".png", ".jpg", ".jpeg", ".tga", ".bmp"}.contains(getLowercaseExtension(file));
}

}  // namespace celview
