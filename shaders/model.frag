#version 330 core
#include "paint.glsl"
uniform vec4 baked;
out vec4 pixel;

void main() {
#if PER_PIXEL
    vec3 normal = unit(facing), diffuse, sheen;
    light_paint(offset, normal, finish.y, baked, sun_at(offset, normal), diffuse, sheen);
    vec4 veil = haze_over(offset);
#endif
    vec3 linear = finish.x == GLOWING || finish.x == NEON ? own_colour * 3.0 : own_colour * diffuse + sheen;
    pixel = vec4(mix(to_display(linear), veil.rgb, veil.a), 1.0);
}
