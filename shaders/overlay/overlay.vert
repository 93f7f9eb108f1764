// One rectangle of the window's overlay for each instance, as a strip of four corners.
layout(location = 0) in vec4 sides; // left, top, right and bottom, in the font's units
layout(location = 1) in vec4 ink;
layout(location = 0) uniform vec2 unit; // as a share of the window

flat out vec4 color;

void main() {
    vec2 corner = mix(sides.xy, sides.zw, bvec2(gl_VertexID & 1, gl_VertexID & 2));
    gl_Position = vec4((2.0 * corner * unit - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    color = ink;
}
