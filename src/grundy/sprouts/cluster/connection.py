"""Starting a local Dask cluster, joining one, and leaving it."""

import logging
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from threading import Event, current_thread, main_thread

import dask.config
from distributed import Client, LocalCluster, Security

from grundy.core.language import tr

PARTING_SECONDS = 0.3  # for each step of leaving
_CONNECT_SECONDS = 10
# Dask samples each process many times a second, for a dashboard that is off here.
_NO_SAMPLING = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "10s",
}


@contextmanager
def blocking_ctrl_c() -> Iterator[None]:
    """Threads and processes that start meanwhile never get it. This one does, afterwards."""
    resource_tracker.ensure_running()  # starting that would undo the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def keeping_ctrl_c() -> Iterator[Event]:
    """Python drops a Ctrl-C that comes in a finalizer, and each of Dask's futures has one.

    Here it sets the event instead, and is raised when the block ends.
    """
    pressed, before = Event(), sys.unraisablehook
    if current_thread() is not main_thread():  # no other thread gets signals
        yield pressed
        return
    sys.unraisablehook = lambda dropped: (
        pressed.set() if dropped.exc_type is KeyboardInterrupt else before(dropped)
    )
    try:
        yield pressed
    finally:
        sys.unraisablehook = before
        if pressed.is_set():
            raise KeyboardInterrupt


def local_cluster(workers: int) -> LocalCluster:
    """Dask's own defaults would listen on every interface."""
    with dask.config.set(_NO_SAMPLING):
        return LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            memory_limit=0,  # a transposition table cannot spill, and caps itself
            silence_logs=logging.CRITICAL,
        )


def connect(address: str) -> Client:
    address = address.strip()
    if not address:  # Dask would start a cluster of its own
        raise ValueError(tr("a scheduler's address is like tcp://host:8786"))
    try:
        context = Security().get_connection_args("client")["ssl_context"]
        if address.startswith("tls://") and context is None:
            raise ValueError(
                tr("Dask's configuration has no certificates for TLS; see DASK_CONFIG")
            )
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ValueError(
            tr(
                "the scheduler at {address} cannot be reached: {error}",
                address=address,
                error=error,
            )
        ) from None


def leave(client: Client, plugin: str) -> None:
    """A scheduler that is slow to answer still does as it is told, so none is waited for."""
    with suppress(OSError, CancelledError):
        if client.status == "running" and client.scheduler is not None:
            dismiss = client.scheduler.unregister_worker_plugin
            client.sync(dismiss, name=plugin, callback_timeout=PARTING_SECONDS)
    with suppress(OSError, CancelledError):
        client.close(timeout=PARTING_SECONDS)
