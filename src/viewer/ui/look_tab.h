#pragma once

#include "viewer/ui/controls.h"

namespace celview {

/// The tab with the render settings and the parameters of the selected material.
class LookTab {
public:
    void draw(ViewerState& state);

private:
    template <class Owner>
    void drawRows(ViewerState& state, const ParamTable<Owner>& table, const Owner& owner,
                  const std::string& sectionName);
    void drawMaterial(ViewerState& state);
    bool drawSectionHeader(ViewerState& state, const std::string& title, const std::string& sectionName,
                           bool openByDefault) const;

    std::string searchText_;
};

}  // namespace celview
