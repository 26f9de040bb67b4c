#version 330 core
// A raindrop, drawn as long as its path past the eye. The same box of them repeats through the world.
#include "common.glsl"
in vec2 corner;
in vec3 luck; // its place in the box
uniform vec3 watcher_velocity, ahead;
uniform float box, fall, streak, opacity; // metres; m/s; seconds of its path
out vec2 inside;
flat out vec4 tint;
flat out vec2 shape;

void main() {
    vec3 velocity = fall * vec3(0.15, -1.0, 0.1), middle = ahead * (0.45 * box);
    vec3 from_middle = fract(luck + (velocity * clock.x - eye - middle) / box) - 0.5;
    vec3 centre = middle + from_middle * box;
    // Speed only tilts it so far, or it would point straight at the eye and vanish.
    vec3 motion = velocity - 0.4 * watcher_velocity;
    float range = length(centre), seen = smoothstep(1.0, 2.5, range) * (1.0 - smoothstep(0.35, 0.55, length(from_middle)));
    vec3 colour = min(haze + 0.3 + headlight_on(centre, -unit(centre)), 1.0);
    inside = corner;
    tint = vec4(colour, 0.6) * (opacity * seen);
    shape = vec2(1.0, 0.3);
    vec3 across = unit(cross(motion, centre)) * (0.004 + 0.0011 * range);
    gl_Position = from_eye * vec4(centre + (motion * (0.5 * streak * corner.y) + across * corner.x) * step(0.01, seen), 1.0);
}
