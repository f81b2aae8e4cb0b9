#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace celview {

/// Calls `worker` on this thread, and on each thread of the shared pool that becomes free before that call returns, up
/// to `maxWorkerCount` calls in total. Waits for all calls, then rethrows the first exception. Never waits for a
/// pool thread to become free, so nested and concurrent calls cannot deadlock.
void runWorkers(size_t maxWorkerCount, const std::function<void()>& worker);

/// Queues `task`, which must not throw, on a background thread. Tasks run one at a time, in order, and may call
/// `parallelFor`.
void runInBackground(std::function<void()> task);
/// The number of tasks passed to `runInBackground` that have not returned.
size_t countBackgroundTasks();

/// Calls `body(i, scratch)` for each i in [0, count) on all cores, and propagates exceptions. Each thread has its own
/// `Scratch`.
template <class Scratch, class Body>
void parallelFor(size_t count, const Body& body) {
    std::atomic<size_t> nextIndex{0};
    runWorkers(count, [&] {
        Scratch scratch{};
        for (size_t i = nextIndex++; i < count; i = nextIndex++) body(i, scratch);
    });
}

template <class Body>
void parallelFor(size_t count, const Body& body) {
    parallelFor<int>(count, [&](size_t i, int /*unused*/) { body(i); });
}

}  // namespace celview
