#pragma once

#include "scene/camera.h"

namespace celview {

enum class Channel { Color, Depth, Normals, Edges };
inline const StringList kChannelNames{"color", "depth", "normals", "edges"};

/// The camera, image size, time and output channel of one render.
struct ShotDesc {
    Camera camera;
    ivec2 size{1920, 1080};
    /// The animation time, in seconds.
    double time = 0;
    Channel channel = Channel::Color;
    /// Whether the background is transparent.
    bool transparent = false;

    bool operator==(const ShotDesc&) const = default;
};

}  // namespace celview
