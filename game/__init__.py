"""The application: command line, files, race assembly and screens."""
