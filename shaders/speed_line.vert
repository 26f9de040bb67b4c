#version 330 core
// A line that rushes past the eye, and comes again at another angle.
#include "common.glsl"
in vec2 corner;
in vec3 luck; // its angle, distance from the middle and phase, from 0 to 1
uniform vec3 ahead, up;
out vec2 inside;
flat out vec4 tint;
flat out vec2 shape;

const float PI = 3.14159265;

void main() {
    float passes = luck.z + clock.x * 4.0, share = fract(passes);
    float angle = 2.0 * PI * fract(luck.x + 0.618 * floor(passes));
    vec3 outward = cos(angle) * cross(ahead, up) + sin(angle) * up;
    vec3 centre = outward * (2.0 + 1.5 * luck.y) + ahead * (6.5 - 5.5 * share);
    inside = corner;
    tint = vec4(1.0, 1.0, 1.0, 0.6) * (0.5 * sin(PI * share));
    shape = vec2(1.0, 0.8);
    gl_Position = from_eye * vec4(centre + ahead * (1.1 * corner.y) + cross(outward, ahead) * (0.012 * corner.x), 1.0);
}
