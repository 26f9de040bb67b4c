#version 330 core
// A quad for a star, a ring or some crescents.
#include "common.glsl"
in vec2 corner;
in vec3 centre, along, across; // its first point lies towards `across`
in vec4 core, rim;             // premultiplied
in vec4 shape;                 // points, dent, crescent, hollow
in float nearer;               // drawn this many metres nearer than it is, so that riders do not cut it
out vec2 inside;
flat out vec4 core_tint, rim_tint, figures;

void main() {
    float range = length(centre);
    // One that is about to fill the view fades instead.
    float shown = (1.0 - haze_over(centre).a) * smoothstep(0.6, 1.6, range / length(across));
    inside = corner;
    core_tint = core * shown;
    rim_tint = rim * shown;
    figures = shape;
    vec3 offset = centre + along * corner.y + across * corner.x;
    gl_Position = from_eye * vec4(offset * max(1.0 - nearer / range, 0.6), 1.0);
}
