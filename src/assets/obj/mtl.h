#pragma once

#include "assets/import_context.h"
#include "assets/model.h"

namespace celview {

/// The materials defined in MTL files. Textures are loaded lazily, by `loadMaterial`.
class MaterialLibrary {
public:
    explicit MaterialLibrary(ImportContext& context) : context_(context) {}

    /// `file` is the source of `text`. The first definition of a material name takes precedence.
    void addText(std::string_view text, const fs::path& file);
    /// Adds the materials of an MTL file. The parsed file is cached and shared between models.
    void addFile(const fs::path& file);

    bool hasMaterial(const std::string& name) const;
    /// Returns a white material if `name` is not defined.
    ModelMaterial loadMaterial(const std::string& name) const;

private:
    const MtlFile* findDefiningFile(const std::string& name) const;

    ImportContext& context_;
    std::vector<std::shared_ptr<const MtlFile>> mtlFiles_;
};

}  // namespace celview
