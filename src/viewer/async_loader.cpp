#include "viewer/async_loader.h"

namespace celview {
namespace {

/// `LoadCanceled` is not derived from `Error`, which importers catch in order to skip one invalid file.
struct LoadCanceled {};

}  // namespace

AsyncLoader::AsyncLoader(DocumentSource source, AssetCache assetCache) {
    source.toleratesUnresolvedNames = true;
    progress_->fileNameAndFraction = {source.file.filename().string(), 0};
    // Captures a weak pointer, because the `RenderScene` keeps the asset cache after this loader is destroyed.
    assetCache.importContext().reportProgress = [weakProgress = std::weak_ptr(progress_)](const fs::path& file,
                                                                                          double fraction) {
        const std::shared_ptr<Progress> progress = weakProgress.lock();
        if (!progress) return;
        if (progress->isCanceled) throw LoadCanceled();
        const std::lock_guard lock(progress->mutex);
        progress->fileNameAndFraction = {file.filename().string(), fraction};
    };
    sceneFuture_ = std::async(std::launch::async, [this, source, assetCache = std::move(assetCache)] {
        return loadScene(source, assetCache, recorder_);
    });
}

bool AsyncLoader::isDone(double timeoutSeconds) const {
    return sceneFuture_.wait_for(std::chrono::duration<double>(timeoutSeconds)) == std::future_status::ready;
}

LoadedScene AsyncLoader::takeResult() {
    try {
        return sceneFuture_.get();
    } catch (const std::bad_alloc&) {
        throw Error("{}: out of memory while loading the file", progress().first);
    }
}

std::pair<std::string, double> AsyncLoader::progress() const {
    const std::lock_guard lock(progress_->mutex);
    return progress_->fileNameAndFraction;
}

}  // namespace celview
