"""The road itself: a curve through the plan's points, its bridges, cross-section, barriers and gates."""
