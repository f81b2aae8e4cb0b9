#include "core/base64.h"

extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

namespace celview {

std::string encodeBase64(std::string_view bytes) {
    std::string text(bytes.size() * 3 / 2 + 8, '\0');
    base64_encodestate state;
    base64_init_encodestate(&state);
    const int length = base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state);
    text.resize(length + base64_encode_blockend(&text[length], &state));
    return text;
}

std::string decodeBase64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3 + 4, '\0');
    base64_decodestate state;
    base64_init_decodestate(&state);
    bytes.resize(base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state));
    return bytes;
}

}  // namespace celview
