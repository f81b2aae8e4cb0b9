#include "core/lazy_value.h"

#include <latch>

#include <gmock/gmock.h>

#include "../support/wait.h"

namespace celview::test {
namespace {

void waitForBackgroundTasks() {
    waitUntil("the background thread", [] { return countBackgroundTasks() == 0; });
}

TEST(LazyValueTest, ComputesOnceForConcurrentCallers) {
    const LazyValue<int> value;
    std::atomic<int> callCount{0};
    const auto compute = [&] { return ++callCount; };
    value.findOrRequest(compute);
    parallelFor(16, [&](size_t /*index*/) { EXPECT_EQ(value.getOrCompute(compute), 1); });
    waitForBackgroundTasks();
    EXPECT_EQ(callCount, 1);
}

TEST(LazyValueTest, DestructionCancelsQueuedComputation) {
    std::latch releaseLatch(1);
    runInBackground([&] { releaseLatch.wait(); });
    std::atomic<int> callCount{0};
    EXPECT_EQ(LazyValue<int>().findOrRequest([&] { return ++callCount; }), nullptr);
    releaseLatch.count_down();
    waitForBackgroundTasks();
    EXPECT_EQ(callCount, 0);
}

TEST(LazyValueTest, BackgroundErrorReachesNextCaller) {
    const LazyValue<int> value;
    const auto compute = []() -> int { throw Error("failure"); };
    EXPECT_EQ(value.findOrRequest(compute), nullptr);
    waitForBackgroundTasks();
    EXPECT_THROW(value.findOrRequest(compute), Error);
}

}  // namespace
}  // namespace celview::test
