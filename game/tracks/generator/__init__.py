"""Roads from a seed.

A seed gives the same file everywhere. So chance comes from `Random.random` alone, whose sequence Python
promises; angles are whole degrees, with their sines rounded; and all else is arithmetic that IEEE 754 fixes.
"""
