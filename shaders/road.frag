#version 330 core
// Markings are worked out per pixel, so they stay sharp at a grazing angle without anisotropic filtering.
#include "surface.glsl"
in vec4 road, verge;
flat in vec3 asphalt_colour, gravel_colour;
#if RAINY && !HDR
in vec3 mirrored;
#endif
uniform sampler2D grain;
uniform float wetness;
out vec4 pixel;

const vec3 PAINT = vec3(0.86, 0.85, 0.8), KERB_RED = vec3(0.78, 0.17, 0.14);

// How much of a pixel `blur` wide, centred on x, a stripe about zero covers.
float stripe(float x, float half_width, float blur) {
    return clamp((half_width - abs(x)) / blur + 0.5, 0.0, min(1.0, 2.0 * half_width / blur));
}

float dashes(float x, float period, float share, float blur) {
    float sharp = stripe((fract(x / period) - 0.5) * period, 0.5 * share * period, blur);
    return mix(sharp, share, clamp(2.0 * blur / period, 0.0, 1.0));
}

void main() {
    vec2 blur = fwidth(road.xy) + 1e-4;
    float speck = texture(grain, road.xy / vec2(2.6, 7.0)).r;
    float past_edge = road.z, bend = verge.a;

    float rubber = clamp(1.0 - abs(road.w) / 2.0, 0.0, 1.0) * (0.07 + 0.2 * bend);
    float wear = 0.84 + 0.32 * speck;
    vec3 shine = vec3(0.0);
#if PER_PIXEL
    float streaks = texture(grain, road.xy / vec2(9.0, 420.0)).r, patches = texture(grain, road.xy / vec2(40.0, 90.0)).r;
    rubber *= 2.0 * streaks;
    wear += 0.2 * (streaks + patches - 1.0);
#if HDR
    vec3 view = unit(offset);
    float grazing = pow(max(1.0 - abs(dot(view, facing)), 0.0), 4.0);
    float puddle = wetness * mix(0.35, 1.0, smoothstep(0.46, 0.56, patches));
    shine = sky_towards(reflect(view, facing)) * sqrt(max(grazing * (0.03 + 0.6 * puddle) * baked_light.a, 0.0)) * float(past_edge < 0.0);
    wear -= 0.25 * puddle;
#endif
#endif
#if RAINY && !HDR
    float water = clamp(0.55 + 4.0 * (textureLod(grain, road.xy / vec2(40.0, 90.0), 1.0).r - 0.5), 0.3, 1.0);
    shine = mirrored * (water * clamp(-4.0 * past_edge, 0.0, 1.0) * (PER_PIXEL == 1 ? 1.0 : 0.85));
    wear -= 0.25 + 0.15 * water;
#endif
    vec3 colour = asphalt_colour * (wear - rubber);
#if LINED
    float lines = EDGES == 1 ? stripe(past_edge + 0.3, 0.1, blur.x) : stripe(road.x, 0.08, blur.x) * dashes(road.y, 12.0, 0.35, blur.y);
    colour = mix(colour, PAINT, lines * clamp(2.2 * speck - 0.15, 0.0, 1.0));
#endif

#if EDGES
    vec3 kerb = mix(PAINT, KERB_RED, dashes(road.y, 4.0, 0.5, blur.y)) * (0.85 + 0.3 * speck);
    float on_kerb = step(0.3, bend) * clamp((0.9 - past_edge) / blur.x + 0.5, 0.0, 1.0);
    vec3 shoulder = mix(gravel_colour * (0.6 + 0.8 * speck), kerb, on_kerb);
    colour = mix(colour, shoulder, clamp(past_edge / blur.x + 0.5, 0.0, 1.0));
    colour = mix(colour, verge.rgb * (0.72 + 0.56 * speck), clamp((past_edge - 2.4 + 2.0 * speck) * 2.5, 0.0, 1.0));
#endif
    pixel = vec4(shown(colour * 2.5, shine), 1.0);
}
