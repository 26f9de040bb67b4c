"""Recording a race, keeping it in a file, and watching or checking it."""
