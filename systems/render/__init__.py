"""Drawing: meshes and textures made by code, passes that draw them, and the HUD."""
