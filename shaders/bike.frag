#version 330 core
#include "common.glsl"
in vec3 offset, facing, local;
flat in vec3 own_colour;
flat in vec2 finish; // paint, gloss
uniform vec3 main_colour, trim_colour;
uniform vec4 stripes;
uniform float braking, flash, shimmer;
out vec4 pixel;

vec3 livery() {
    float band = dot(vec3(abs(local.x), local.yz), stripes.xyz);
    float from_middle = abs(fract(band + 0.5) - 0.5);
    return mix(main_colour, trim_colour, clamp((0.5 * stripes.w - from_middle) / (fwidth(band) + 1e-4) + 0.5, 0.0, 1.0));
}

void main() {
    vec3 normal = normalize(facing), view = normalize(offset), mirrored = reflect(view, normal);
    vec3 pattern = livery();
    vec3 albedo = finish.x == MAIN_PAINT ? pattern : finish.x == TRIM_PAINT ? trim_colour : own_colour;

    float grazing = 1.0 - abs(dot(view, normal));
    grazing *= grazing;
    vec3 surroundings = mix(bounce * 0.4, mix(haze * haze, zenith * zenith, mirrored.y), smoothstep(-0.05, 0.1, mirrored.y));
    float glint = pow(max(dot(mirrored, to_sun), 0.0), 10.0 + 50.0 * finish.y);
    // A little light from the camera keeps the rider readable against the sun.
    vec3 linear = albedo * (light_on(normal) * 0.8 + 0.22 * (1.0 - grazing));
    linear += finish.y * (surroundings * (0.05 + 0.5 * grazing * grazing) + sun * glint * 0.6);

    if (finish.x == GLOWING) linear = own_colour * 1.5;
    if (finish.x == BRAKE_LIGHT) linear = own_colour * mix(0.3, 5.0, braking) + 0.08 * braking;
    linear += flash * 0.8 + shimmer * vec3(0.2, 0.55, 0.9) * (0.15 + grazing);
    pixel = vec4(hazed(to_display(linear), offset), 1.0);
}
