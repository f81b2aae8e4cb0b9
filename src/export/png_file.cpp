#include "export/png_file.h"

#include "assets/image_file.h"

namespace celview {

PngFile::PngFile(const fs::path& file)
    : bytes(readFile(file)),
      metadata(parseShotMetadata(bytes, file.string())),
      image(decodeImage(bytes, file.string())) {}

}  // namespace celview
