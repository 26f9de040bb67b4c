#version 330 core
#include "common.glsl"
#include "shadows.glsl"
in vec3 position, normal;
in vec3 colour; // on the livery's paint, where the race number falls instead
in vec4 extra;  // paint, gloss, bone
uniform mat4 bones[16];
out vec3 offset, facing, local, own_colour;
flat out vec3 finish; // paint, gloss, and sun for the whole bike

void main() {
    mat4 bone = bones[int(extra.z)];
    offset = (bone * vec4(position, 1.0)).xyz;
    facing = mat3(bone) * normal;
    local = position;
    own_colour = colour;
    finish = vec3(extra.xy, PER_PIXEL == 1 ? 1.0 : sun_at(bones[0][3].xyz, vec3(0.0, 1.0, 0.0)));
    gl_Position = from_eye * vec4(offset, 1.0);
}
