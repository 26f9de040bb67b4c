#version 330 core
#include "paint.glsl"
uniform vec4 baked;
uniform sampler2D skin;
in vec2 spot;
out vec4 pixel;

void main() {
#if PER_PIXEL
    vec3 normal = unit(facing), diffuse, sheen;
    light_paint(offset, normal, finish.y, baked, sun_at(offset, normal), diffuse, sheen);
    vec4 veil = haze_over(offset);
#endif
    vec3 colour = own_colour;
#if TEXTURED
    vec4 texel = texture(skin, spot);
    if (texel.a < 0.5) discard;
    colour *= texel.rgb * texel.rgb;
#endif
    vec3 linear = finish.x == GLOWING || finish.x == NEON ? colour * 3.0 : colour * diffuse + sheen;
    pixel = vec4(mix(to_display(linear), veil.rgb, veil.a), 1.0);
}
