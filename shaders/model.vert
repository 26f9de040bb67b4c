#version 330 core
// A model that stands alone, such as a mod's. It is lit as the bikes are.
#include "paint.glsl"
in vec3 position, normal, colour;
in vec4 extra;      // paint, gloss, and a place in the texture
uniform mat4 frame; // relative to the eye
uniform float scale;
uniform vec3 main_colour;
uniform vec4 baked;
out vec2 spot;

void main() {
    vec3 at = (frame * vec4(position * scale, 1.0)).xyz, outward = unit(mat3(frame) * normal);
    own_colour = extra.x == MAIN_PAINT || extra.x == NEON ? main_colour * colour : colour;
    spot = extra.zw;
    banding = vec2(0.0);
    finish = extra.xy;
    gl_Position = from_eye * vec4(at, 1.0);
#if PER_PIXEL
    offset = at;
    facing = outward;
#else
    light_paint(at, outward, extra.y, baked, sun_at(frame[3].xyz, vec3(0.0, 1.0, 0.0)), diffuse, sheen);
    veil = haze_over(at);
#endif
}
