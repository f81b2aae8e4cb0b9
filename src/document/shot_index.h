#pragma once

// The private index in the user's state directory, which stores the directories that a shot's metadata omits.

#include "document/shot_metadata.h"

namespace celview {

struct ShotIndexEntry {
    /// The base file's path, if the metadata stores only its base name.
    fs::path source;
    /// The base file's directory at the time of the shot.
    fs::path sourceDirectory;
    /// Absolute paths, by the name that the metadata stores.
    StringMap paths;
};

/// Entries are keyed by a hash of `metadata`, so an entry remains valid if `png` is moved or renamed.
ShotIndexEntry readShotIndex(const ShotMetadata& metadata, const fs::path& png);

void writeShotIndex(const ShotMetadata& metadata, const fs::path& png, const ShotIndexEntry& entry);

}  // namespace celview
