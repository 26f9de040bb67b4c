#version 330 core
#include "common.glsl"
in vec3 position, normal, colour;
in vec4 extra; // paint, gloss, bone
uniform mat4 bones[16]; // relative to the eye
out vec3 offset, facing, local;
flat out vec3 own_colour;
flat out vec2 finish;

void main() {
    mat4 bone = bones[int(extra.z)];
    offset = (bone * vec4(position, 1.0)).xyz;
    facing = mat3(bone) * normal;
    local = position;
    own_colour = colour;
    finish = extra.xy;
    gl_Position = from_eye * vec4(offset, 1.0);
}
