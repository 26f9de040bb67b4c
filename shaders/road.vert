#version 330 core
#include "surface.glsl"
in vec3 position, colour;
in vec3 normal; // its y is replaced by how much kerb there is
in vec4 extra, baked;
uniform vec3 asphalt, gravel;
flat out vec3 asphalt_colour, gravel_colour; // not uniforms, which are slow in a software renderer's fragment shader
out vec4 road;  // metres: from the centre, along, past the edge, from the racing line
out vec4 verge; // its colour, and kerb
#if RAINY && !HDR
out vec3 mirrored; // the sky, in the water on the road
#endif

void main() {
    asphalt_colour = asphalt;
    gravel_colour = gravel;
    road = extra;
    verge = vec4(sqrt(max(colour, 0.0)), normal.y);
    vec3 up = vec3(normal.x, sqrt(max(1.0 - dot(normal.xz, normal.xz), 0.0)), normal.z);
#if RAINY && !HDR
    vec3 view = unit(position - eye);
    mirrored = sky_towards(reflect(view, up)) * (0.75 * pow(max(1.0 - abs(dot(view, up)), 0.0), 2.5) * baked.a);
#endif
    // Lit as a mid grey, which the fragment shader then tints.
    put_surface(position - eye, up, vec3(0.16), baked, true);
}
