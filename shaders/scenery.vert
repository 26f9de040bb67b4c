#version 330 core
#include "common.glsl"
in vec3 position, normal, colour;
in vec4 extra;   // paint
in vec4 place;   // x, y, z, scale
in vec2 variety; // turn, shade
uniform vec3 dark, light;
uniform float reach;
out vec3 shown;

void main() {
    float c = cos(variety.x), s = sin(variety.x);
    mat3 turn = mat3(c, 0.0, -s, 0.0, 1.0, 0.0, s, 0.0, c);
    // Shrinking away at the edge of its reach is less noticeable than vanishing.
    float size = place.w * (1.0 - smoothstep(0.8 * reach, reach, distance(place.xyz, eye)));
    vec3 offset = place.xyz - eye + turn * position * size;
    vec3 albedo = extra.x == MAIN_PAINT ? colour * mix(dark, light, variety.y * variety.y) : colour;
    shown = hazed(to_display(extra.x == GLOWING ? albedo : albedo * light_on(turn * normal)), offset);
    gl_Position = from_eye * vec4(offset, 1.0);
}
