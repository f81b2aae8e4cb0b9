#pragma once

#include "viewer/edit_session.h"
#include "world/ray_cast.h"

namespace celview {

/// The selected part or material, which determines the material that the panel edits.
class Selection {
public:
    void selectMaterial(std::string name) {
        *this = {};
        materialName_ = std::move(name);
    }
    void selectPart(const Piece& piece, const ModelMaterial& sourceMaterial);
    void selectHit(const RayHit& hit);

    /// Returns the selected object or tile, or nothing if `scene` no longer contains the item.
    std::optional<OutlinerItem> findItem(const Scene& scene) const;
    /// True if no part and no material other than the default is selected.
    bool isEmpty() const { return pieceKey_.empty() && materialName_ == kDefaultMaterial; }
    /// The name of the part's material in the model file.
    const std::string& partName() const { return sourceMaterialName_; }
    std::optional<Box> computeBounds(const RenderScene& renderScene) const;

    /// Returns the highest-priority material of the selected part or, for a part without one, the name that the first
    /// edit will create.
    std::string getMaterialName(const Scene& scene) const;
    /// Returns the selected material merged with the lower-priority materials.
    Material getEffectiveMaterial(const Scene& scene) const;
    void editMaterial(EditSession& session, const KeyPath& key, const Json& value) const;
    /// `makeMaterialUnique` binds a new material to this piece's part, overriding shared materials. Not supported for a
    /// piece in an array.
    bool canMakeMaterialUnique(const Scene& scene) const;
    void makeMaterialUnique(EditSession& session) const;

    /// Translates the selected object by `offsetInCells` (right, away from the camera). Returns whether the object's
    /// `path` was removed.
    bool moveObject(EditSession& session, const dvec2& offsetInCells) const;

private:
    const Piece* findPiece(const Scene& scene) const;

    std::string materialName_ = kDefaultMaterial;
    KeyPath pieceKey_;
    std::string sourceMaterialName_;
    Json toonParams_ = Json::object();
    std::optional<Box> tileBounds_;
};

}  // namespace celview
