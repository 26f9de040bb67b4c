"""The colours of a bike's materials, in sRGB."""

RUBBER, BLACK, GRAPHITE = (34, 34, 38), (24, 24, 28), (58, 60, 68)
STEEL, GOLD, SCREEN = (186, 190, 198), (222, 164, 52), (52, 76, 112)
ALLOY, CHROME, LAMP, RED = (128, 132, 142), (150, 156, 170), (255, 250, 225), (255, 36, 24)
HIDE, PUCK, VISOR = (38, 38, 46), (240, 238, 228), (30, 52, 96)
IVORY, WOOD, BRICK = (244, 234, 206), (250, 196, 104), (190, 78, 48)
