#version 330 core
#include "rider.glsl"
in vec3 position, normal;
in vec3 colour; // on the livery's paint, where the race number falls instead
in vec4 extra;  // paint, gloss, bone

void main() {
    mat4 bone = bones[int(extra.z)];
    vec3 at = (bone * vec4(position, 1.0)).xyz, outward = unit(mat3(bone) * normal); // some bones scale
    own_colour = colour;
    banding = vec2(position.x, dot(position.yz, stripes.yz));
    finish = extra.xy;
    gl_Position = from_eye * vec4(at, 1.0);
#if PER_PIXEL
    offset = at;
    facing = outward;
#else
    light_paint(at, outward, extra.y, baked, sun_at(bones[0][3].xyz, vec3(0.0, 1.0, 0.0)), diffuse, sheen);
    sheen += aura(at, outward);
    veil = haze_over(at);
#if PLAIN
    plain = painted(main_colour, diffuse, sheen, veil);
#endif
#endif
}
