#include "document/material_links.h"

namespace celview {

Json extractMaterialLinks(const Json& document, const Json& base) {
    Json links = Json::object();
    for (const char* section : {"objects", "tiles"}) {
        if (!document.contains(section)) continue;
        for (const auto& [name, piece] : document[section].items()) {
            for (const char* link : {"material", "parts"}) {
                const KeyPath key{section, name, link};
                if (!piece.contains(link) || piece[link] == getValueOrNull(base, key)) continue;
                getOrCreateValue(links, key) = piece[link];
            }
        }
    }
    return links;
}

bool isPieceOverride(const Json& piece) {
    return piece.is_object() && !piece.contains("model") && !piece.contains("variants") && !piece.contains("connect");
}

void removeUnmatchedOverrides(DocumentLayer& look, const Json& document) {
    for (const char* section : {"objects", "tiles"}) {
        const Json pieces = getValueOrNull(look.patch, {section});
        for (const auto& [name, piece] : pieces.items()) {
            // A merge patch cannot modify a tile that is an array of pieces.
            const Json* target = findValue(document, {section, name});
            if (!isPieceOverride(piece) || (target != nullptr && target->is_object())) continue;
            look.patch[section].erase(name);
            look.warnings.push_back(fmt::format(
                "{}: {}: ignored: expected the name of an object, or of a tile with one piece, in the scene",
                look.source, formatKeyPath({section, name})));
        }
    }
}

}  // namespace celview
