#version 330 core
// A particle of one kind, as a soft quad: a disc that faces the eye, or a streak along its path.
#include "common.glsl"
in vec2 corner;
in vec3 centre, velocity;
in vec2 life; // the share of it that has passed, and its length
uniform vec4 born_ink, dying_ink;
uniform vec2 radii;
uniform vec3 watcher_velocity, right, up;
uniform float streak, opacity; // seconds of its path; below 1, it adds light
out vec2 inside;
flat out vec4 tint;
flat out vec2 shape;

void main() {
    float radius = mix(radii.x, radii.y, life.x);
    vec4 ink = mix(born_ink, dying_ink, life.x);
    ink.a *= smoothstep(2.0, 5.0, length(centre) / radius); // one that is about to fill the view fades instead
    vec3 motion = velocity - watcher_velocity;
    vec3 along = streak > 0.0 ? motion * (0.5 * streak) + unit(motion) * radius : up * radius;
    vec3 across = (streak > 0.0 ? unit(cross(motion, centre)) : right) * radius;
    inside = corner;
    tint = vec4(ink.rgb, opacity) * (ink.a * (1.0 - haze_over(centre).a));
    shape = vec2(1.0, 0.8);
    gl_Position = from_eye * vec4(centre + (along * corner.y + across * corner.x) * step(0.01, ink.a), 1.0);
}
