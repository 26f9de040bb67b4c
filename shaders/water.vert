#version 330 core
#include "common.glsl"
in vec3 position;
uniform float travels; // the sea stays centred under the camera
out vec3 offset;

void main() {
    offset = position - eye * vec3(1.0 - travels, 1.0, 1.0 - travels);
    gl_Position = from_eye * vec4(offset, 1.0);
}
