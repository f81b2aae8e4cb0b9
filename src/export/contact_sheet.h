#pragma once

#include "app/scene_loader.h"
#include "render/renderer.h"

namespace celview {

/// One value on an axis of a contact sheet.
struct SheetVariation {
    std::string label;
    Json patch = Json::object();
    std::optional<std::string> camera{};
    std::optional<double> time{};
    /// If `isLook`, the other axis's patch overrides `patch`, regardless of the order of the axes.
    bool isLook = false;
};

using SheetAxis = std::vector<SheetVariation>;

struct ContactSheetDesc {
    /// Either one axis, which is wrapped into a grid, or the column axis followed by the row axis.
    std::vector<SheetAxis> axes;
    /// `shot.size` is the cell size; zero selects a default from the column count.
    ShotDesc shot;
    std::string camera;
};

/// Renders a labeled grid of variations. `reportProgress` receives the finished and total cell counts.
Image renderContactSheet(Renderer& renderer, LoadedScene& loadedScene, const ContactSheetDesc& desc,
                         const std::function<void(int, int)>& reportProgress);

}  // namespace celview
