#include "core/json.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "core/error.h"
#include "core/text.h"

namespace celview {

std::string formatJsonError(const Json::exception& error) {
    constexpr size_t kMaxMessageLength = 240;
    const std::string message = error.what();
    return message.substr(message.find("] ") + 2, kMaxMessageLength);
}

std::string serializeJson(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

KeyPath parseKeyPath(std::string_view text) {
    if (!text.starts_with('/')) {
        const std::vector<std::string> keys = splitString(text, '.');
        return {keys.begin(), keys.end()};
    }
    KeyPath path;
    try {
        for (Json::json_pointer pointer{std::string(text)}; !pointer.empty(); pointer.pop_back()) {
            path.push_back(pointer.back());
        }
    } catch (const Json::exception&) {
        throw Error("{}: invalid escape in a JSON pointer; write ~ as ~0 and / as ~1", text);
    }
    std::ranges::reverse(path);
    return path;
}

std::string formatKeyPath(const KeyPath& path) {
    if (std::ranges::none_of(path, [](const std::string& key) { return key.find('.') != std::string::npos; })) {
        return fmt::format("{}", fmt::join(path, "."));
    }
    Json::json_pointer pointer;
    for (const std::string& key : path) pointer /= key;
    return pointer.to_string();
}

KeyPath operator+(KeyPath path, const KeyPath& suffix) {
    path.insert(path.end(), suffix.begin(), suffix.end());
    return path;
}

const Json* findValue(const Json& root, const KeyPath& path) {
    const Json* value = &root;
    for (const std::string& key : path) {
        if (value->is_array()) {
            size_t index = value->size();
            std::from_chars(key.data(), key.data() + key.size(), index);
            if (index >= value->size()) return nullptr;
            value = &(*value)[index];
        } else {
            const auto found = value->find(key);
            if (found == value->end()) return nullptr;
            value = &*found;
        }
    }
    return value;
}

Json& getOrCreateValue(Json& root, const KeyPath& path) {
    Json* value = &root;
    for (const std::string& key : path) {
        if (!value->is_object()) *value = Json::object();
        value = &(*value)[key];
    }
    return *value;
}

void appendPatch(Json& patch, const Json& nextPatch) {
    if (!nextPatch.is_object() || !patch.is_object()) {
        patch = nextPatch;
        return;
    }
    for (const auto& [key, value] : nextPatch.items()) appendPatch(patch[key], value);
}

void eraseValue(Json& root, KeyPath path) {
    if (path.empty() || findValue(root, path) == nullptr) return;
    for (size_t length = 1; length < path.size(); ++length) {
        if (findValue(root, {path.begin(), path.begin() + static_cast<ptrdiff_t>(length)})->is_array())
            path.resize(length);
    }
    getOrCreateValue(root, {path.begin(), path.end() - 1}).erase(path.back());
}

Json applyMergePatch(Json base, const Json& patch) {
    base.merge_patch(patch);
    return base;
}

Json computeMergePatch(const Json& source, const Json& target) {
    Json patch = Json::object();
    for (const auto& [key, value] : source.items()) {
        if (!target.contains(key)) patch[key] = nullptr;
    }
    for (const auto& [key, value] : target.items()) {
        const auto oldValue = source.find(key);
        if (oldValue != source.end() && *oldValue == value) continue;
        patch[key] = oldValue != source.end() && oldValue->is_object() && value.is_object()
                         ? computeMergePatch(*oldValue, value)
                         : value;
    }
    return patch;
}

std::vector<KeyPath> collectLeafPaths(const Json& root) {
    std::vector<KeyPath> leafPaths;
    for (const auto& [key, value] : root.items()) {
        if (!value.is_object() || value.empty()) {
            leafPaths.push_back({key});
            continue;
        }
        for (const KeyPath& childPath : collectLeafPaths(value)) leafPaths.push_back(KeyPath{key} + childPath);
    }
    return leafPaths;
}

Json getValueOrNull(const Json& root, const KeyPath& path) {
    const Json* value = findValue(root, path);
    return value != nullptr ? *value : Json();
}

std::vector<JsonDifference> computeJsonDifferences(const Json& a, const Json& b) {
    std::set<KeyPath> keys;
    for (const Json& patch : {computeMergePatch(a, b), computeMergePatch(b, a)}) {
        for (const KeyPath& key : collectLeafPaths(patch)) keys.insert(key);
    }
    std::vector<JsonDifference> differences;
    for (const KeyPath& key : keys) {
        JsonDifference difference{key, getValueOrNull(a, key), getValueOrNull(b, key)};
        if (!difference.a.is_object() && !difference.b.is_object()) differences.push_back(std::move(difference));
    }
    return differences;
}

}  // namespace celview
