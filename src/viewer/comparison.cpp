#include "viewer/comparison.h"

#include "scene/look.h"

namespace celview {

void Comparison::pinLook(Json look, std::string name) {
    clear();
    look_ = std::move(look);
    name_ = std::move(name);
}

void Comparison::pinImage(Image image, std::string name) {
    clear();
    image_ = std::make_shared<const Image>(std::move(image));
    name_ = std::move(name);
}

RenderScene* Comparison::updateRenderScene(const EditSession& session) {
    if (look_.is_null()) return nullptr;
    if (renderScene_ && std::exchange(sessionRevision_, session.revision()) == session.revision())
        return &*renderScene_;
    Json targetJson = replaceLook(session.effectiveJson(), look_);
    if (renderScene_ && targetJson == effectiveJson_) return &*renderScene_;

    const Json patch = computeMergePatch(session.document().json(), targetJson);
    if (renderScene_) {
        renderScene_->applyEdits(session.document(), patch);
    } else {
        // The files that only the pinned look references are not dependencies of the document.
        AssetCache assetCache = session.loadedScene().renderScene.assetCache();
        assetCache.importContext().recorder = DependencyRecorder();
        renderScene_.emplace(session.document(), std::move(assetCache), patch);
    }
    effectiveJson_ = std::move(targetJson);
    revision_ = Revision::makeUnique();
    return &*renderScene_;
}

std::vector<JsonDifference> Comparison::computeDifferences(const EditSession& session) const {
    return look_.is_null() ? std::vector<JsonDifference>()
                           : computeJsonDifferences(extractLook(session.scene()), look_);
}

}  // namespace celview
