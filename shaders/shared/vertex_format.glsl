// The vertex attributes of the mesh passes, and the encoding of DrawVertex's packed bytes.

// Macros, because GLSL 3.30 requires a literal in a layout qualifier.
#define ATTRIBUTE_POSITION 0
#define ATTRIBUTE_NORMAL 1
#define ATTRIBUTE_UV 2
#define ATTRIBUTE_COLOR 3
#define ATTRIBUTE_PACKED 4
#define ATTRIBUTE_INSTANCE 5
#define ATTRIBUTE_OBJECT_ERROR_AND_SCALE 6
#define ATTRIBUTE_OBJECT_ROWS 7

const int VERTEX_FLAG_JOINS_NEIGHBORS = 1;
const int VERTEX_FLAG_CHAMFER = 2;
const int VERTEX_FLAG_SHARP_CORNER = 4;

// A component size is stored as the byte COMPONENT_SIZE_BIAS + COMPONENT_SIZE_STEPS_PER_OCTAVE * log2(size).
const int COMPONENT_SIZE_MANTISSA_BITS = 2;
const int COMPONENT_SIZE_STEPS_PER_OCTAVE = 1 << COMPONENT_SIZE_MANTISSA_BITS;
const int COMPONENT_SIZE_BIAS = 128;
// (byte + COMPONENT_SIZE_FLOAT_BIAS) << COMPONENT_SIZE_FLOAT_SHIFT is the float bit pattern of the approximate size.
const int COMPONENT_SIZE_FLOAT_BIAS = 127 * COMPONENT_SIZE_STEPS_PER_OCTAVE - COMPONENT_SIZE_BIAS;
const int COMPONENT_SIZE_FLOAT_SHIFT = 23 - COMPONENT_SIZE_MANTISSA_BITS;
// The fractional bits that a size gains when it is scaled.
const int COMPONENT_SIZE_FRACTION_BITS = 4;

// The curvature byte is 0 on a flat surface, else CURVATURE_BIAS + CURVATURE_SCALE * a fraction in (0, 1].
const int CURVATURE_BIAS = 128;
const int CURVATURE_SCALE = 255 - CURVATURE_BIAS;
