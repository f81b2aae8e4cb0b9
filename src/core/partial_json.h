#pragma once

#include <functional>

#include "core/json.h"

namespace celview {

/// Selects the parts of a large JSON text that are not converted to `Json` values.
struct PartialJsonOptions {
    /// An array of unsigned numbers at the key `rawArrayKey` is left as text, which the caller validates.
    std::string_view rawArrayKey{};
    /// If set, parsing stops before the first top-level key for which `isStopKey` returns true.
    std::function<bool(const std::string&)> isStopKey{};
};

struct PartialJson {
    /// Each raw array is replaced with its index in `rawArrays`.
    Json root = Json::object();
    /// The text between the brackets of each raw array, as views into the input.
    std::vector<std::string_view> rawArrays;
};

/// Like `parseJson` with `DuplicateKeyPolicy::KeepLast`, but skips the values that `options` selects.
PartialJson parsePartialJson(std::string_view text, const std::string& sourceName, const PartialJsonOptions& options);

}  // namespace celview
