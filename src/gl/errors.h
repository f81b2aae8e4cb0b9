#pragma once

namespace celview::gl {

/// Installs a KHR_debug callback in the current context. `checkErrors` then also reports undefined, deprecated and
/// non-portable API use, with the driver's message. Requires `DeviceCaps::hasDebugOutput`.
void enableDebugOutput();

/// Throws if any GL call has failed since the last check.
void checkErrors();

}  // namespace celview::gl
