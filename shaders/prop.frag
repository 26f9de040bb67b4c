#version 330 core
#include "surface.glsl"
in vec3 wall;
out vec4 pixel;

const vec2 PANE_M = vec2(2.0, 3.2);

void main() {
#if GLAZED
    vec2 panes = wall.xy / PANE_M, blur = fwidth(panes) + 1e-4, cell = floor(panes);
    float building = floor(wall.z + 0.5);
    vec2 inside = clamp((vec2(0.3 + 0.17 * mod(building, 2.0), 0.24) - abs(panes - cell - 0.5)) / blur + 0.5, 0.0, 1.0);
    // Neighbouring rooms tend to be lit together. Too small to tell apart, they blur to an average.
    float luck = hash(vec2(floor(cell.x / 2.0), cell.y) + building * 7.0);
    float glass = inside.x * inside.y * step(0.5, building);
    float light = mix(glass * step(0.56, luck) * (luck + 0.1), 0.17 * step(0.5, building), smoothstep(0.4, 1.0, max(blur.x, blur.y)));
    vec3 bulb = mod(building, 3.0) < 1.0 ? vec3(0.55, 0.85, 1.0) : vec3(1.0, 0.78, 0.45);
    pixel = vec4(shown(vec3(1.0 - 0.45 * glass), bulb * (light * weather.x)), 1.0);
#else
    pixel = vec4(shown(), 1.0);
#endif
}
