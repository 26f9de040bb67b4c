// All that differs from one bike and its rider to the next. batch.py packs it, in this order.
#include "paint.glsl"

#if PLAIN
VARYING vec4 plain; // a part with no livery on it can be finished at its vertices
#endif

layout(std140) uniform Rider {
    mat4 bones[26]; // relative to the eye
    vec4 baked;
    vec4 stripes;
    vec3 main_colour;
    float tens; // of the race number
    vec3 trim_colour;
    float units;
    float braking, opacity, flash, shimmer;
};

// `livery` is what shows wherever the paint is the main one.
vec4 painted(vec3 livery, vec3 diffuse, vec3 sheen, vec4 veil) {
    vec3 linear = (finish.x == MAIN_PAINT ? livery : finish.x == TRIM_PAINT ? trim_colour : own_colour) * diffuse + sheen;
    if (finish.x == GLOWING) linear = own_colour * 3.0;
    if (finish.x == BRAKE_LIGHT) linear = own_colour * mix(0.55, 5.0, braking) + vec3(0.0, 0.42, 0.42) * braking;
    return vec4(mix(to_display(linear), veil.rgb, veil.a), 1.0) * opacity;
}

// The flash of a hit, and the shimmer of protection.
vec3 aura(vec3 offset, vec3 normal) {
    float grazing = grazing_of(unit(offset), normal);
    float scan = step(0.7, fract(offset.y * 5.0 - clock.x * 3.0));
    return flash * vec3(1.0, 0.8, 0.45) * (0.04 + 1.3 * grazing * grazing)
        + shimmer * vec3(0.2, 0.55, 0.9) * (0.08 + grazing + 0.25 * scan);
}
