#include "viewer/selection.h"

#include "scene/look.h"

namespace celview {
namespace {

std::string findUnusedMaterialName(const Scene& scene, const std::string& stem) {
    std::string name = stem;
    for (int suffix = 2; scene.materials.contains(name); ++suffix) name = fmt::format("{} {}", stem, suffix);
    return name;
}

std::string getPieceDisplayName(const KeyPath& pieceKey) {
    return pieceKey[0] == "objects" ? pieceKey[1] : "tile " + pieceKey[1];
}

}  // namespace

void Selection::selectPart(const Piece& piece, const ModelMaterial& sourceMaterial) {
    *this = {};
    pieceKey_ = piece.key;
    sourceMaterialName_ = sourceMaterial.name;
    toonParams_ = sourceMaterial.toon;
}

void Selection::selectHit(const RayHit& hit) {
    selectPart(*hit.piece, *hit.material);
    tileBounds_ = hit.bounds;
}

const Piece* Selection::findPiece(const Scene& scene) const {
    for (const Piece* piece : pieceKey_.empty() ? std::vector<const Piece*>() : scene.listPieces()) {
        if (piece->key == pieceKey_) return piece;
    }
    return nullptr;
}

std::optional<OutlinerItem> Selection::findItem(const Scene& scene) const {
    if (findPiece(scene) == nullptr) return std::nullopt;
    return OutlinerItem{pieceKey_[0] == "objects" ? OutlinerItem::Kind::Object : OutlinerItem::Kind::Tile,
                        pieceKey_[1]};
}

std::optional<Box> Selection::computeBounds(const RenderScene& renderScene) const {
    const std::optional<OutlinerItem> selectedItem = findItem(renderScene.scene());
    if (!selectedItem) return std::nullopt;
    if (selectedItem->kind == OutlinerItem::Kind::Tile) return tileBounds_;
    const auto instance = std::ranges::find(renderScene.instances(), selectedItem->name, &MeshInstance::name);
    return instance == renderScene.instances().end() ? std::nullopt : std::optional(instance->computePosedBounds());
}

std::string Selection::getMaterialName(const Scene& scene) const {
    const Piece* piece = findPiece(scene);
    if (piece == nullptr) return scene.materials.contains(materialName_) ? materialName_ : kDefaultMaterial;
    if (const StringList names = listMaterialOverrides(scene, *piece, sourceMaterialName_); !names.empty())
        return names.back();
    return findUnusedMaterialName(scene,
                                  sourceMaterialName_.empty() ? getPieceDisplayName(pieceKey_) : sourceMaterialName_);
}

bool Selection::canMakeMaterialUnique(const Scene& scene) const {
    const Piece* piece = findPiece(scene);
    return piece != nullptr && pieceKey_.size() == 2 && !sourceMaterialName_.empty() &&
           !piece->parts.contains(sourceMaterialName_) && scene.listPieces().size() > 1;
}

void Selection::makeMaterialUnique(EditSession& session) const {
    const std::string name =
        findUnusedMaterialName(session.scene(), getPieceDisplayName(pieceKey_) + " " + sourceMaterialName_);
    Json patch{{"materials", {{name, Json::object()}}}};
    getOrCreateValue(patch, pieceKey_ + KeyPath{"parts", sourceMaterialName_}) = name;
    session.applyEdit({}, patch);
}

Material Selection::getEffectiveMaterial(const Scene& scene) const {
    const Piece* piece = findPiece(scene);
    return piece != nullptr
               ? resolveMaterial(scene, toonParams_, listMaterialOverrides(scene, *piece, sourceMaterialName_))
               : resolveMaterial(scene, Json::object(), {getMaterialName(scene)});
}

void Selection::editMaterial(EditSession& session, const KeyPath& key, const Json& value) const {
    const std::string name = getMaterialName(session.scene());
    Json patch;
    getOrCreateValue(patch, KeyPath{"materials", name} + key) = value;
    if (!session.scene().materials.contains(name)) {
        if (value.is_null()) return;
        // An unnamed part is bound per piece, since it is unrelated to unnamed parts of other models. A piece in an
        // array cannot be addressed by a merge patch, so it uses the global `parts` table.
        getOrCreateValue(patch, sourceMaterialName_.empty() && pieceKey_.size() == 2
                                    ? pieceKey_ + KeyPath{"material"}
                                    : KeyPath{"parts", sourceMaterialName_}) = name;
    }
    session.applyEdit({}, patch);
}

bool Selection::moveObject(EditSession& session, const dvec2& offsetInCells) const {
    const std::optional<OutlinerItem> selectedItem = findItem(session.scene());
    if (!selectedItem || selectedItem->kind != OutlinerItem::Kind::Object)
        throw Error("cannot move {}: expected an object; select an object first",
                    selectedItem ? "the tile " + selectedItem->name : "an empty selection");
    const Object& object = session.scene().objects.at(selectedItem->name);

    // Snap the direction to the map axis nearest to the camera's right vector.
    const dvec3 right = session.camera.computeBasis()[0];
    const dmat3 yawRotation = makeAxisRotation(1, 90 * std::round(glm::degrees(std::atan2(-right.z, right.x)) / 90));
    const dvec3 cellSize = session.scene().map->layers.empty()
                               ? dvec3(computeBounds(session.renderScene()).value_or(Box{dvec3(0), dvec3(1)}).radius())
                               : session.scene().layout.cellSize;
    const dvec3 position = dvec3(object.computeTransform(session.playback.time)[3]) +
                           yawRotation * dvec3(offsetInCells.x, 0, -offsetInCells.y) * cellSize;
    const bool hadPath = !object.properties.pathPoints.empty();
    session.applyEdit({"objects", selectedItem->name}, {{"position", encodeValue(position)}, {"path", nullptr}});
    return hadPath;
}

}  // namespace celview
