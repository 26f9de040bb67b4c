#version 330 core
// Markings are worked out per pixel, so they stay sharp at a grazing angle without anisotropic filtering.
in vec4 road, lit;
in vec3 veil, verge;
uniform sampler2D grain;
uniform vec3 asphalt, gravel;
out vec4 pixel;

const vec3 PAINT = vec3(0.92, 0.91, 0.86), KERB_RED = vec3(0.84, 0.16, 0.13);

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
    float speck = texture(grain, road.xy / vec2(3.5, 9.0)).r;
    float past_edge = road.z;

    float rubber = clamp(1.0 - abs(road.w) / 2.2, 0.0, 1.0) * (0.1 + 0.16 * lit.a);
    vec3 colour = asphalt * (0.8 + 0.42 * speck - rubber);
    float lines = stripe(past_edge + 0.3, 0.1, blur.x) + stripe(road.x, 0.08, blur.x) * dashes(road.y, 12.0, 0.35, blur.y);
    colour = mix(colour, PAINT, lines * (0.55 + 0.6 * speck));

    vec3 kerb = mix(PAINT, KERB_RED, dashes(road.y, 4.0, 0.5, blur.y)) * (0.85 + 0.3 * speck);
    float on_kerb = step(0.3, lit.a) * clamp((0.9 - past_edge) / blur.x + 0.5, 0.0, 1.0);
    vec3 shoulder = mix(gravel * (0.6 + 0.8 * speck), kerb, on_kerb);
    colour = mix(colour, shoulder, clamp(past_edge / blur.x + 0.5, 0.0, 1.0)) * lit.rgb;

    float overgrown = clamp((past_edge - 2.2 + 1.6 * speck) * 2.5, 0.0, 1.0);
    pixel = vec4(mix(colour, verge * (0.65 + 0.7 * speck), overgrown) + veil, 1.0);
}
