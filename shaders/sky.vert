#version 330 core
#include "common.glsl"
in vec2 corner;
out vec3 ray;

void main() {
    ray = (to_ray * vec4(corner, 1.0, 1.0)).xyz;
    gl_Position = vec4(corner, 1.0, 1.0);
}
