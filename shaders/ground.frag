#version 330 core
#include "surface.glsl"
in vec2 plan, strata;
uniform sampler2D grain;
out vec4 pixel;

void main() {
    float speck = GRAIN == 1 ? texture(grain, plan).r : 0.5;
    // Each bed is darkest under the one that overhangs it.
    float up = fract(strata.x), bedded = 1.0 + strata.y * (0.16 - 0.5 * up * up * up - 0.2 * fract(floor(strata.x) * 0.38));
#if PER_PIXEL
    speck = 0.6 * speck + 0.4 * texture(grain, plan * 0.13).r;
    // Steep ground shows its facets.
    vec3 facet = unit(cross(dFdx(offset), dFdy(offset)));
    vec3 normal = unit(mix(facet, facing, smoothstep(0.85, 0.97, facing.y)));
    pixel = vec4(shown(vec3((0.66 + 0.68 * speck) * bedded), vec3(0.0), normal), 1.0);
#else
    pixel = vec4(shown(vec3((0.72 + 0.56 * speck) * bedded), vec3(0.0)), 1.0);
#endif
}
