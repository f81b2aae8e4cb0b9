#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>

namespace celview {

/// A failure that the user can act on. The message is displayed verbatim.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Input that exceeds a documented limit. A `LimitError` is fatal even where a missing file would only cause a warning.
class LimitError : public Error {
public:
    using Error::Error;
};

using Warnings = std::vector<std::string>;

}  // namespace celview
