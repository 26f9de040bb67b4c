"""Behaviour: functions that read and write components, and keep no simulation state of their own."""
