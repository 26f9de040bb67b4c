#version 330 core
#include "surface.glsl"
in vec3 position, normal, colour;
in vec4 baked;
out vec2 plan, strata; // which bed of rock this is, and how much it shows

void main() {
    // Height shears the texture, which turns its grain into strata on a slope.
    plan = (position.xz + position.y * vec2(3.0, 1.5)) / 14.0;
    float bed = position.y / 5.5 + 0.8 * sin(position.y / 7.3) + 0.3 * sin(position.x / 43.0 + position.z / 57.0);
    strata = vec2(bed, (1.0 - smoothstep(0.55, 0.78, normal.y)) * (1.0 - smoothstep(300.0, 900.0, distance(position, eye))));
    put_surface(position - eye, normal, colour, baked, true);
}
