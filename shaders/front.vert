#version 330 core
// The walls of a real place. `extra` is the kind of front, metres along it, storeys up it, and its length.
#include "surface.glsl"
in vec3 position, normal, colour;
in vec4 extra, baked;
out vec2 cells;       // windows, or stones
flat out vec4 design; // half a window's size in its cell, how tall the shops are, and how dark a storey's band is
flat out float luck;

// By `Front`: bare, house, flats, balconies, office, masonry, and sloping masonry.
const float CELL_M[7] = float[](6.0, 3.4, 2.8, 4.2, 2.2, 1.7, 1.7);
const vec4 DESIGN[7] = vec4[](
    vec4(0.3, 0.09, 0.0, 0.0), vec4(0.16, 0.21, 0.0, 0.0), vec4(0.19, 0.27, 1.0, 0.1), vec4(0.4, 0.27, 1.0, -0.16),
    vec4(0.44, 0.32, 1.0, 0.08), vec4(-1.0), vec4(-1.0));

void main() {
    int kind = int(extra.x + 0.5);
    design = DESIGN[kind];
    float count = extra.w / CELL_M[kind];
    if (design.x > 0.0) count = floor(count + 0.3); // a whole number of windows, so that no corner cuts one
    cells = vec2(extra.y / max(extra.w, 0.01) * count, extra.z);
    luck = dot(colour, vec3(31.0, 17.0, 7.0)) + extra.w;
    put_surface(position - eye, normal, colour, baked, false);
}
