#pragma once

#include "core/error.h"

namespace celview {

/// Prefixes the message of `error` with the formatted context and ": ". Call `addErrorContext` in a `catch (Error&
/// error)` block and rethrow with `throw;`, which preserves the dynamic type, such as LimitError.
template <class... Args>
void addErrorContext(Error& error, fmt::format_string<Args...> format, Args&&... args) {
    error = Error("{}: {}", fmt::format(format, std::forward<Args>(args)...), error.what());
}

}  // namespace celview
