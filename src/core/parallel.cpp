#include "core/parallel.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>

namespace celview {
namespace {

/// The state of one `runWorkers` call. Queued pool tasks share ownership, because they may start after the call
/// returns.
class WorkerGroup {
public:
    explicit WorkerGroup(const std::function<void()>& worker) : worker_(&worker) {}

    /// Does nothing after `closeAndWait` has been called.
    void runWorker() {
        std::unique_lock lock(mutex_);
        const std::function<void()>* worker = worker_;
        if (worker == nullptr) return;
        ++activeCount_;
        lock.unlock();
        try {
            (*worker)();
        } catch (...) {
            recordCurrentException();
        }
        lock.lock();
        if (--activeCount_ == 0) idleCondition_.notify_one();
    }

    void recordCurrentException() {
        const std::lock_guard lock(mutex_);
        if (!exception_) exception_ = std::current_exception();
    }

    /// Waits for the workers that have started, and rethrows the first recorded exception.
    void closeAndWait() {
        std::unique_lock lock(mutex_);
        worker_ = nullptr;
        idleCondition_.wait(lock, [this] { return activeCount_ == 0; });
        if (exception_) std::rethrow_exception(std::exchange(exception_, nullptr));
    }

private:
    std::mutex mutex_;
    std::condition_variable idleCondition_;
    const std::function<void()>* worker_;
    size_t activeCount_ = 0;
    std::exception_ptr exception_;
};

std::atomic<size_t> backgroundTaskCount{0};

size_t getCoreCount() {
    static const size_t coreCount = std::max(std::thread::hardware_concurrency(), 1U);
    return coreCount;
}

/// Starts the pool on first use. Idle pool threads block on a condition variable.
asio::thread_pool& getWorkerPool() {
    static asio::thread_pool pool(getCoreCount() - 1);
    return pool;
}

}  // namespace

void runInBackground(std::function<void()> task) {
    // Construct the worker pool first, so that it is destroyed after `backgroundThread`, which uses it.
    getWorkerPool();
    static asio::thread_pool backgroundThread(1);
    ++backgroundTaskCount;
    asio::post(backgroundThread, [task = std::move(task)] {
        task();
        --backgroundTaskCount;
    });
}

size_t countBackgroundTasks() {
    return backgroundTaskCount;
}

void runWorkers(size_t maxWorkerCount, const std::function<void()>& worker) {
    const size_t workerCount = std::min(maxWorkerCount, getCoreCount());
    if (workerCount == 0) return;
    if (workerCount == 1) return worker();

    const auto group = std::make_shared<WorkerGroup>(worker);
    try {
        for (size_t i = 1; i < workerCount; ++i) asio::post(getWorkerPool(), [group] { group->runWorker(); });
        group->runWorker();
    } catch (...) {
        // If `post` fails to allocate, the tasks already queued still reference `worker`.
        group->recordCurrentException();
    }
    group->closeAndWait();
}

}  // namespace celview
