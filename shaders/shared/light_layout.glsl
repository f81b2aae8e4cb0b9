// The layout of the point light textures and of the shadow map atlas.

// A light is stored as its eye-relative position and range, then its color.
const int TEXELS_PER_LIGHT = 2;

// The width and height of a screen tile of the light grid, in output pixels.
const int LIGHT_GRID_TILE_SIZE = 32;
const int LIGHT_GRID_TEXTURE_WIDTH_LOG2 = 10;
const int LIGHT_GRID_TEXTURE_WIDTH = 1 << LIGHT_GRID_TEXTURE_WIDTH_LOG2;

// The split axis that marks a leaf of the light tree.
const uint LIGHT_TREE_LEAF_AXIS = 3U;

// The near cascade's resolution divided by a far cascade's. The far cascades lie to the right of the near cascade, with
// CASCADE_RESOLUTION_RATIO in each column.
const int CASCADE_RESOLUTION_RATIO = 2;
const int MAX_FAR_CASCADES = 3;
