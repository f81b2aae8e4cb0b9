#pragma once

#include <functional>
#include <thread>

#include "core/error.h"
#include "core/stopwatch.h"

namespace celview::test {

/// Polls `predicate`, and throws after a timeout of 60 seconds.
inline void waitUntil(const std::string& description, const std::function<bool()>& predicate) {
    for (const Stopwatch stopwatch; !predicate(); std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
        if (stopwatch.getElapsedSeconds() > 60) throw Error("timed out after 60 seconds waiting for {}", description);
    }
}

}  // namespace celview::test
