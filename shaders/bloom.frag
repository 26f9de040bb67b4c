#version 330 core
// One step down or up the bloom's ladder of ever smaller pictures.
in vec2 spot;
uniform sampler2D picture;
uniform float threshold; // above zero only on the first step, which reads display colours
out vec4 pixel;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(picture, 0));
    vec3 total = vec3(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec3 colour = texture(picture, spot + (vec2(tap % 2, tap / 2) * 2.0 - 1.0) * texel).rgb;
        total += threshold > 0.0 ? clamp(colour * colour - threshold, 0.0, 6.0) : colour;
    }
    pixel = vec4(total / 4.0, 1.0);
}
