#version 330 core
// Anything built or planted: one mesh in place, or INSTANCED copies of a model.
#include "surface.glsl"
in vec3 position, normal, colour;
in vec4 extra; // paint
#if INSTANCED
in vec4 place;   // x, y, z, scale
in vec4 variety; // tint, turn
in float reach;
#else
in vec4 baked;
#endif
out vec3 wall; // metres along and up a wall that has windows, and which building it is

void main() {
#if INSTANCED
    float c = cos(variety.w), s = sin(variety.w);
    mat3 turn = mat3(c, 0.0, -s, 0.0, 1.0, 0.0, s, 0.0, c);
    // Shrinking away at the edge of its reach is less noticeable than vanishing.
    float size = place.w * (1.0 - smoothstep(0.8, 1.0, distance(place.xyz, eye) / reach));
    vec3 at = place.xyz - eye + turn * position * size, outward = turn * normal;
    vec3 paint = extra.x == MAIN_PAINT || extra.x == NEON ? colour * variety.rgb : colour;
    vec4 light = vec4(0.0, 0.0, 0.0, 1.0);
    wall = vec3(dot(position.xz, normal.zx * vec2(1.0, -1.0)), position.y, 1.0 + floor(hash(place.xz) * 64.0));
    wall.z *= float(extra.x == WINDOWS);
#else
    vec3 at = position - eye, outward = normal, paint = colour;
    vec4 light = baked;
    wall = vec3(0.0);
#endif
    float snowy = smoothstep(0.0, 1.0, (at.y + eye.y - snow.x) / max(snow.y - snow.x, 0.01)) * smoothstep(0.35, 0.6, outward.y) * light.a;
    paint = mix(paint, vec3(0.8, 0.83, 0.9), snowy * extra.w);
    if (extra.x == GLOWING) light = vec4(1.2, 1.2, 1.2, 0.0);
    if (extra.x == NEON) light = vec4(vec3(HDR == 1 ? 3.5 : 1.8), 0.0);
    put_surface(at, outward, paint, light, false);
}
