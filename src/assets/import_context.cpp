#include "assets/import_context.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "assets/image_file.h"

namespace celview {

std::shared_ptr<const Image> ImportContext::loadImageOrWarn(const std::function<Image()>& loadAsset) {
    try {
        return std::make_shared<Image>(loadAsset());
    } catch (const LimitError&) {
        throw;
    } catch (const Error& error) {
        addWarning(fmt::format("{}; drawing without this texture", error.what()));
        return nullptr;
    }
}

std::shared_ptr<const Image> ImportContext::loadImage(const fs::path& file) {
    if (const auto found = images_.find(file); found != images_.end()) {
        replayDependencies(found->second);
        return found->second.value;
    }
    const auto loadAsset = [&] { return decodeImage(recorder.readFile(file), file.string()); };
    const auto loadOrWarn = [&] {
        return previouslyReadableFiles_.contains(file) ? std::make_shared<const Image>(loadAsset())
                                                       : loadImageOrWarn(loadAsset);
    };
    return (images_[file] = loadAndRecord<Image>(loadOrWarn)).value;
}

std::shared_ptr<const Image> ImportContext::loadEmbeddedImage(std::string_view bytes, const std::string& sourceName) {
    if (const auto found = embeddedImages_.find(bytes); found != embeddedImages_.end()) return found->second;
    return embeddedImages_[std::string(bytes)] = loadImageOrWarn([&] { return decodeImage(bytes, sourceName); });
}

std::shared_ptr<const Image> ImportContext::loadReferencedImage(const fs::path& modelFile, const std::string& name) {
    const FileReference reference = findFile(modelFile, name, "texture");
    if (reference.resolvedPath) return loadImage(*reference.resolvedPath);
    addWarning(
        fmt::format("{}: {}; drawing without this texture", modelFile.string(), reference.describeMissing("texture")));
    return nullptr;
}

FileReference ImportContext::findFile(const fs::path& referencingFile, const std::string& name,
                                      std::string_view assetType) {
    FileReference reference = locator_.findFile(referencingFile, name, recorder);
    if (reference.isSubstitute)
        addWarning(fmt::format("{}: {}", referencingFile.string(), reference.describeSubstitute(assetType)));
    if (reference.isSubstitute || !reference.resolvedPath) inexactReferences_.push_back(reference);
    return reference;
}

std::shared_ptr<const Image> ImportContext::getMaskedImage(const std::shared_ptr<const Image>& colorImage,
                                                           const std::shared_ptr<const Image>& maskImage,
                                                           const std::function<Image()>& createMaskedImage) {
    std::shared_ptr<const Image>& maskedImage = maskedImages_[{colorImage, maskImage}];
    if (!maskedImage) maskedImage = std::make_shared<const Image>(createMaskedImage());
    return maskedImage;
}

FileDependencies ImportContext::collectDependencies(const std::function<void()>& loadAsset) {
    const DependencyRecorder parentRecorder = std::exchange(recorder, recorder.makeChild());
    try {
        loadAsset();
    } catch (...) {
        recorder = parentRecorder;
        throw;
    }
    return std::exchange(recorder, parentRecorder).getDependencies();
}

ImportContext ImportContext::copyForReload() const {
    ImportContext reloadContext;
    for (const auto& [file, cachedAsset] : images_) {
        if (!cachedAsset.isUsed && cachedAsset.value.use_count() < 2) continue;
        if (!hasAnyFileChanged(cachedAsset.dependencies)) {
            (reloadContext.images_[file] = cachedAsset).isUsed = false;
        } else if (cachedAsset.value) {
            reloadContext.previouslyReadableFiles_.insert(file);
        }
    }
    for (const auto& [inputs, maskedImage] : maskedImages_) {
        if (maskedImage.use_count() > 1) reloadContext.maskedImages_[inputs] = maskedImage;
    }
    return reloadContext;
}

bool ImportContext::hasTransparentTexels(const std::shared_ptr<const Image>& texture) {
    assert(texture != nullptr);
    const auto [entry, isNew] = transparencyByImage_.try_emplace(texture);
    if (isNew) entry->second = std::ranges::any_of(texture->pixels, [](u8vec4 pixel) { return pixel.a < 128; });
    return entry->second;
}

void ImportContext::addWarning(const std::string& message) {
    if (reportedWarnings_.insert(message).second) warnings_.push_back(message);
}

}  // namespace celview
