#include "core/parallel.h"

#include <ctime>
#include <future>
#include <latch>
#include <thread>

#include <gmock/gmock.h>

#include "core/error.h"

namespace celview::test {
namespace {

using ::testing::Each;

bool hasMultipleCores() {
    return std::thread::hardware_concurrency() > 1;
}

/// Calls `body` on the calling thread and on a pool thread concurrently.
void runOnTwoThreads(const std::function<void()>& body) {
    std::latch startLatch(2);
    parallelFor(2, [&](size_t /*index*/) {
        startLatch.arrive_and_wait();
        body();
    });
}

/// The counts are not atomic, so ThreadSanitizer reports any missing synchronization.
std::vector<int> countVisits(size_t count) {
    std::vector<int> visitCounts(count);
    parallelFor(count, [&](size_t i) { ++visitCounts[i]; });
    return visitCounts;
}

TEST(ParallelForTest, VisitsEachIndexOnce) {
    for (const size_t count : {0, 1, 2, 3, 100'000}) EXPECT_THAT(countVisits(count), Each(1)) << count;
}

TEST(ParallelForTest, GivesEachThreadItsOwnScratch) {
    if (!hasMultipleCores()) GTEST_SKIP() << "requires at least 2 cores";
    std::latch startLatch(2);
    std::array<const int*, 2> addresses{};
    parallelFor<int>(2, [&](size_t i, const int& scratch) {
        addresses[i] = &scratch;
        startLatch.arrive_and_wait();
    });
    EXPECT_NE(addresses[0], addresses[1]);
}

TEST(ParallelForTest, PropagatesExceptionTypeFromPoolThread) {
    if (!hasMultipleCores()) GTEST_SKIP() << "requires at least 2 cores";
    const auto throwOnPoolThread = [caller = std::this_thread::get_id()] {
        if (std::this_thread::get_id() != caller) throw LimitError("pool thread");
    };
    EXPECT_THROW(runOnTwoThreads(throwOnPoolThread), LimitError);
}

TEST(ParallelForTest, WaitsForPoolThreadBeforeRethrowing) {
    if (!hasMultipleCores()) GTEST_SKIP() << "requires at least 2 cores";
    std::vector<int> visitCounts;
    const auto throwOnCaller = [&, caller = std::this_thread::get_id()] {
        if (std::this_thread::get_id() == caller) throw Error("calling thread");
        visitCounts = countVisits(1'000'000);
    };
    EXPECT_THROW(runOnTwoThreads(throwOnCaller), Error);
    EXPECT_EQ(visitCounts.size(), 1'000'000U);
}

TEST(ParallelForTest, SupportsNesting) {
    std::vector<std::vector<int>> rows(64);
    parallelFor(rows.size(), [&](size_t row) { rows[row] = countVisits(64); });
    EXPECT_THAT(rows, Each(std::vector<int>(64, 1)));
}

TEST(ParallelForTest, SupportsConcurrentCallers) {
    std::array<std::future<void>, 4> callers;
    for (std::future<void>& caller : callers) {
        caller = std::async(std::launch::async, [] {
            for (int iteration = 0; iteration < 200; ++iteration) EXPECT_THAT(countVisits(50), Each(1));
        });
    }
    for (std::future<void>& caller : callers) caller.get();
}

TEST(ParallelForTest, ReusesThreads) {
    if (!hasMultipleCores()) GTEST_SKIP() << "requires at least 2 cores";
    // Thread ids are recycled, so count the initializations of a thread-local variable instead.
    std::atomic<unsigned> threadCount{0};
    for (unsigned iteration = 0; iteration < 4 * std::thread::hardware_concurrency(); ++iteration) {
        runOnTwoThreads([&] {
            thread_local bool isCounted = false;
            if (!std::exchange(isCounted, true)) ++threadCount;
        });
    }
    EXPECT_LE(threadCount, std::thread::hardware_concurrency());
}

TEST(ParallelForTest, UsesNoCpuTimeWhenIdle) {
    countVisits(1000);
    const std::clock_t start = std::clock();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));  // The measurement interval.
    EXPECT_LT(std::clock() - start, CLOCKS_PER_SEC / 50);
}

}  // namespace
}  // namespace celview::test
