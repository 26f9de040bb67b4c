#version 330 core
#include "common.glsl"
in vec3 position, normal, colour;
out vec3 lit, veil;
out vec2 plan;

void main() {
    vec3 offset = position - eye;
    vec4 over = haze_over(offset);
    lit = to_display(colour * light_on(normal)) * (1.0 - over.a);
    veil = over.rgb * over.a;
    plan = position.xz;
    gl_Position = from_eye * vec4(offset, 1.0);
}
