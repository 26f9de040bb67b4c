// What every 3D shader shares. Light is summed in linear units, and haze is mixed in display colours.

layout(std140) uniform Frame {
    mat4 from_eye; // takes a position relative to the eye to clip space
    mat4 to_ray;
    vec3 eye;
    vec3 to_sun;
    vec3 sun;
    vec3 shade;
    vec3 bounce;
    vec3 zenith;
    vec3 haze;
    vec3 glow;
    vec3 fog; // 1 / haze distance, draw distance
};

const float MAIN_PAINT = 1.0, TRIM_PAINT = 2.0, GLOWING = 3.0, BRAKE_LIGHT = 4.0;

vec3 light_on(vec3 normal) {
    return sun * max(dot(normal, to_sun), 0.0) + mix(bounce, shade, 0.5 + 0.5 * normal.y) * 1.35;
}

// A soft shoulder for the highlights, then a gamma of 2.
vec3 to_display(vec3 linear) {
    return sqrt(linear * 1.25 / (1.0 + 0.45 * linear));
}

vec3 haze_towards(vec3 direction) {
    float sunward = 0.5 + 0.5 * dot(direction, to_sun);
    return mix(haze, glow, sunward * sunward * sunward);
}

// The haze's colour, and how much of a point it hides. It is complete at the draw distance.
vec4 haze_over(vec3 offset) {
    float range = length(offset);
    float hidden = max(1.0 - exp(-range * fog.x), smoothstep(0.6 * fog.y, fog.y, range));
    return vec4(haze_towards(offset / range), hidden);
}

vec3 hazed(vec3 display, vec3 offset) {
    vec4 veil = haze_over(offset);
    return mix(display, veil.rgb, veil.a);
}
