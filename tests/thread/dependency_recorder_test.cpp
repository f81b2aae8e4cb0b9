#include <random>

#include <gmock/gmock.h>

#include "core/parallel.h"
#include "io/file_dependencies.h"
#include "io/files.h"

namespace celview::test {
namespace {

class DependencyRecorderTest : public ::testing::Test {
protected:
    DependencyRecorderTest() { createDirectories(directory); }
    ~DependencyRecorderTest() override {
        std::error_code ignoredError;
        fs::remove_all(directory, ignoredError);
    }

    fs::path directory = fs::temp_directory_path() / ("celview-recorder-" + std::to_string(std::random_device{}()));
};

TEST_F(DependencyRecorderTest, RecordsReadsOnWorkerThreads) {
    std::vector<fs::path> files(64);
    for (size_t i = 0; i < files.size(); ++i) {
        files[i] = directory / std::to_string(i);
        writeFile(files[i], std::to_string(i));
    }
    const DependencyRecorder parent;
    const DependencyRecorder child = parent.makeChild();
    parallelFor(files.size(), [&](size_t i) { child.readFile(files[i]); });
    for (const FileDependencies& dependencies : {parent.getDependencies(), child.getDependencies()}) {
        ASSERT_EQ(dependencies.size(), files.size());
        for (size_t i = 0; i < files.size(); ++i)
            EXPECT_EQ(dependencies.at(files[i]).hash, computeContentHash(std::to_string(i)));
    }
}

TEST_F(DependencyRecorderTest, ChildOmitsDependenciesOfParent) {
    const DependencyRecorder parent;
    const DependencyRecorder child = parent.makeChild();
    EXPECT_FALSE(parent.isFile(directory / "missing.png"));
    EXPECT_TRUE(parent.getDependencies().contains(directory / "missing.png"));
    EXPECT_TRUE(child.getDependencies().empty());
}

}  // namespace
}  // namespace celview::test
