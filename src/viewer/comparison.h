#pragma once

#include "viewer/edit_session.h"

namespace celview {

/// Side B of the A/B wipe: the same scene with another look, or an image.
class Comparison {
public:
    void pinLook(Json look, std::string name);
    void pinImage(Image image, std::string name);
    void clear() { *this = {}; }

    bool isPinned() const { return !name_.empty(); }
    const std::string& name() const { return name_; }
    /// Returns null unless side B is an image.
    const std::shared_ptr<const Image>& image() const { return image_; }

    /// Returns the current scene of `session` with `look_` applied, or null unless side B is a look.
    RenderScene* updateRenderScene(const EditSession& session);
    Revision revision() const { return revision_; }
    /// Must be called after the session's files are reloaded.
    void invalidateRenderScene() { renderScene_.reset(); }

    /// Returns the keys that differ between the session's look (`JsonDifference::a`) and `look_` (`JsonDifference::b`).
    std::vector<JsonDifference> computeDifferences(const EditSession& session) const;

    /// The fraction of the viewport width that displays side A.
    double wipeFraction = 0.5;

private:
    std::string name_;
    Json look_;
    std::shared_ptr<const Image> image_;
    std::optional<RenderScene> renderScene_;
    Json effectiveJson_ = Json::object();
    Revision sessionRevision_;
    Revision revision_;
};

}  // namespace celview
