#pragma once

namespace celview {

/// Draws the contents of the help window (F1).
void drawHelp();

}  // namespace celview
