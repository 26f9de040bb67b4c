"""From a file to a track. The rest of the game asks `catalogue` for one by name.

`formats/` reads a track file into a `Plan`, and a recording or an outline into a `Survey`.
`roads/` repairs a survey until it is a plan too.
`build` makes a `Track` of a plan: first the road, in `layout/`, and then what is round it, in `land/`.
"""
