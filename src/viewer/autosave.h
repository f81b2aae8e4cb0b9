#pragma once

#include "core/json.h"
#include "io/files.h"
#include "platform/platform.h"

namespace celview {

/// Stores the unsaved edits in the user's state directory, for crash recovery.
class Autosave {
public:
    explicit Autosave(const fs::path& documentPath);

    /// Writes `edits` unless equal to `storedEdits_`. Null `edits` delete the autosave file.
    void storeEdits(const Json& edits);

    /// Returns the newest autosave of this document whose process has exited, or an empty path.
    fs::path findOrphanFile() const;

private:
    fs::path directory_ = getStateDirectory().empty() ? "" : getStateDirectory() / "unsaved";
    std::string fileNamePrefix_;
    Json storedEdits_;
};

}  // namespace celview
