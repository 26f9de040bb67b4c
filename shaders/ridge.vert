#version 330 core
// The horizon, which travels with the camera.
#include "common.glsl"
in vec3 position, normal, colour;
uniform float level, height, clear;
out vec3 shown;

void main() {
    // At the foot of a long climb, it must not float above the skyline.
    vec3 offset = position + vec3(0.0, min(level - eye.y, 0.1 * height), 0.0);
    float range = length(position.xz), far = smoothstep(2000.0, 6500.0, range);
    // A valley is seen as far as the theme's haze allows.
    float foot = max(1.0 - clear * exp(-(380.0 + 0.09 * range) * fog.x), smoothstep(6000.0, 8400.0, range));
    float hidden = mix(foot, 0.3 + 0.3 * far, smoothstep(-0.08, 0.5, position.y / height));
    hidden = mix(hidden, 1.0, 0.7 * weather.y);
    vec3 light = light_on(normal, vec4(0.0, 0.0, 0.0, 1.0), 1.0);
    shown = mix(to_display(colour * light), haze_towards(unit(offset)), hidden);
    gl_Position = from_eye * vec4(offset, 1.0);
}
