// A full-screen triangle on the far plane.
void main() {
#ifdef DEPTH_ZERO_TO_ONE
    const float FAR_PLANE_Z = 0.0;
#else
    const float FAR_PLANE_Z = -1.0;
#endif
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, FAR_PLANE_Z, 1.0);
}
