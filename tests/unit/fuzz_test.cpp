#include "support/fuzz_input.h"
#include "support/temp_directory.h"

namespace celview::test {
namespace {

class FuzzRegressionTest : public TempDirectoryTest {
protected:
    static fs::directory_iterator listInputs(const std::string& format) {
        return fs::directory_iterator(fs::path(CELVIEW_SOURCE) / "tests/fuzz/inputs" / format);
    }
};

TEST_F(FuzzRegressionTest, NoStoredInputCausesUnexpectedException) {
    for (const std::string& format : kFuzzedFormats) {
        for (const fs::directory_entry& file : listInputs(format))
            EXPECT_NO_THROW(loadFuzzInput(format, readFile(file), directory)) << file;
    }
}

/// A seed that is rejected would keep the fuzzer from reaching the code after the parser.
TEST_F(FuzzRegressionTest, EverySeedIsAccepted) {
    for (const std::string& format : kFuzzedFormats) {
        int seedCount = 0;
        for (const fs::directory_entry& file : listInputs(format)) {
            if (!file.path().filename().string().starts_with("seed")) continue;
            EXPECT_TRUE(loadFuzzInput(format, readFile(file), directory)) << file;
            ++seedCount;
        }
        EXPECT_GT(seedCount, 0) << format;
    }
}

}  // namespace
}  // namespace celview::test
