#pragma once

#include <gmock/gmock.h>

#include "core/error.h"
#include "core/image.h"
#include "support/process.h"

namespace celview::test {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// The optional corpus of third-party assets, next to the checkout.
inline const fs::path kCorpusDirectory = fs::path(CELVIEW_SOURCE).parent_path() / "shared" / "corpus";

#define SKIP_WITHOUT_CORPUS() \
    if (!fs::exists(kCorpusDirectory)) GTEST_SKIP() << "corpus directory not found: " << kCorpusDirectory

Json makeJson(std::string_view text);
/// `base` with the merge patch `patch` applied.
Json patchJson(Json base, std::string_view patch);

/// Returns the message of the `Error` that `action` throws, or "(no error)".
std::string captureError(const std::function<void()>& action);

/// Returns the number of entries in `directory`, non-recursively.
size_t countFiles(const fs::path& directory);

/// Gives each test an empty temporary directory, which is kept if the test fails.
class TempDirectoryTest : public ::testing::Test {
protected:
    TempDirectoryTest();
    ~TempDirectoryTest() override;

    fs::path createFile(const std::string& name, std::string_view contents) const;
    fs::path writeImage(const std::string& name, ivec2 size, const std::vector<u8vec4>& pixels) const;
    Image readImage(const std::string& name) const;

    /// Runs the shipped binary in `directory`.
    ProcessResult runCelview(StringList arguments) const;
    /// Returns the output of `celview render` for `file`. Throws if the command fails.
    Image renderFile(const std::string& file, ivec2 size, StringList options = {}) const;
    Image renderDocument(const Json& scene, ivec2 size, StringList options = {}) const;

    fs::path directory;
};

}  // namespace celview::test
