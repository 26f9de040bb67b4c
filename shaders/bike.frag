#version 330 core
#include "common.glsl"
#include "shadows.glsl"
in vec3 offset, facing, local, own_colour;
flat in vec3 finish;
uniform sampler2D digits;
uniform vec3 main_colour, trim_colour;
uniform vec4 stripes, baked;
uniform vec2 number; // tens and units
uniform float braking, flash, shimmer;
out vec4 pixel;

vec3 livery() {
    float band = dot(vec3(abs(local.x), local.yz), stripes.xyz);
    float from_middle = abs(fract(band + 0.5) - 0.5);
    vec3 paint = mix(main_colour, trim_colour, clamp((0.5 * stripes.w - from_middle) / (fwidth(band) + 1e-4) + 0.5, 0.0, 1.0));

    vec2 plate = own_colour.xy; // -1 to 1 across the number's plate
    vec2 corner = plate * plate;
    float edge = dot(corner, corner), on_plate = clamp((1.0 - edge) / (fwidth(edge) + 1e-4), 0.0, 1.0) * step(0.5, own_colour.z);
    vec2 spot = clamp(plate * vec2(1.3, -0.72) + vec2(1.0, 0.5), vec2(0.0), vec2(1.999, 1.0));
    float digit = spot.x < 1.0 ? number.x : number.y;
    float ink = textureGrad(digits, vec2((digit + fract(spot.x)) / 10.0, spot.y), dFdx(spot) * vec2(0.1, 1.0), dFdy(spot) * vec2(0.1, 1.0)).r;
    return mix(paint, vec3(mix(0.85, 0.01, ink)), on_plate);
}

void main() {
    vec3 normal = normalize(facing), view = normalize(offset), mirrored = reflect(view, normal);
    vec3 pattern = livery();
    vec3 albedo = finish.x == MAIN_PAINT ? pattern : finish.x == TRIM_PAINT ? trim_colour : own_colour;
    float sunny = PER_PIXEL == 1 ? sun_at(offset, normal) : finish.z;

    float grazing = 1.0 - abs(dot(view, normal));
    grazing *= grazing;
    vec3 sky = HDR == 1 ? sky_towards(mirrored) : mix(haze, zenith, mirrored.y);
    vec3 surroundings = mix(bounce * 0.3, sky * sky * baked.a + baked.rgb * 0.4, smoothstep(0.0, 0.06, mirrored.y));
    float glint = pow(max(dot(mirrored, to_sun), 0.0), 10.0 + 110.0 * finish.y * finish.y);
    vec4 lamps = vec4(baked.rgb * (0.4 + 0.3 * normal.y), baked.a);
    // A little light from the camera keeps the rider readable against the sun.
    vec3 linear = albedo * (light_on(normal, lamps, sunny) * 0.72 + 0.2 * (1.0 - grazing));
    linear += finish.y * (surroundings * (0.07 + 0.7 * grazing * grazing) + sun * (glint * sunny * finish.y));

    if (finish.x == GLOWING) linear = own_colour * 3.0;
    if (finish.x == BRAKE_LIGHT) linear = own_colour * mix(0.55, 5.0, braking) + vec3(0.0, 0.42, 0.42) * braking;
    linear += flash * vec3(1.0, 0.8, 0.45) * (0.04 + 1.3 * grazing * grazing) + shimmer * vec3(0.2, 0.55, 0.9) * (0.08 + grazing + 0.25 * step(0.7, fract(offset.y * 5.0 - clock.x * 3.0)));
    pixel = vec4(hazed(to_display(linear), offset), 1.0);
}
