#include "support/temp_directory.h"

namespace celview::test {
namespace {

using WriteFileTest = TempDirectoryTest;

TEST_F(WriteFileTest, RefusesToReplaceReadOnlyFile) {
    const fs::path file = createFile("locked.json", "old");
    fs::permissions(file, fs::perms::owner_read | fs::perms::group_read);
    fs::create_symlink("locked.json", directory / "link.json");
    for (const fs::path& path : {file, directory / "link.json"}) {
        EXPECT_THAT(captureError([&] { writeFile(path, "new"); }), HasSubstr("read-only"));
        EXPECT_THAT(captureError([&] { checkWritable(path); }), HasSubstr("read-only"));
    }
    EXPECT_EQ(readFile(file), "old");
    EXPECT_EQ(countFiles(directory), 2U);
}

TEST_F(WriteFileTest, WritesThroughChainOfDanglingLinks) {
    fs::create_directory(directory / "store");
    fs::create_symlink("store/second", directory / "first");
    fs::create_symlink("target", directory / "store/second");
    writeFile(directory / "first", "new");
    EXPECT_TRUE(fs::is_symlink(directory / "first"));
    EXPECT_TRUE(fs::is_symlink(directory / "store/second"));
    EXPECT_EQ(readFile(directory / "store/target"), "new");
}

TEST_F(WriteFileTest, KeepsLinkWhoseTargetCannotBeCreated) {
    fs::create_symlink("cycle", directory / "cycle");
    fs::create_symlink("missing/target", directory / "orphan");
    for (const char* name : {"cycle", "orphan"}) {
        EXPECT_THAT(captureError([&] { writeFile(directory / name, "new"); }), HasSubstr("cannot write the file"));
        EXPECT_TRUE(fs::is_symlink(directory / name));
    }
}

}  // namespace
}  // namespace celview::test
