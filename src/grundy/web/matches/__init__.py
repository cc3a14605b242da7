"""Games against the solver: boards, worked problems, and a user's own game.

The page names a match and gives its *line*: the number of each move that was made. So it never
sends a position, let alone rules.
"""
