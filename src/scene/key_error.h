#pragma once

#include "core/error.h"
#include "core/json.h"
#include "core/text.h"

namespace celview {

/// An error at `key` of the merged document. `Document` maps the key to its source file.
class KeyError : public Error {
public:
    KeyError(KeyPath keyPath, const std::string& message) : Error("{}", message), key(std::move(keyPath)) {}

    /// This error, followed by `additionalErrors`.
    std::vector<KeyError> listErrors() const {
        std::vector<KeyError> errors{{key, what()}};
        errors.insert(errors.end(), additionalErrors.begin(), additionalErrors.end());
        return errors;
    }

    KeyPath key;
    /// Independent errors from the same pass, so that N stale entries need one pass instead of N.
    std::vector<KeyError> additionalErrors;
};

/// Collects the errors of independent entries.
class KeyErrorList {
public:
    void add(KeyPath key, const std::string& message) { errors_.emplace_back(std::move(key), message); }

    /// Calls `action`, and adds any KeyError thrown.
    template <class Action>
    void capture(const Action& action) {
        try {
            action();
        } catch (const KeyError& error) {
            errors_.push_back(error);
        }
    }

    /// Returns a "did you mean" suffix from the keys of `definitions`. The search is linear, so only the first
    /// `kMaxSuggestions` errors get a suggestion.
    template <class Map>
    std::string suggestName(std::string_view name, const Map& definitions) const {
        constexpr size_t kMaxSuggestions = 20;
        return errors_.size() < kMaxSuggestions ? formatSuggestion(name, collectKeys(definitions)) : "";
    }

    /// Adds an error at `key` unless `definitions` contains `name`. `category` is the entity type for the message.
    template <class Map>
    void checkDefined(const Map& definitions, std::string_view category, const std::string& name, const KeyPath& key) {
        if (!definitions.contains(name))
            add(key, fmt::format("undefined {} \"{}\"{}", category, name, suggestName(name, definitions)));
    }

    const std::vector<KeyError>& errors() const { return errors_; }

    void throwIfNotEmpty() const {
        if (errors_.empty()) return;
        KeyError firstError = errors_[0];
        firstError.additionalErrors.assign(errors_.begin() + 1, errors_.end());
        throw KeyError(firstError);
    }

private:
    std::vector<KeyError> errors_;
};

/// Returns `action()`. On a KeyError, calls `skipStaleKeys(error)` to remove keys from the input of `action`. Retries
/// if `skipStaleKeys` returns true, and rethrows otherwise.
template <class Action, class SkipStaleKeys>
auto retryWithoutStaleKeys(const Action& action, const SkipStaleKeys& skipStaleKeys) {
    for (;;) {
        try {
            return action();
        } catch (const KeyError& error) {
            if (!skipStaleKeys(error)) throw;
        }
    }
}

}  // namespace celview
