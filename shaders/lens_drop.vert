#version 330 core
// A drop that lands on the lens, clear of the road ahead, and is blown to the edge.
#include "common.glsl"
in vec2 corner;
in vec3 luck;
uniform float aspect, rush, opacity;
out vec2 inside;
flat out vec4 tint;
flat out vec2 shape;

void main() {
    float lives = luck.z + clock.x * (0.5 + 0.4 * luck.y), age = fract(lives);
    float angle = 6.2832 * fract(luck.x + 0.618 * floor(lives));
    vec2 outward = vec2(cos(angle), sin(angle)), way = unit(vec3(mix(vec2(0.0, -1.0), outward, 0.9 * rush), 0.0)).xy;
    vec2 centre = outward * (0.55 + 0.4 * fract(luck.y + 0.382 * floor(lives))) + way * (0.3 * age * age);
    float radius = 0.012 + 0.018 * luck.y;
    vec2 spread = way * (corner.y * (1.0 + 2.5 * age * rush)) + vec2(way.y, -way.x) * corner.x;
    inside = corner;
    tint = vec4(min(haze + 0.25, 1.0), 0.8) * (0.3 * opacity * (1.0 - age));
    shape = vec2(1.0, 0.0);
    gl_Position = vec4(centre + spread * radius * vec2(1.0 / aspect, 1.0), -1.0, 1.0);
}
