#version 330 core
#include "rider.glsl"
uniform sampler2D digits;
out vec4 pixel;

vec3 livery() {
    float band = abs(banding.x) * stripes.x + banding.y;
    float from_middle = abs(fract(band + 0.5) - 0.5);
    vec3 paint = mix(main_colour, trim_colour, clamp((0.5 * stripes.w - from_middle) / (fwidth(band) + 1e-4) + 0.5, 0.0, 1.0));

    vec2 plate = own_colour.xy; // -1 to 1 across the number's plate
    vec2 corner = plate * plate;
    float edge = dot(corner, corner), on_plate = clamp((1.0 - edge) / (fwidth(edge) + 1e-4), 0.0, 1.0) * step(0.5, own_colour.z);
    vec2 spot = clamp(plate * vec2(1.3, -0.72) + vec2(1.0, 0.5), vec2(0.0), vec2(1.999, 1.0));
    float digit = spot.x < 1.0 ? tens : units;
    vec2 in_digits = vec2((digit + fract(spot.x)) / 10.0, spot.y);
#if PER_PIXEL
    float ink = textureGrad(digits, in_digits, dFdx(spot) * vec2(0.1, 1.0), dFdy(spot) * vec2(0.1, 1.0)).r;
#else
    float ink = texelFetch(digits, ivec2(in_digits * vec2(textureSize(digits, 1)) * 0.999), 1).r;
#endif
    return mix(paint, vec3(mix(0.85, 0.01, ink)), on_plate);
}

void main() {
#if PER_PIXEL
    vec3 normal = unit(facing), diffuse, sheen;
    light_paint(offset, normal, finish.y, baked, sun_at(offset, normal), diffuse, sheen);
    sheen += aura(offset, normal);
    vec4 veil = haze_over(offset);
#endif
#if PLAIN
    pixel = plain;
#else
    pixel = painted(livery(), diffuse, sheen, veil);
#endif
}
