#include "cli/commands.h"
#include "cli/terminal.h"
#include "export/review_page.h"
#include "io/output_path.h"

namespace celview {

int runReview(const Options& options) {
    checkOutputIsNotInput(options.output, options.pngPaths);
    checkExtension(options.output, ".html");
    const auto reportProgress = [&](int finishedCount) {
        printProgress("shot", finishedCount, static_cast<int>(options.pngPaths.size()));
    };
    writeFile(options.output,
              buildReviewPage({options.pngPaths.begin(), options.pngPaths.end()}, options.output, reportProgress));
    return 0;
}

}  // namespace celview
