#version 330 core
#include "common.glsl"
in vec2 corner;
in vec4 centre; // relative to the eye, and strength
in vec3 along, across;
out vec3 blob;

void main() {
    vec3 offset = centre.xyz + along * corner.y + across * corner.x;
    blob = vec3(corner, centre.w * (1.0 - haze_over(offset).a));
    // Drawn a little nearer than it is, so that a curved road does not cut it.
    gl_Position = from_eye * vec4(offset * 0.97, 1.0);
}
