#version 330 core
#include "common.glsl"
in vec3 position, colour;
in vec3 normal; // its y is replaced by how much kerb there is
in vec4 extra;
out vec4 road;  // metres: from the centre, along, past the edge, from the racing line
out vec4 lit;   // light on white, and kerb
out vec3 veil, verge;

void main() {
    vec3 offset = position - eye;
    vec4 over = haze_over(offset);
    vec3 light = light_on(vec3(normal.x, sqrt(1.0 - dot(normal.xz, normal.xz)), normal.z));
    road = extra;
    lit = vec4(to_display(0.2 * light) * sqrt(5.0) * (1.0 - over.a), normal.y);
    verge = to_display(colour * light) * (1.0 - over.a);
    veil = over.rgb * over.a;
    gl_Position = from_eye * vec4(offset, 1.0);
}
