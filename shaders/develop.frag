#version 330 core
// From the HDR picture to the screen: speed blur, bloom and the tone curve.
#include "common.glsl"
in vec2 spot;
uniform sampler2D picture, bloom;
uniform vec4 viewport; // as shares of the picture
uniform float rush;
out vec4 pixel;

const int TAPS = 8;
const vec2 FOCUS = vec2(0.5, 0.52);

vec3 read(sampler2D source, vec2 at) {
    return texture(source, viewport.xy + at * viewport.zw).rgb;
}

void main() {
    vec2 outward = spot - FOCUS;
    // The middle stays sharp, and so does the strip below it where the bikes are.
    float smear = rush * 0.06 * smoothstep(0.2, 0.55, length(outward * vec2(1.0, 0.5)));
    float jitter = hash(gl_FragCoord.xy);
    vec3 colour = vec3(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        colour += read(picture, spot - outward * smear * (float(tap) + jitter) / float(TAPS));
    }
    colour /= float(TAPS);
    vec3 linear = (colour * colour + read(bloom, spot) * 0.16) * (1.0 - 0.5 * dot(outward, outward));
    pixel = vec4(sqrt(max(tone(linear), 0.0)) + (jitter - 0.5) / 255.0, 1.0);
}
