#pragma once

#include "assets/import_context.h"
#include "assets/model.h"

namespace celview {

Model readObj(const fs::path& file, ImportContext& context);

}  // namespace celview
