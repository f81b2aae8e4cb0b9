#include "cli/headless_session.h"
#include "export/offscreen_render.h"
#include "export/shot_file.h"

namespace celview {

int runRender(const Options& options) {
    checkExtension(options.output, ".png");
    HeadlessSession session(options);
    session.loadedScene().checkOutputPath(options.output);
    const auto reportProgress = [](int finishedCount, int totalCount) {
        if (totalCount > 1) printProgress("tile", finishedCount, totalCount);
    };
    const Image image = renderImage(session.renderer(), session.renderScene(), session.frame(), reportProgress);
    Warnings warnings;
    writeShot(options.output, image,
              buildShotMetadata(session.loadedScene(), session.loadedScene().document.json(), options.output, warnings),
              session.frame());
    printWarnings(warnings);
    return 0;
}

}  // namespace celview
