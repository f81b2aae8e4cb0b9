// Constants of the G-buffer and of edge detection.

// The G-buffer extends this many pixels beyond the output on every side, so that each output pixel has neighbors.
const int GBUFFER_MARGIN = 1;

// A depth discontinuity is an edge if its relative size times `edge.sensitivity` reaches this value.
const real DEPTH_EDGE_THRESHOLD = 0.1;

// An edge code stores a component's size as this many steps for each doubling of its size in pixels.
const int EDGE_CODE_STEPS_PER_OCTAVE = 4;

// The width and height of a block of the edge mask. It is fixed by the RGBA32UI texel: four rows of four bytes.
const int EDGE_BLOCK_SIZE = 4;

// The flags that passes/edge_debug.frag writes.
const int EDGE_FLAG_DEPTH_DISCONTINUITY = 1;
const int EDGE_FLAG_CREASE = 2;
const int EDGE_FLAG_SILHOUETTE = 4;
const int EDGE_FLAG_BORDER = 8;
const int EDGE_FLAG_DISABLED_BY_MATERIAL = 16;
const int EDGE_FLAG_HULL = 32;
