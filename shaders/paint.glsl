// Lighting for bikes and mods' models. The preset says whether it is done per vertex or per pixel.
#include "common.glsl"
#include "shadows.glsl"

float grazing_of(vec3 view, vec3 normal) {
    float grazing = 1.0 - abs(dot(view, normal));
    return grazing * grazing;
}

// The surface's colour is multiplied by `diffuse`, and `sheen` is added.
void light_paint(vec3 offset, vec3 normal, float gloss, vec4 baked, float sunny, out vec3 diffuse, out vec3 sheen) {
    vec3 view = unit(offset), mirrored = reflect(view, normal);
    float grazing = grazing_of(view, normal);
    vec3 sky = HDR == 1 ? sky_towards(mirrored) : mix(haze, zenith, mirrored.y);
    vec3 surroundings = mix(bounce * 0.3, sky * sky * baked.a + baked.rgb * 0.4, smoothstep(0.0, 0.06, mirrored.y));
    float glint = pow(max(dot(mirrored, to_sun), 0.0), 10.0 + 110.0 * gloss * gloss);
    vec4 lamps = vec4(baked.rgb * (0.4 + 0.3 * normal.y), baked.a);
    // A little light from the camera keeps the rider readable against the sun.
    diffuse = light_on(normal, lamps, sunny) * 0.72 + 0.4 * headlight_on(offset, normal) + 0.2 * (1.0 - grazing);
    sheen = gloss * (surroundings * (0.07 + 0.7 * grazing * grazing) + sun * (glint * sunny * gloss));
}

VARYING vec3 own_colour;
VARYING vec2 banding; // the livery's stripes: the part that is mirrored, and the rest
flat VARYING vec2 finish; // paint, gloss
#if PER_PIXEL
VARYING vec3 offset, facing;
#else
VARYING vec3 diffuse, sheen;
flat VARYING vec4 veil;
#endif
