#pragma once

#include <atomic>
#include <future>
#include <mutex>

#include "app/scene_loader.h"

namespace celview {

/// Loads a document on a worker thread. The destructor cancels the load.
class AsyncLoader {
public:
    explicit AsyncLoader(DocumentSource source, AssetCache assetCache = {});
    ~AsyncLoader() { progress_->isCanceled = true; }
    AsyncLoader(const AsyncLoader&) = delete;
    AsyncLoader& operator=(const AsyncLoader&) = delete;

    bool isDone(double timeoutSeconds = 0) const;
    /// Returns the loaded scene, or rethrows the worker's exception.
    LoadedScene takeResult();
    /// The files that the load read or probed, even on failure. The list is complete only once `isDone` returns true.
    FileDependencies getDependencies() const { return recorder_.getDependencies(); }

    /// Returns the name of the file being read and the completed fraction of that file.
    std::pair<std::string, double> progress() const;

private:
    struct Progress {
        std::mutex mutex;
        std::pair<std::string, double> fileNameAndFraction;
        std::atomic<bool> isCanceled = false;
    };

    std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
    DependencyRecorder recorder_;
    std::future<LoadedScene> sceneFuture_;
};

}  // namespace celview
