"""Worked problems, restated from J. H. Nieto's notes Juegos de estrategia. A moves first.

>>> print(solve("hundred-stones", stones=99).answer)
A
"""

from ._listing import NAMES, sizes, solve, statement, title
from ._worked import Size, Step, Worked

__all__ = ["NAMES", "Size", "Step", "Worked", "sizes", "solve", "statement", "title"]
