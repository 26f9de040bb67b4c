#version 330 core
#include "common.glsl"
in vec3 position, normal, colour;
in vec4 extra; // paint
out vec3 shown;

void main() {
    vec3 offset = position - eye;
    shown = hazed(to_display(extra.x == GLOWING ? colour : colour * light_on(normal)), offset);
    gl_Position = from_eye * vec4(offset, 1.0);
}
