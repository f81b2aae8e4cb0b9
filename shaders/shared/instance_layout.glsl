// The layout of the buffer textures from which mesh.vert reads node transforms, skins and poses.

// A node of an instanced mesh: the rows of localFromMesh; the columns of its normal matrix, with the component scale
// in the first w; and for hulls, the columns of the normal matrix to model space and of pieceFromModel.
const int TEXELS_PER_NODE = 12;
const int NODE_NORMAL_TEXEL = 3;
const int NODE_MODEL_NORMAL_TEXEL = 6;
const int NODE_PIECE_TEXEL = 9;

// A skinned vertex: four bone indices; their weights; and the first and the end texel of its morph offsets.
const int TEXELS_PER_SKINNED_VERTEX = 3;
const int VERTEX_WEIGHTS_TEXEL = 1;
const int VERTEX_MORPH_RANGE_TEXEL = 2;
// A morph offset: the position offset, with the index of its weight in w; and the normal offset.
const int TEXELS_PER_MORPH_OFFSET = 2;
const int MORPH_NORMAL_TEXEL = 1;

// A pose is a list of bones, and then one texel for each morph weight. A bone: the rows of its matrix, and the columns
// of its normal matrix.
const int TEXELS_PER_BONE = 6;
const int BONE_NORMAL_TEXEL = 3;
