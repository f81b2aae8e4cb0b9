#pragma once

#include "world/draw_list.h"
#include "world/render_scene.h"

namespace celview {

/// Makes the draws that share a program and a draw state consecutive, and sorts each such run front to back.
void sortByState(const MaterialTable& materials, std::vector<DrawCommand>& draws);

/// Splits `drawList.transparentDraws` into single instances, sorts them back to front, and merges consecutive
/// instances of one submesh into one draw again.
void sortTransparentDraws(const RenderScene& renderScene, const View& view, DrawList& drawList);

}  // namespace celview
