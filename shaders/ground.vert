#version 330 core
#include "surface.glsl"
in vec3 position, normal, colour;
in vec4 baked;
out vec2 plan;

void main() {
    // Height shears the texture, which turns its grain into strata on a slope.
    plan = (position.xz + position.y * vec2(3.0, 1.5)) / 14.0;
    put_surface(position - eye, normal, colour, baked, true);
}
