#pragma once

#include "platform/platform.h"
#include "scene/values.h"

namespace celview::test {

struct ProcessResult {
    int status = 0;
    std::string out;
    std::string err;
};

/// A `ChildProcess` in `workingDirectory`, with separate stdout and stderr. `command` may begin with environment
/// assignments, and has no display unless an assignment sets `DISPLAY`. The destructor terminates the process.
class Process {
public:
    Process(const StringList& command, const fs::path& workingDirectory);
    ~Process();

    /// Returns the current contents of the process's stdout and stderr.
    ProcessResult readOutput() const;
    ProcessResult wait();
    int pid() const { return child_.processId(); }

private:
    AnonymousFile stdoutFile_;
    AnonymousFile stderrFile_;
    ChildProcess child_;
};

}  // namespace celview::test
