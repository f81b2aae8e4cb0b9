#include "io/inflate.h"

#include <memory>

#include <libdeflate.h>

namespace celview {

std::optional<size_t> inflateBytes(std::string_view compressed, DeflateFormat format, std::span<char> output) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    size_t length = 0;
    const auto decompress = format == DeflateFormat::Zlib ? libdeflate_zlib_decompress : libdeflate_gzip_decompress;
    const libdeflate_result result =
        decompress(decompressor.get(), compressed.data(), compressed.size(), output.data(), output.size(), &length);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return output.size() + 1;
    return result == LIBDEFLATE_SUCCESS ? std::optional(length) : std::nullopt;
}

}  // namespace celview
