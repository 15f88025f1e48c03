"""Where the caller gives a seed, or none."""

import ludolab
import pytest

WEAK = ludolab.strategy("[weights]\nprogress = 1\n[mistakes]\nworst = 0.2\nrandom = 0.3")
POSITION = "y,y,8,20/0,y,y,y"
ASKED = 2000


def share_of_worst(choose):
    return sum(choose(number).start == 8 for number in range(ASKED)) / ASKED


@pytest.mark.parametrize("first", [0, 4093218850, 1_790_000_000_000_000, 2**64 - ASKED])
def test_any_seeds_that_differ_give_the_stated_rate_of_mistakes(first):
    def in_game(number):
        return ludolab.choose(WEAK, ludolab.Game(position=POSITION, die=3, seed=first + number))

    def in_fork(number):
        return ludolab.choose(WEAK, ludolab.Game(position=POSITION, die=3, seed=1).fork(first + number))

    def at_position(number):
        return ludolab.choose(WEAK, POSITION, 3, seed=first + number)

    # Half of the random moves happen to be the best. The bound is 3.5 standard errors.
    for choose in (in_game, in_fork, at_position):
        assert share_of_worst(choose) == pytest.approx(0.35, abs=0.037)
    assert [at_position(number) for number in range(50)] == [in_game(number) for number in range(50)]


def test_without_a_seed_each_draw_is_fresh():
    # The draws are the system's, so the bound is one that chance breaks less than once in 10⁹ times.
    for choose, rate in [
        (lambda _: ludolab.choose(WEAK, POSITION, 3), 0.35),
        (lambda _: ludolab.choose("random", POSITION, 3), 0.5),
        (lambda _: ludolab.choose(WEAK, ludolab.Game(position=POSITION, die=3)), 0.35),
    ]:
        assert share_of_worst(choose) == pytest.approx(rate, abs=0.07)


def test_a_seed_is_not_passed_over():
    with pytest.raises(ludolab.InputError, match="its own seed"):
        ludolab.choose(WEAK, ludolab.Game(), seed=1)
