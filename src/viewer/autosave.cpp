#include "viewer/autosave.h"

#include "core/error.h"
#include "io/file_dependencies.h"

namespace celview {

Autosave::Autosave(const fs::path& documentPath)
    : fileNamePrefix_(computeContentHash(resolvePath("", documentPath.string()).string()) + "-") {}

void Autosave::storeEdits(const Json& edits) {
    if (directory_.empty() || std::exchange(storedEdits_, edits) == edits) return;
    const fs::path file = directory_ / fmt::format("{}{}.json", fileNamePrefix_, getProcessId());
    std::error_code errorCode;
    if (edits.is_null()) return void(fs::remove(file, errorCode));
    createDirectories(directory_);
    writeFile(file, serializeJson(edits, 2));
}

fs::path Autosave::findOrphanFile() const {
    fs::path newestFile;
    std::error_code errorCode;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory_, errorCode)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with(fileNamePrefix_) || isProcessRunning(std::atoi(&name[fileNamePrefix_.size()]))) continue;
        if (newestFile.empty() || getFileStatus(entry) > getFileStatus(newestFile)) newestFile = entry;
    }
    return newestFile;
}

}  // namespace celview
