#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "core/error.h"
#include "core/image.h"
#include "io/asset_path_search.h"
#include "io/file_dependencies.h"
#include "io/files.h"

namespace celview {

struct MtlFile;

/// A cached asset, with the file dependencies and warnings recorded while loading it.
template <class T>
struct CachedAsset {
    std::shared_ptr<const T> value;
    FileDependencies dependencies;
    Warnings warnings;
    /// Whether the asset was requested since the last reload.
    bool isUsed = true;
    /// References that were missing or substituted. A reload resolves each reference again.
    std::vector<FileReference> inexactReferences;
};

/// The state shared by the model importers: the image cache, the warnings, the dependency recorder and the progress
/// callback.
class ImportContext {
public:
    /// Importers read and probe every file through `recorder`. Copies of an `ImportContext` share one dependency
    /// record.
    DependencyRecorder recorder;

    /// Returns null and adds a warning if `file` cannot be read or decoded.
    std::shared_ptr<const Image> loadImage(const fs::path& file);
    /// Like `loadImage`, for an image embedded in a model. Cached by content, because a kit's models often embed the
    /// same atlas.
    std::shared_ptr<const Image> loadEmbeddedImage(std::string_view bytes, const std::string& sourceName);
    /// Like `loadImage`, for the path `name` in the file `modelFile`, resolved by FileLocator.
    std::shared_ptr<const Image> loadReferencedImage(const fs::path& modelFile, const std::string& name);

    /// Resolves the path `name` in `referencingFile`, and warns if a substitute is used. `assetType` is a noun such as
    /// "texture".
    FileReference findFile(const fs::path& referencingFile, const std::string& name, std::string_view assetType);
    /// Records the file that `name` resolves to as a dependency without reading it, so that no output overwrites it.
    void recordReference(const fs::path& referencingFile, const std::string& name) {
        locator_.findFile(referencingFile, name, recorder);
    }

    /// Calls `createMaskedImage` once for each pair of images. `colorImage` may be null.
    std::shared_ptr<const Image> getMaskedImage(const std::shared_ptr<const Image>& colorImage,
                                                const std::shared_ptr<const Image>& maskImage,
                                                const std::function<Image()>& createMaskedImage);

    /// The parsed MTL files of this load, by path.
    std::map<fs::path, CachedAsset<MtlFile>> mtlFiles;

    /// Whether any texel of `texture` has an alpha below 128.
    bool hasTransparentTexels(const std::shared_ptr<const Image>& texture);

    /// Called with the fraction of a model file that has been loaded, and with 1 on completion.
    std::function<void(const fs::path&, double)> reportProgress = [](const fs::path& /*file*/, double /*fraction*/) {};

    /// Ignores a duplicate `message`.
    void addWarning(const std::string& message);
    const Warnings& warnings() const { return warnings_; }

    /// Calls `loadAsset`, and returns the dependencies recorded during the call, including any that `recorder` already
    /// contained.
    FileDependencies collectDependencies(const std::function<void()>& loadAsset);

    template <class T, class Loader>
    CachedAsset<T> loadAndRecord(const Loader& loadAsset) {
        CachedAsset<T> cachedAsset;
        const auto warningCount = std::ssize(warnings_);
        const auto referenceCount = std::ssize(inexactReferences_);
        cachedAsset.dependencies = collectDependencies([&] { cachedAsset.value = loadAsset(); });
        cachedAsset.warnings.assign(warnings_.begin() + warningCount, warnings_.end());
        cachedAsset.inexactReferences.assign(inexactReferences_.begin() + referenceCount, inexactReferences_.end());
        return cachedAsset;
    }

    /// Records the dependencies and warnings of `cachedAsset` again, as an uncached load would.
    template <class T>
    void replayDependencies(CachedAsset<T>& cachedAsset) {
        cachedAsset.isUsed = true;
        for (const auto& [file, dependency] : cachedAsset.dependencies) recorder.recordDependency(file, dependency);
        for (const std::string& warning : cachedAsset.warnings) addWarning(warning);
    }

    /// Whether loading `cachedAsset` again would read the same files with the same contents.
    template <class T>
    bool isUpToDate(const CachedAsset<T>& cachedAsset) {
        return !hasAnyFileChanged(cachedAsset.dependencies) &&
               std::ranges::all_of(cachedAsset.inexactReferences, [&](const FileReference& reference) {
                   return locator_.findFile(reference.referencingFile, reference.name, recorder).resolvedPath ==
                          reference.resolvedPath;
               });
    }

    /// Returns a context with the images that are in use and unchanged. In the returned context, failing to read a
    /// changed image is an error, not a warning.
    ImportContext copyForReload() const;

private:
    std::shared_ptr<const Image> loadImageOrWarn(const std::function<Image()>& loadAsset);

    std::map<std::string, std::shared_ptr<const Image>, std::less<>> embeddedImages_;
    std::map<fs::path, CachedAsset<Image>> images_;
    std::set<fs::path> previouslyReadableFiles_;
    std::map<std::shared_ptr<const Image>, bool> transparencyByImage_;
    /// Keyed by color image and mask.
    std::map<std::array<std::shared_ptr<const Image>, 2>, std::shared_ptr<const Image>> maskedImages_;
    FileLocator locator_;
    std::vector<FileReference> inexactReferences_;
    Warnings warnings_;
    std::set<std::string> reportedWarnings_;
};

}  // namespace celview
