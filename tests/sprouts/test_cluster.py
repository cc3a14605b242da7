"""Real Dask workers, in processes of their own."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from support import COMMAND, answers

from grundy.checker import check
from grundy.sprouts import Solver
from grundy.sprouts.cluster.connection import local_cluster


def listening_hosts(process):
    hosts = []
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            sockets = each.net_connections("inet")
            hosts += [socket.laddr.ip for socket in sockets if socket.status in ("LISTEN", "NONE")]
    return hosts


def test_a_local_cluster_listens_on_loopback_alone_and_stops_at_ctrl_c():
    command = [*COMMAND, "sprouts", "solve", "19", "63", "--workers=2", "--store=store", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--time-limit=100"], process_group=0, **pipes) as child:
        log = "store/normal.facts.gz"
        while not os.path.exists(log) or os.path.getsize(log) < 100_000:
            assert child.poll() is None
            time.sleep(0.05)
        process = psutil.Process(child.pid)
        hosts, family = listening_hosts(process), process.children(recursive=True)
        os.killpg(child.pid, signal.SIGINT)  # as a terminal does
        output, errors = child.communicate()
    assert len(hosts) >= 3
    assert set(hosts) == {"127.0.0.1"}
    assert (child.returncode, errors) == (130, "Interrupted.\n")
    assert json.loads(output)["outcome"] == "loss"
    psutil.wait_procs(family, timeout=10)
    assert not [each for each in family if each.is_running() and each.status() != "zombie"]


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as started:
        yield started


def test_a_ctrl_c_that_comes_in_a_finalizer_is_not_lost(cluster):
    pressed = []

    class Finalized:
        def __del__(self):
            pressed.append(True)
            signal.raise_signal(signal.SIGINT)

    def press(progress):
        if progress.expansions > 20_000 and not pressed:
            Finalized()

    hook = sys.unraisablehook
    with Solver(scheduler=cluster.scheduler_address, progress=press) as solver:
        with pytest.raises(KeyboardInterrupt):
            solver.solve(63, time_limit=20)
        assert solver.solve(5).outcome == "win"
    assert sys.unraisablehook is hook


def test_workers_die_and_join_in_mid_run(cluster):
    """Both are killed, so only their replacements can have ended the run."""
    killed = []

    def kill(progress):
        if progress.expansions > 20_000 * (len(killed) + 1) and len(killed) < len(pids):
            killed.append(pids[len(killed)])
            os.kill(killed[-1], signal.SIGKILL)

    pids = [nanny.pid for nanny in cluster.workers.values()]
    with Solver(scheduler=cluster.scheduler_address, progress=kill, store="store") as solver:
        solutions = solver.solve_all([24, 25, 26], time_limit=200)
    assert killed == pids
    assert [solution.outcome for solution in solutions] == ["loss"] * 3
    solver.save_certificate("proof", solutions)
    assert len(check("proof")) == 3
    assert Solver(store="store").solve(26).expansions == 0


@pytest.mark.parametrize(
    ("arguments", "outcome", "nimber"), [("17 --nimber", "win", 1), ("13 --misere", "loss", None)]
)
def test_the_command_joins_a_cluster(cluster, arguments, outcome, nimber):
    address = cluster.scheduler_address
    (answer,) = answers("sprouts", "solve", *arguments.split(), "--scheduler", address)
    assert (answer["outcome"], answer["nimber"]) == (outcome, nimber)
    assert not any(name.startswith("grundy") for name in cluster.scheduler.worker_plugins)


def test_limits_give_unknown(cluster):
    with Solver(scheduler=cluster.scheduler_address) as solver:
        assert solver.solve(63, time_limit=0.5).reason == "the time limit was reached"
        assert solver.solve(14).outcome == "loss"
    with Solver(scheduler=cluster.scheduler_address, memory=20 << 20) as solver:
        assert solver.solve(200).reason == "the memory limit was reached"


@pytest.mark.parametrize(("fate", "reason"), [("SIGKILL", "scheduler"), ("SIGSTOP", "time limit")])
def test_a_scheduler_that_dies_or_hangs_gives_unknown(fate, reason):
    code = (
        "import time\nfrom grundy.sprouts.cluster.connection import local_cluster\n"
        "cluster = local_cluster(0)\nprint(cluster.scheduler_address, flush=True)\ntime.sleep(100)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as scheduler:
        try:
            flags = ["--scheduler", scheduler.stdout.readline().strip(), "--time-limit", "10"]
            with subprocess.Popen(
                [*COMMAND, "sprouts", "solve", "63", "3", *flags], **pipes
            ) as child:
                assert child.stderr.readline().startswith("Solved: 3 spots")
                scheduler.send_signal(getattr(signal, fate))
                output, errors = child.communicate(timeout=25)
        finally:
            scheduler.kill()
    assert (child.returncode, errors) == (3, "")
    assert reason in output
