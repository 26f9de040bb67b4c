"""What things look like, as meshes."""
