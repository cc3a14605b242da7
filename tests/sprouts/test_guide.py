import math
import random

import pytest
from support import plain_misere_win, plain_nimber

from grundy.sprouts import Position
from grundy.sprouts.solving import guide
from grundy.sprouts.solving.engine import Engine, Settings

pytestmark = pytest.mark.native


def engine_with_weights_astray(seed, misere):
    rng, learned = random.Random(seed), guide.column("misere" if misere else "normal")
    weights = {
        name: rng.gauss(learned[name], 4 * step) for name, step in guide.column("step").items()
    }
    return Engine(Settings(64 << 20, misere=misere), None, weights)


@pytest.mark.long
@pytest.mark.parametrize("misere", [False, True])
def test_the_guide_changes_the_work_and_never_the_answer(misere):
    positions = [*Position(4).moves(), Position(3)]
    work = set()
    for seed in range(8):
        engine = engine_with_weights_astray(seed, misere)
        for position in positions:
            if misere:
                assert engine.wins(position.regions, math.inf) == plain_misere_win(position)
            else:
                assert engine.nimber(position.regions, math.inf) == plain_nimber(position)
        assert engine.wins(Position(7).regions, math.inf) is False
        work.add(engine.spent.expansions)
    assert len(work) > 4
