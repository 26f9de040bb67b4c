"""What every pass needs: OpenGL, somewhere to draw, a view, and the sun's shadows."""
