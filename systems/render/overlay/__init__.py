"""Drawing in two dimensions, for the HUD and the menus: panels, arcs and text."""
