import pytest

from grundy.sprouts import census

pytestmark = pytest.mark.native


@pytest.mark.parametrize(
    ("spots", "trees"),
    [(2, 10), (3, 55), (4, 713), (5, 10461), pytest.param(6, 150147, marks=pytest.mark.long)],
)
def test_trees_and_lengths(spots, trees):
    assert census(spots) == (trees, list(range(2 * spots, 3 * spots)))


@pytest.mark.parametrize("spots", [-1, 7, 10**30])
def test_limits(spots):
    with pytest.raises(ValueError, match="a census takes from 0 to"):
        census(spots)
