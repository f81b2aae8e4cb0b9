#pragma once

#include "assets/model.h"

namespace celview {

/// `name` is an identifier such as `builtin:cube`. Each shape is white, one unit wide and centered on its origin.
Model makeBuiltinShape(const std::string& name);

}  // namespace celview
