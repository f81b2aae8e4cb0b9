#include "io/output_path.h"

#include "core/error.h"

namespace celview {

void checkOutputIsNotInput(const std::filesystem::path& output, const std::vector<std::string>& inputs) {
    std::error_code errorCode;
    if (!std::filesystem::exists(output, errorCode)) return;
    for (const std::string& input : inputs) {
        if (std::filesystem::equivalent(input, output, errorCode))
            throw Error("{}: the output path is the input {}; expected a different output path", output.string(),
                        input);
    }
}

}  // namespace celview
