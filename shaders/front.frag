#version 330 core
#include "surface.glsl"
in vec2 cells;
flat in vec4 design;
flat in float luck;
out vec4 pixel;

void main() {
    bool is_masonry = design.x < 0.0;
    vec2 blur = fwidth(cells) + 1e-4, at = cells + vec2(is_masonry ? 0.5 * floor(cells.y) : 0.0, 0.0), cell = floor(at);
    vec2 size = is_masonry ? vec2(0.475, 0.45) : cell.y < design.z ? vec2(0.4, 0.36) : design.xy;
    vec2 inside = clamp((size - abs(at - cell - 0.5)) / blur + 0.5, 0.0, 1.0);
    // Windows or stones that are too small to tell apart blur to an average.
    float far = smoothstep(0.25, 0.7, max(blur.x, blur.y)), chance = mix(hash(cell + luck), 0.5, far);
    float pane = mix(inside.x * inside.y, 2.6 * size.x * size.y, far);
    if (is_masonry) {
        pixel = vec4(shown(vec3(0.68 + pane * (0.2 + 0.18 * chance)), vec3(0.0)), 1.0);
    } else {
        pane *= step(0.0, cells.y);
        float band = design.w * (1.0 - far) * step(at.y - cell.y, 0.2);
        vec3 tint = mix(vec3(1.0 - band), vec3(0.26, 0.34, 0.44) + 0.2 * chance, pane);
        float lit = pane * mix(step(0.6, chance), 0.3, far) * weather.x;
        pixel = vec4(shown(tint, vec3(1.0, 0.78, 0.45) * lit), 1.0);
    }
}
