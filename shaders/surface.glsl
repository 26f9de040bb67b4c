// A lit, hazed surface. A vertex shader calls put_surface, and its fragment shader calls shown.
// The light is worked out in one or the other, as the preset says.
#include "common.glsl"
#include "shadows.glsl"

#if PER_PIXEL
VARYING vec3 offset, facing, albedo;
VARYING vec4 baked_light;
#else
VARYING vec3 lit, plain;
VARYING vec4 veil;
#endif

#if VERTEX
// Without per-pixel light, only a surface with vertices close together can be `shadowed`.
void put_surface(vec3 at, vec3 normal, vec3 colour, vec4 baked, bool shadowed) {
    gl_Position = from_eye * vec4(at, 1.0);
#if PER_PIXEL
    offset = at;
    facing = normal;
    albedo = colour;
    baked_light = baked;
#else
    vec4 over = haze_over(at);
    vec3 light = light_on(normal, baked, shadowed ? sun_at(at, normal) : 1.0) + headlight_on(at, normal);
    lit = to_display(colour * light) * (1.0 - over.a);
    veil = vec4(over.rgb * over.a, over.a);
    plain = lit + veil.rgb;
#endif
}

#elif PER_PIXEL
// `tint` and `shine` are display colours: one multiplies the surface's, and the other is light of its own.
vec3 shown(vec3 tint, vec3 shine, vec3 normal) {
    vec3 light = light_on(normal, baked_light, sun_at(offset, normal)) + headlight_on(offset, normal);
    return hazed(to_display(albedo * tint * tint * light + shine * shine), offset);
}
vec3 shown(vec3 tint, vec3 shine) { return shown(tint, shine, unit(facing)); }
vec3 shown() { return shown(vec3(1.0), vec3(0.0)); }

#else
vec3 shown(vec3 tint, vec3 shine) { return lit * tint + shine * (1.0 - veil.a) + veil.rgb; }
vec3 shown() { return plain; }
#endif
