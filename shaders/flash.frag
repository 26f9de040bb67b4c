#version 330 core
in vec2 inside;
flat in vec4 core_tint, rim_tint, figures;
out vec4 pixel;

const float PI = 3.14159265;

void main() {
    float points = max(figures.x, 1.0), dent = figures.y, crescent = figures.z, hollow = figures.w;
    float angle = atan(inside.y, max(abs(inside.x), 1e-6));
    if (inside.x < 0.0) angle = PI - angle;
    // 0 at each point, and 1 halfway to the next.
    float aside = 2.0 * abs(fract(angle * points / (2.0 * PI) + 0.5) - 0.5);
    float wedge = PI / points, outline = 1.0;
    // A straight edge from the point, at radius 1, to the dent.
    if (dent < 1.0) outline = dent * sin(wedge) / (sin(aside * wedge) + dent * sin(wedge - aside * wedge));
    if (crescent > 0.0) hollow = mix(hollow, 1.0, min(aside * aside / (crescent * crescent), 1.2));
    float depth = length(inside) / outline, blur = fwidth(depth) + 1e-4;
    float cover = clamp((1.0 - depth) / blur, 0.0, 1.0) * clamp((depth - hollow) / blur + step(hollow, 0.0), 0.0, 1.0);
    pixel = mix(core_tint, rim_tint, smoothstep(0.55, 0.7, (depth - hollow) / max(1.0 - hollow, 1e-3))) * cover;
}
