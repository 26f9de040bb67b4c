// How much sun reaches a point. The cascades lie side by side in one texture, nearest first.

uniform sampler2DShadow shadow_map;

float sun_in(int cascade, vec3 at) {
    vec3 spot = vec3((at.x + float(cascade)) / float(CASCADES), at.yz);
#if PER_PIXEL
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    const int SIDE = HDR == 1 ? 3 : 2;
    float total = 0.0;
    for (int tap = 0; tap < SIDE * SIDE; tap++) {
        vec2 step_out = (vec2(tap % SIDE, tap / SIDE) - 0.5 * float(SIDE - 1)) * texel;
        total += textureLod(shadow_map, spot + vec3(step_out, 0.0), 0.0);
    }
    return total / float(SIDE * SIDE);
#else
    return textureLod(shadow_map, spot, 0.0);
#endif
}

float sun_at(vec3 offset, vec3 normal) {
    float sunny = 0.0, left = 1.0;
    for (int cascade = 0; cascade < CASCADES; cascade++) {
        // Lifted off its surface by a texel or so, so that nothing shadows itself.
        vec3 lifted = offset + (normal * 1.6 + to_sun) * shadow_texel[cascade];
        vec3 at = (to_shadow[cascade] * vec4(lifted, 1.0)).xyz;
        vec3 from_middle = abs(at - 0.5);
        float share = left * clamp((0.49 - max(max(from_middle.x, from_middle.y), from_middle.z)) * 12.0, 0.0, 1.0);
        if (share > 0.0) sunny += share * sun_in(cascade, at);
        left -= share;
    }
    return sunny + left;
}
