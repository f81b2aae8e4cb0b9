// The layout of the CPU rasterizer's SurfaceSample, which render/software/surface_sample.h includes too.
//
//   word   bits 31-16   bits 15-8   bits 7-0
//   x      normal.x     red         2 bits of vertex flags, 2 of depth bias, 4 of slot
//   y      normal.y     green       component size, relative to the view's depth range
//   z      normal.z     blue        curvature
//   w      inverse depth as a float that is 1 on the near plane; its low bits hold the component size's fraction

const int SAMPLE_NORMAL_SHIFT = 16;
const int SAMPLE_COLOR_SHIFT = 8;
const int SAMPLE_FLAGS_SHIFT = 6;
const int SAMPLE_DEPTH_BIAS_SHIFT = 4;
const int SAMPLE_DEPTH_BIAS_MASK = (1 << (SAMPLE_FLAGS_SHIFT - SAMPLE_DEPTH_BIAS_SHIFT)) - 1;
const int SAMPLE_SLOT_MASK = (1 << SAMPLE_DEPTH_BIAS_SHIFT) - 1;
const int SAMPLE_SIZE_FRACTION_MASK = (1 << COMPONENT_SIZE_FRACTION_BITS) - 1;
