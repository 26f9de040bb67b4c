#version 330 core
#include "common.glsl"
in vec3 ray;
flat in vec3 sun_way, zenith_colour, haze_colour, glow_colour, cloud_colour;
flat in float drift, clear_share, unveiled;
uniform sampler2D clouds;
out vec4 pixel;

float density_at(vec2 spot) {
    return textureLod(clouds, spot, 0.0).r - clear_share;
}

void main() {
    vec3 direction = unit(ray);
    float up = max(direction.y, 0.0), from_sun = 1.0 - dot(direction, sun_way);
    vec3 colour = mix(zenith_colour, mix(haze_colour, glow_colour, glowing(1.0 - from_sun)), hazy(up));
#if NIGHT
    vec2 stars = direction.xz / (1.0 + up) * 190.0;
    colour += step(0.992, hash(floor(stars))) * (1.0 - smoothstep(0.05, 0.35, length(fract(stars) - 0.5))) * up * 1.6 * unveiled;
#endif

    vec2 spot = direction.xz / (up + 0.16) * vec2(0.12, 0.19) + drift;
    float density = density_at(spot);
#if PER_PIXEL
    // Brighter where the cloud thins towards the sun.
    float unlit = clamp(0.35 + (density_at(spot + sun_way.xz * 0.014) - density) * 9.0 + density * 1.5, 0.0, 1.0);
#else
    float unlit = clamp(density * 4.5, 0.0, 0.9);
#endif
    vec3 billow = mix(cloud_colour, mix(colour, haze_colour, 0.5) * 0.9, unlit);
    colour = mix(colour, billow, smoothstep(0.0, 0.06, density) * min(up * 7.0, 0.92));

    float disc = clamp((0.0005 - from_sun) * 9000.0, 0.0, 1.0) * (HDR == 1 ? 2.5 : 1.0);
    pixel = vec4(colour + (glow_colour * (0.0022 / (from_sun + 0.005)) + disc) * (NIGHT == 1 ? 0.35 : 1.0) * unveiled, 1.0);
}
