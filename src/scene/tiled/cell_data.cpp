#include "scene/tiled/cell_data.h"

#include <bit>
#include <charconv>
#include <cstring>

#include <zstd.h>
#include <zstd_errors.h>

#include "core/base64.h"
#include "core/error.h"
#include "io/inflate.h"

namespace celview::tiled {
namespace {

static_assert(std::endian::native == std::endian::little,
              "tile ids are decompressed in place, which requires a little-endian host");

[[noreturn]] void throwCellCountMismatch(size_t actualCount, size_t expectedCount) {
    throw Error("\"data\" has {} cells; expected {} (width x height)",
                actualCount > expectedCount ? fmt::format("more than {}", expectedCount) : std::to_string(actualCount),
                expectedCount);
}

std::vector<uint32_t> parseCsvIds(std::string_view text, size_t expectedCount) {
    std::vector<uint32_t> tileIds;
    tileIds.reserve(std::min(expectedCount, text.size() / 2 + 1));
    const char* const end = text.data() + text.size();
    for (const char* cursor = text.data(); cursor != end;) {
        if (*cursor == ',' || (*cursor >= 0 && *cursor <= ' ')) {
            ++cursor;
            continue;
        }
        const auto [numberEnd, errorCode] = std::from_chars(cursor, end, tileIds.emplace_back());
        if (errorCode != std::errc())
            throw Error("\"data\": expected a tile id, found {}",
                        formatExcerpt(std::string(cursor, std::min<size_t>(end - cursor, 12))));
        cursor = numberEnd;
        // Accept a ".0" suffix, written by programs that store all numbers as floats.
        const std::string_view remainder(cursor, end);
        if (remainder.starts_with(".0") && (remainder.size() == 2 || remainder[2] < '0')) cursor += 2;
    }
    if (tileIds.size() != expectedCount) throwCellCountMismatch(tileIds.size(), expectedCount);
    return tileIds;
}

/// Returns the decompressed size, or a value greater than `capacity` on overflow.
size_t decompressCells(std::string_view compressed, const std::string& compression, void* output, size_t capacity) {
    if (compression.empty()) {
        std::copy_n(compressed.data(), std::min(compressed.size(), capacity), static_cast<char*>(output));
        return compressed.size();
    }
    if (compression == "zstd") {
        const size_t length = ZSTD_decompress(output, capacity, compressed.data(), compressed.size());
        if (ZSTD_isError(length) == 0) return length;
        if (ZSTD_getErrorCode(length) == ZSTD_error_dstSize_tooSmall) return capacity + 1;
    } else if (compression == "zlib" || compression == "gzip") {
        if (const auto length =
                inflateBytes(compressed, compression == "zlib" ? DeflateFormat::Zlib : DeflateFormat::Gzip,
                             {static_cast<char*>(output), capacity}))
            return *length;
    } else {
        throw Error("unknown compression \"{}\"; expected zlib, gzip or zstd", compression);
    }
    throw Error("\"data\": corrupt {} stream of {} bytes; expected {} bytes after decompression", compression,
                compressed.size(), capacity);
}

}  // namespace

std::vector<uint32_t> decodeCells(std::string_view text, const std::string& encoding, const std::string& compression,
                                  size_t expectedCount) {
    if (encoding.empty() || encoding == "csv") return parseCsvIds(text, expectedCount);
    if (encoding != "base64") throw Error("unknown encoding \"{}\"; expected csv or base64", encoding);
    std::vector<uint32_t> tileIds(expectedCount);
    const size_t capacity = expectedCount * sizeof(uint32_t);
    const size_t length = decompressCells(decodeBase64(text), compression, tileIds.data(), capacity);
    if (length != capacity)
        throwCellCountMismatch(length > capacity ? expectedCount + 1 : length / sizeof(uint32_t), expectedCount);
    return tileIds;
}

}  // namespace celview::tiled
