#version 330 core
// Soft quads: glows, skid marks, blob shadows and mods' lines.
#include "common.glsl"
in vec2 corner;
in vec3 centre, along, across;
in vec4 colour; // premultiplied, so that no opacity means pure added light
in vec3 style;  // roundness, softness, and how much nearer it is drawn than it is
out vec2 inside;
flat out vec4 tint;
flat out vec2 shape;

void main() {
    vec3 offset = centre + along * corner.y + across * corner.x;
    inside = corner;
    tint = colour * (1.0 - haze_over(centre).a);
    shape = style.xy;
    gl_Position = from_eye * vec4(offset * (1.0 - style.z), 1.0);
}
