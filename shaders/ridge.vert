#version 330 core
#include "common.glsl"
in vec3 position, normal, colour;
uniform float level, height;
out vec3 shown;

void main() {
    vec3 offset = position + vec3(0.0, level - eye.y, 0.0);
    float hidden = mix(1.0, 0.42, smoothstep(-0.05, 0.6, position.y / height));
    shown = mix(to_display(colour * light_on(normal)), haze_towards(normalize(offset)), hidden);
    gl_Position = from_eye * vec4(offset, 1.0);
}
