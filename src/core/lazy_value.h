#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "core/parallel.h"

namespace celview {

/// A value that is computed at most once, by the first thread that needs it or on the background thread.
template <class T>
class LazyValue {
public:
    LazyValue() = default;
    LazyValue(const LazyValue&) = delete;
    LazyValue& operator=(const LazyValue&) = delete;
    /// Waits for a background computation that has started, and cancels one that has not.
    ~LazyValue() {
        const std::lock_guard lock(state_->mutex);
        state_->isCanceled = true;
        state_->value.reset();
    }

    /// Null until the value has been computed.
    const T* find() const { return state_->isReady ? &*state_->value : nullptr; }

    /// Calls `compute`, unless the value exists or another thread is computing it.
    template <class Function>
    const T& getOrCompute(const Function& compute) const {
        if (!state_->isReady) state_->computeOnce(compute);
        return *state_->value;
    }

    /// Like `getOrCompute`, but returns null instead of waiting. If `compute` throws in the background, the next call
    /// runs it on the caller's thread, which then receives the exception.
    template <class Function>
    const T* findOrRequest(Function compute) const {
        if (state_->hasFailed) return &getOrCompute(compute);
        if (!state_->isReady && !state_->isRequested.exchange(true)) {
            runInBackground([state = state_, compute = std::move(compute)] {
                try {
                    state->computeOnce(compute);
                } catch (...) {
                    state->hasFailed = true;
                }
            });
        }
        return find();
    }

private:
    struct State {
        std::mutex mutex;
        std::optional<T> value;
        bool isCanceled = false;
        std::atomic<bool> isReady{false};
        std::atomic<bool> isRequested{false};
        std::atomic<bool> hasFailed{false};

        template <class Function>
        void computeOnce(const Function& compute) {
            const std::lock_guard lock(mutex);
            if (value || isCanceled) return;
            value.emplace(compute());
            isReady = true;
        }
    };

    /// Shared with a queued task, which may outlive this object.
    std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace celview
