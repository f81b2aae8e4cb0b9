#pragma once

#include "document/shot_metadata.h"

namespace celview {

/// The input file and the command-line options that define a document.
struct DocumentSource {
    fs::path file;
    std::vector<std::string> looks;
    std::vector<std::string> assignments;
    bool useSidecar = true;
    /// A shot whose settings override `file` instead of the sidecar. If `file` is empty, the shot's source is opened.
    fs::path png{};
    /// Whether an unresolved node, clip, part, layer or tile name is a warning instead of an error, so that a rename in
    /// another program does not make the viewer's reload fail.
    bool toleratesUnresolvedNames = false;

    /// The path to display in messages and titles.
    const fs::path& displayPath() const { return png.empty() ? file : png; }
};

/// The stack of layers from files and options. Live edits are a merge patch that the caller owns.
class Document {
public:
    /// `baseLayer` is the generated base layer for an input that is not a scene file.
    explicit Document(DocumentSource source, std::optional<DocumentLayer> baseLayer = std::nullopt,
                      std::optional<ShotMetadata> shotMetadata = std::nullopt, const DependencyRecorder& recorder = {});

    const DocumentSource& source() const { return source_; }
    const Warnings& warnings() const { return warnings_; }

    /// The default file for saved edits. Empty for the built-in demo.
    fs::path sidecarPath() const;
    bool usesSidecar() const;
    /// Whether any layer comes from `--look`, `--set` or a shot.
    bool hasOptions() const;

    /// The base layer's patch, and the merge of all layers. Both omit `map.layers`.
    const Json& basePatch() const { return layers_[0].patch; }
    const Json& json() const { return mergedJson_; }
    /// `map.layers` if a higher layer overrides the base layer's; otherwise null.
    const Json& overrideRows() const { return overrideRows_; }
    bool hasRowsFromOption() const { return layers_[mapLayerIndex_].isOption(); }
    /// The metadata of the opened PNG, if any.
    const std::optional<ShotMetadata>& shotMetadata() const { return shotMetadata_; }
    const TileMap& map() const { return autotileCache_.sourceMap(); }

    /// Builds the scene with the merge patch `edits` applied. The cost is independent of the map size.
    Scene buildScene(const Json& edits = Json::object()) const;

    /// Returns the message of `error`, prefixed with its source file and key.
    std::string formatError(const KeyError& error) const;

    /// Returns a warning for each material of `layer` that `scene` does not reference, which is usually a typo.
    Warnings findUnusedMaterials(const DocumentLayer& layer, const Scene& scene) const;

    /// Returns `error` and its additional errors with messages formatted by `formatError`.
    KeyError addSourceToMessages(const KeyError& error) const;

    /// Whether the value at `key` comes from the sidecar.
    bool isSidecarKey(const KeyPath& key) const;
    /// Whether an unresolved name at `key` is only a warning.
    bool toleratesUnresolvedName(const KeyPath& key) const;

    /// Removes each sidecar entry that `error` or its additional errors refer to, and adds a warning. `error` must come
    /// from `addSourceToMessages`. Returns whether any entry was removed.
    bool skipStaleEntries(const KeyError& error);

    /// Returns the patch of `look`, an argument of `--look`, without the material links that match no piece of this
    /// document.
    Json readLook(const std::string& look, Warnings& warnings, const DependencyRecorder& recorder) const;
    /// The paths that `--look` and `--set` reference.
    std::vector<fs::path> listOptionPaths() const;

    /// The writable layer files, in ascending precedence: the sidecar (even if it does not exist) if `useSidecar` is
    /// set, and each JSON file passed to `--look`.
    std::vector<fs::path> listLayerFiles() const;
    /// Returns the patch of the layer `file` without skipped entries, or an empty object if `file` is not a layer.
    Json getLayerPatch(const fs::path& file) const;
    /// `file` is one of `listLayerFiles`.
    void setLayerPatch(const fs::path& file, Json patch);
    /// Merges the layers below the layer `file`. A `file` that is not a layer is treated as the
    /// first look.
    Json mergeLayersBelow(const fs::path& file) const;

private:
    /// The index of the layer that was read from `file`, or the layer count.
    size_t findLayer(const fs::path& file) const;
    /// Sets `errorMessage` if the shot cannot be opened.
    DocumentLayer makeShotLayer(std::string& errorMessage, const DependencyRecorder& recorder);
    void extractTileMap();
    void loadTiledMap(const fs::path& file, std::string& shotError, const DependencyRecorder& recorder);
    Json mergeLayers(size_t layerCount) const;
    void updateMergedJson() { mergedJson_ = mergeLayers(layers_.size()); }
    /// The index of the last layer that contains `key`, or else its nearest ancestor key.
    size_t findLayerByKey(KeyPath key) const;
    /// Skips stale sidecar entries, and warns about unused materials.
    void validateOverrideLayers();

    DocumentSource source_;
    std::vector<DocumentLayer> layers_;
    /// The index of the layer that defines `map.layers`. The rows are moved into `autotileCache_`, unless
    /// `DocumentLayer::isOption` is true.
    size_t mapLayerIndex_ = 0;
    AutotileCache autotileCache_;
    Json overrideRows_;
    std::optional<ShotMetadata> shotMetadata_;
    Json mergedJson_;
    Warnings warnings_;
};

}  // namespace celview
