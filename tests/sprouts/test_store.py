import errno
import gzip
import os
import re
import resource
import subprocess
import time
import warnings
from pathlib import Path

import pytest
from support import COMMAND, answers, check_with_both, plain_nimber, run

from grundy.sprouts import Conflict, Position, Solver, merge_stores

LOG = Path("store/normal.facts.gz")


def written(folder, *records, heading="grundy-store 1 normal\n"):
    """A store made as the manual says. This is version 1, which every release must read."""
    Path(folder).mkdir()
    packed = [gzip.compress(record.encode(), mtime=0) for record in (heading, *records)]
    Path(folder, LOG.name).write_bytes(b"".join(packed))
    return packed


def facts_in(log=LOG):
    return gzip.decompress(Path(log).read_bytes()).decode().splitlines()[1:]


@pytest.mark.long
@pytest.mark.native
@pytest.mark.parametrize("misere", [False, True])
def test_a_later_run_needs_no_search_and_can_cut_a_certificate(misere):
    first = Solver(store="store", misere=misere).solve_all([7, 8])
    solver = Solver(store="store", misere=misere)
    again = solver.solve_all([7, 8])
    assert [solution.outcome for solution in again] == ["loss", "loss"]
    assert sum(s.expansions for s in again) == 0 < sum(s.expansions for s in first)
    solver.save_certificate("proof", again)
    assert len(check_with_both("proof")) == 2


def test_the_facts_are_plain_and_true():
    Solver(store="store").solve(7)
    facts = {Position(line.split()[0]): int(line.split()[1]) for line in facts_in()}
    small = {position: nimber for position, nimber in facts.items() if position.lives <= 9}
    assert len(small) > 30
    assert small == {position: plain_nimber(position) for position in small}


def test_the_two_plays_share_a_folder_and_no_fact():
    assert Solver(store="store").solve(6).outcome == "loss"
    assert Solver(store="store", misere=True).solve(6).outcome == "win"
    assert merge_stores("copy", ["store"]) > 0
    assert Solver(store="copy", misere=True).solve(6).outcome == "win"
    assert sorted(os.listdir("copy")) == ["misere.facts.gz", "normal.facts.gz"]


def test_a_log_torn_anywhere_is_mended():
    heading, first, last = written("store", "0*30 0\n", "0*31 0\n")
    whole = heading + first + last
    for size in range(len(whole)):
        LOG.write_bytes(whole[:size])
        Solver(store="store", memory=30 << 20)
        assert facts_in() == (["0*30 0"] if size >= len(heading + first) else [])


def test_a_damaged_record_is_left_out_with_a_warning():
    heading, first, last = written("store", "0*30 0\n", "0*31 0\n")
    for at in range(10, len(first)):
        damaged = bytearray(first)
        damaged[at] ^= 0x01
        LOG.write_bytes(heading + damaged + last)
        with pytest.warns(UserWarning, match=f"damaged from byte {len(heading)}"):
            solver = Solver(store="store", memory=30 << 20)
        assert solver.solve(31).expansions == 0
    assert "Warning: store/normal" in run("sprouts", "solve", 31, "--store", "store").stderr


@pytest.mark.parametrize("damaged", [0, 2])
def test_any_flipped_bit_in_the_first_or_last_record_is_told_and_spares_the_rest(damaged):
    records = written("store", "0*30 0\n", "0*31 0\n")
    start = sum(map(len, records[:damaged]))
    for bit in range(8 * len(records[damaged])):
        whole = bytearray(b"".join(records))
        whole[start + bit // 8] ^= 1 << bit % 8
        LOG.write_bytes(whole)
        with warnings.catch_warnings(record=True) as told:
            warnings.simplefilter("always")
            solver = Solver(store="store", memory=30 << 20, threads=1)
        assert LOG.read_bytes() == whole
        assert solver.solve(30, time_limit=0).outcome == "loss"
        is_told = any(f"damaged from byte {start}" in str(each.message) for each in told)
        assert is_told or solver.solve(31, time_limit=0).outcome == "loss"  # a bit with no meaning


def test_facts_are_added_after_a_damaged_record():
    records = written("store", "0*30 0\n")
    LOG.write_bytes(b"".join(records)[:-6] + b"damage")
    with pytest.warns(UserWarning, match="damaged"):
        Solver(store="store").solve(6)
    with pytest.warns(UserWarning, match="damaged"):
        assert Solver(store="store").solve(6).expansions == 0


@pytest.mark.parametrize("heading", ["grundy-store 2 normal\n", "grundy-store 1 misere\n", "x"])
def test_another_kind_of_file_is_refused_and_left_alone(heading):
    before = b"".join(written("store", "0*3 1\n", heading=heading))
    assert "not a store" in run("sprouts", "solve", 3, "--store", "store", status=2).stderr
    assert LOG.read_bytes() == before


@pytest.mark.native
@pytest.mark.parametrize(
    "fact", ["0*3", "0*3 1", "0*3 99\n", "A 0\n", "1+1 0\n", "n( 0\n", "m(0) 0\n", "0*999 0\n"]
)
def test_a_malformed_fact_is_refused(fact):
    written("store", fact)
    with pytest.raises(ValueError, match="not as grundy wrote it"):
        Solver(store="store")


def test_a_run_resumes_after_kill_9():
    command = [*COMMAND, "sprouts", "solve", "19", "63", "--store", "store", "--time-limit", "60"]
    with subprocess.Popen(command) as child:
        while not LOG.exists() or LOG.stat().st_size < 60_000:  # more than 19 spots account for
            assert child.poll() is None
            time.sleep(0.05)
        child.kill()
    (answer,) = answers("sprouts", "solve", 19, "--store", "store")
    assert (answer["outcome"], answer["expansions"]) == ("loss", 0)


def test_a_full_disk_stops_the_run_and_spoils_nothing():
    command = [*COMMAND, "sprouts", "solve", "8", "14", "--store", "store"]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
    )
    assert (done.returncode, done.stderr) == (2, f"Error: {LOG}: {os.strerror(errno.EFBIG)}\n")
    assert "8 spots: the first player loses" in done.stdout
    assert "0*8 0" in facts_in()
    assert answers("sprouts", "solve", 14, "--store", "store")[0]["outcome"] == "loss"


def test_processes_share_a_store():
    command = [*COMMAND, "sprouts", "solve", "2-14", "--store", "store", "--seed"]
    children = [subprocess.Popen([*command, seed], stdout=subprocess.DEVNULL) for seed in "123"]
    assert [child.wait() for child in children] == [0, 0, 0]
    assert "0*14 0" in facts_in()
    assert answers("sprouts", "solve", 14, "--store", "store")[0]["expansions"] == 0


def test_stores_merge_without_repeats():
    written("a", "0*30 0\n0*31 0\n")
    written("b", "0*31 0\n0*32 0\n")
    assert answers("sprouts", "merge", "a", "b", "--store", "store")[0]["added"] == 3
    assert merge_stores("store", ["b", "store"]) == 0
    assert facts_in() == ["0*30 0", "0*31 0", "0*32 0"]


def test_facts_that_disagree_are_both_named_and_nothing_is_merged():
    written("store", "0*30 0\n")
    written("other", "0*31 0\n", "0*30 1\n")
    message = run("sprouts", "merge", "other", "--store", "store", status=2).stderr
    assert '"0*30 1" and "0*30 0"' in message
    assert facts_in() == ["0*30 0"]
    written("both", "0*30 0\n0*30 2\n")
    message = run("sprouts", "solve", 3, "--store", "both", status=2).stderr
    assert '"0*30 2" and "0*30 0"' in message


@pytest.mark.native
@pytest.mark.parametrize("fact", ["0*5 0", "0*6 1", "0*6 2"])
def test_a_false_fact_never_gets_into_a_certificate(fact):
    written("store", f"{fact}\n")
    with pytest.raises(Conflict, match=re.escape(fact.split()[0])):
        Solver(store="store").solve(fact.split()[0], nimber=True).save_certificate("proof")
    assert not Path("proof").exists()
