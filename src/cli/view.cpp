#include "cli/headless_session.h"
#include "platform/platform.h"
#include "viewer/viewer.h"

namespace celview {

int runViewer(const Options& options) {
    if (!hasDisplay()) {
        loadSceneWithProgress(options.source);  // If loading also fails, throw the load error instead.
        throw Error(
            "cannot open the viewer: no display is available; expected DISPLAY or WAYLAND_DISPLAY to be set. "
            "\"celview render\" does not require one");
    }
    runViewer({options.source, options.cameraName, options.time, options.shaderDirectory, printLoadDiagnostics,
               printMessage});
    return 0;
}

}  // namespace celview
