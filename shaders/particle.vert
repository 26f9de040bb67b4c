#version 330 core
// A particle of one kind, as a soft quad: a disc that faces the eye, or a streak along its path.
#include "common.glsl"
in vec2 corner;
in vec3 start, launch; // its place and velocity at birth
in vec2 life;          // when that was, and how long it lasts
uniform vec4 born_ink, dying_ink;
uniform vec4 figures; // its radius at birth and at death, how long the air takes to stop it, and its gravity
uniform float now;
uniform vec3 watcher_velocity, right, up;
uniform float streak, opacity; // seconds of its path; below 1, it adds light
out vec2 inside;
flat out vec4 tint;
flat out vec2 shape;

void main() {
    // Under drag and gravity. The closed forms lose their precision where there is little drag, and the series do not.
    float age = now - life.x, x = age / figures.z, spent = min(age / life.y, 1.0);
    float coasted = x < 0.1 ? 1.0 - x / 2.0 + x * x / 6.0 : (1.0 - exp(-x)) / x;
    float fallen = x < 0.1 ? 0.5 - x / 6.0 + x * x / 24.0 : (1.0 - coasted) / x;
    vec3 fall = vec3(0.0, -figures.w * age, 0.0);
    vec3 centre = start - eye.xyz + (launch * coasted + fall * fallen) * age;
    vec3 velocity = launch * exp(-x) + fall * coasted;

    float radius = mix(figures.x, figures.y, spent);
    vec4 ink = mix(born_ink, dying_ink, spent) * float(spent < 1.0);
    ink.a *= smoothstep(2.0, 5.0, length(centre) / radius); // one that is about to fill the view fades instead
    vec3 motion = velocity - watcher_velocity;
    vec3 along = streak > 0.0 ? motion * (0.5 * streak) + unit(motion) * radius : up * radius;
    vec3 across = (streak > 0.0 ? unit(cross(motion, centre)) : right) * radius;
    inside = corner;
    tint = vec4(ink.rgb, opacity) * (ink.a * (1.0 - haze_over(centre).a));
    shape = vec2(1.0, 0.8);
    gl_Position = from_eye * vec4(centre + (along * corner.y + across * corner.x) * step(0.01, ink.a), 1.0);
}
