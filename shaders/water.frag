#version 330 core
#include "common.glsl"
in vec3 offset;
uniform sampler2D grain;
uniform vec3 deep;
out vec4 pixel;

void main() {
    float range = length(offset);
    vec3 view = offset / range;
    vec2 plan = offset.xz + eye.xz;
    float swell = texture(grain, plan / 170.0 + clock.x * 0.004).r - 0.5;
    float ripple = texture(grain, plan.yx / 47.0 - clock.x * 0.011).r - 0.5;
    vec3 mirrored = reflect(view, unit(vec3(0.5 * swell, 1.0, 0.5 * ripple)));
    mirrored.y = abs(mirrored.y);

    float grazing = 1.0 + view.y;
    grazing *= grazing;
    grazing *= grazing;
    vec3 colour = mix(deep * (1.0 + swell), sky_towards(mirrored), 0.08 + 0.26 * grazing * grazing);
    float from_sun = 1.0 - dot(mirrored, to_sun);
    vec3 glitter = sqrt(max(sun, 0.0)) * ((1.0 - smoothstep(0.001, 0.005, from_sun)) * 0.7 + 0.004 / (from_sun + 0.02));
    float hidden = (1.0 - exp(-range * fog.x * 0.4)) * 0.45;
    pixel = vec4(mix(colour, haze_towards(view), hidden) + glitter * (1.0 - 0.6 * hidden), 1.0);
}
