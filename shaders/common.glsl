// What every 3D shader shares. Light is summed in linear units, and haze is mixed in display colours.
// Positions are relative to the eye, so that single precision is enough however far out a track goes.
// The preset defines PER_PIXEL, CASCADES and HDR.

// With MSAA, a sliver's colours would otherwise be extrapolated into stray bright pixels.
#if HDR
#define INSIDE centroid
#else
#define INSIDE
#endif
#if VERTEX
#define VARYING INSIDE out
#else
#define VARYING INSIDE in
#endif

layout(std140) uniform Frame {
    mat4 from_eye; // to clip space
    mat4 to_ray;
    mat4 to_shadow[3];
    vec3 eye;
    vec3 shadow_texel; // in metres, for each cascade
    vec3 clock;        // seconds
    vec3 headlamp;     // of the bike that the camera follows
    vec3 beam;         // the way that it shines, or zero
    vec3 to_sun;
    vec3 sun;
    vec3 shade;
    vec3 bounce;
    vec3 zenith;
    vec3 haze;
    vec3 glow;
    vec3 fog;  // 1 / haze distance, draw distance
    vec3 snow; // the heights at which it starts and is complete
    vec3 weather; // how brightly windows are lit, and how hard it rains
};

const float MAIN_PAINT = 1.0, TRIM_PAINT = 2.0, GLOWING = 3.0, BRAKE_LIGHT = 4.0, NEON = 5.0, WINDOWS = 6.0;

// The built-in `normalize` is undefined for zero.
vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// `baked` is lamplight, and how open the sky is. `sunny` is what the shadow map lets through.
vec3 light_on(vec3 normal, vec4 baked, float sunny) {
    // A low sun is wrapped round a little, or level ground would hardly show its shadows.
    float facing = clamp(dot(normal, to_sun) * 1.1 + 0.12 * normal.y, 0.0, 1.0);
    return (sun * (facing * sunny) + mix(bounce, shade, 0.5 + 0.5 * normal.y) * 1.2) * baked.a + baked.rgb;
}

// A wide, flat beam. It is brighter than life on what it only grazes, so that the road shows far ahead.
vec3 headlight_on(vec3 offset, vec3 normal) {
    vec3 out_there = offset - headlamp;
    float far = max(dot(out_there, beam), 1e-3);
    vec3 aside = out_there / far - beam;
    float lit = clamp(1.0 - 2.0 * dot(aside.xz, aside.xz) - (aside.y > 0.0 ? 24.0 : 3.0) * aside.y * aside.y, 0.0, 1.0);
    float facing = clamp(0.75 - 0.6 * dot(normal, beam) * (1.0 - abs(normal.y)) - 0.6 * (1.0 - abs(normal.y)), 0.0, 1.0);
    return vec3(3.0, 2.8, 2.3) * (lit * lit * facing * dot(beam, beam) / (1.0 + far * far / 1400.0));
}

// A filmic curve: a toe for contrast, and a long shoulder.
vec3 tone(vec3 linear) {
    return linear * (1.75 * linear + 0.16) / (linear * (1.7 * linear + 0.62) + 0.2);
}

// A gamma of 2. With HDR, the tone curve waits until the whole picture is there.
vec3 to_display(vec3 linear) {
    return sqrt(max(HDR == 1 ? linear : tone(linear), 0.0));
}

// How far the haze has turned to its glow, from the cosine of the angle to the sun.
float glowing(float sunward) {
    float share = 0.5 + 0.5 * sunward;
    return share * share;
}

// How much of the sky is haze, from the sine of the angle above the horizon.
float hazy(float up) {
    float low = 1.0 - max(up, 0.0);
    low *= low;
    return low * low;
}

vec3 haze_towards(vec3 direction) {
    return mix(haze, glow, glowing(dot(direction, to_sun)));
}

vec3 sky_towards(vec3 direction) {
    return mix(zenith, haze_towards(direction), hazy(direction.y));
}

// The haze's colour, and how much of a point it hides. It is complete at the draw distance.
vec4 haze_over(vec3 offset) {
    float range = length(offset);
    float hidden = max(1.0 - exp(-range * fog.x), smoothstep(0.6, 1.0, range / fog.y));
    return vec4(haze_towards(offset / max(range, 1e-6)), hidden);
}

vec3 hazed(vec3 display, vec3 offset) {
    vec4 veil = haze_over(offset);
    return mix(display, veil.rgb, veil.a);
}

float hash(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.3183, 0.3671) + 0.71) * 23.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}
