// All that differs from one bike and its rider to the next. bikes.py packs it, in this order.
#include "paint.glsl"

layout(std140) uniform Rider {
    mat4 bones[16]; // relative to the eye
    vec4 baked;
    vec4 stripes;
    vec3 main_colour;
    float tens; // of the race number
    vec3 trim_colour;
    float units;
    float braking, opacity, flash, shimmer;
};

// The flash of a hit, and the shimmer of protection.
vec3 aura(vec3 offset, vec3 normal) {
    float grazing = grazing_of(normalize(offset), normal);
    float scan = step(0.7, fract(offset.y * 5.0 - clock.x * 3.0));
    return flash * vec3(1.0, 0.8, 0.45) * (0.04 + 1.3 * grazing * grazing)
        + shimmer * vec3(0.2, 0.55, 0.9) * (0.08 + grazing + 0.25 * scan);
}
