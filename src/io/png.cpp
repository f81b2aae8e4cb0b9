#include "io/png.h"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <memory>

#include <libdeflate.h>
#include <spng.h>

#include "core/error.h"
#include "core/text.h"
#include "io/inflate.h"

namespace celview {
namespace {

size_t decodeBigEndian(std::string_view bytes) {
    size_t value = 0;
    for (const char byte : bytes.substr(0, 4)) value = value << 8 | static_cast<uint8_t>(byte);
    return value;
}

void checkEncoderStatus(int status) {
    // `appendEncodedBytes` fails only on allocation failure.
    if (status == SPNG_EMEM || status == SPNG_IO_ERROR) throw std::bad_alloc();
    if (status != SPNG_OK && status != SPNG_EOI)
        throw Error("cannot encode the PNG: libspng reports {}", spng_strerror(status));
}

/// libspng's write callback. `output` is a std::string.
int appendEncodedBytes(spng_ctx* /*encoder*/, void* output, void* bytes, size_t length) try {
    static_cast<std::string*>(output)->append(static_cast<const char*>(bytes), length);
    return SPNG_OK;
} catch (const std::bad_alloc&) {
    return SPNG_IO_ERROR;
}

/// Drops the alpha channel of `image` unless `hasAlpha` is set.
void encodeRows(spng_ctx* encoder, const Image& image, bool hasAlpha) {
    checkEncoderStatus(
        spng_encode_image(encoder, nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
    const size_t width = image.size.x;
    // Each pixel is copied as 4 bytes, and the next pixel overwrites the alpha byte.
    std::vector<uint8_t> rgbRow(3 * width + 1);
    for (size_t offset = 0; offset < image.pixels.size(); offset += width) {
        const u8vec4* row = &image.pixels[offset];
        if (hasAlpha) {
            checkEncoderStatus(spng_encode_row(encoder, row, 4 * width));
        } else {
            for (size_t x = 0; x < width; ++x) std::memcpy(&rgbRow[3 * x], &row[x], 4);
            checkEncoderStatus(spng_encode_row(encoder, rgbRow.data(), 3 * width));
        }
    }
}

std::string inflateText(std::string_view compressed) {
    constexpr size_t kMaxMetadataBytes = 64 << 20;
    // The maximum compression ratio of DEFLATE is 1032:1.
    std::string text(std::min(compressed.size() * 1032, kMaxMetadataBytes), '\0');
    const size_t length = inflateBytes(compressed, DeflateFormat::Zlib, text).value_or(SIZE_MAX);
    if (length > text.size())
        throw Error("corrupt PNG metadata: expected a zlib stream of at most {} decompressed bytes", kMaxMetadataBytes);
    return text.substr(0, length);
}

constexpr std::string_view kSignature = "\x89PNG\r\n\x1A\n";
constexpr std::string_view kKeyword{"celview\0", 8};

/// `data` is the chunk's payload after its keyword. PNG optimizers may compress a text chunk or change its type.
std::string decodeTextChunk(std::string_view type, std::string_view data) {
    if (type == "tEXt") return std::string(data);
    if (data.size() < 4)
        throw Error("corrupt PNG metadata: the {} payload has {} bytes; expected at least 4", type, data.size());
    if (type == "zTXt") return inflateText(data.substr(1));
    // Skip the compression flag, the compression method, the language tag and the translated keyword.
    const std::string_view text = data.substr(data.find('\0', data.find('\0', 2) + 1) + 1);
    return data[0] != 0 ? inflateText(text) : std::string(text);
}

}  // namespace

std::optional<std::string> readPngMetadata(std::string_view png) {
    if (!png.starts_with(kSignature))
        throw Error("not a PNG file: expected the PNG signature, found \"{}\"",
                    escapeControlCharacters(png.substr(0, kSignature.size())));
    // Chunk layout: length, type, data, CRC.
    for (png.remove_prefix(kSignature.size()); png.size() >= 12 && decodeBigEndian(png) <= png.size() - 12;
         png.remove_prefix(12 + decodeBigEndian(png))) {
        const std::string_view type = png.substr(4, 4);
        const std::string_view data = png.substr(8, decodeBigEndian(png));
        if (type == "IEND") return std::nullopt;
        if ((type != "iTXt" && type != "zTXt" && type != "tEXt") || !data.starts_with(kKeyword)) continue;
        const size_t computedCrc = libdeflate_crc32(0, type.data(), 4 + data.size());
        const size_t storedCrc = decodeBigEndian(png.substr(8 + data.size()));
        if (computedCrc != storedCrc)
            throw Error("corrupt PNG metadata: the {} chunk has CRC {:08x}; expected {:08x}", type, computedCrc,
                        storedCrc);
        return decodeTextChunk(type, data.substr(kKeyword.size()));
    }
    throw Error("truncated PNG file: the IEND chunk is missing");
}

std::string encodePng(const Image& image, std::string_view metadata) {
    assert(!image.pixels.empty() && image.pixels.size() == static_cast<size_t>(image.size.x) * image.size.y);
    const bool hasAlpha = std::ranges::any_of(image.pixels, [](u8vec4 pixel) { return pixel.a != 255; });
    std::string png;
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    if (!encoder) throw std::bad_alloc();
    checkEncoderStatus(spng_set_png_stream(encoder.get(), appendEncodedBytes, &png));
    // Flat-shaded images repeat exact pixel values, so compression is better and faster without a PNG filter. Level 4
    // enables lazy matching, which doubles the time for files that are at most 10% smaller.
    constexpr int kCompressionLevel = 3;
    checkEncoderStatus(spng_set_option(encoder.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING));
    checkEncoderStatus(spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_LEVEL, kCompressionLevel));

    spng_ihdr header{};
    header.width = image.size.x;
    header.height = image.size.y;
    header.bit_depth = 8;
    header.color_type = hasAlpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR;
    checkEncoderStatus(spng_set_ihdr(encoder.get(), &header));
    constexpr uint8_t kPerceptualIntent = 0;
    checkEncoderStatus(spng_set_srgb(encoder.get(), kPerceptualIntent));

    // libspng keeps pointers to `textChunk` and its null-terminated strings until the rows are encoded.
    std::string text(metadata);
    std::string emptyField;
    spng_text textChunk{};
    kKeyword.copy(textChunk.keyword, kKeyword.size());
    textChunk.type = SPNG_ITXT;
    textChunk.length = text.size();
    textChunk.text = text.data();
    textChunk.language_tag = textChunk.translated_keyword = emptyField.data();
    if (!text.empty()) checkEncoderStatus(spng_set_text(encoder.get(), &textChunk, 1));

    encodeRows(encoder.get(), image, hasAlpha);
    return png;
}

}  // namespace celview
