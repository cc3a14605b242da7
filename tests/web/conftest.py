import os
import re
import shutil
import signal
import subprocess

import pytest
from support import COMMAND

OWN_RULES = '''
def stones(n):
    """Take a square number of <b>stones</b>."""
    return [n - k * k for k in range(1, n + 1) if k * k <= n]
'''


def serving(*options):
    """The real command, on a free port."""
    command = [*COMMAND, "play", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        child.link = re.search(r"http://\S+", child.stdout.readline())[0]
        child.address = child.link.partition("?")[0]
        yield child
        child.send_signal(signal.SIGINT)
    assert child.returncode == 130


@pytest.fixture(scope="session")
def server():
    yield from serving()


@pytest.fixture(scope="session")
def spanish_server():
    yield from serving("--lang", "es")


@pytest.fixture(scope="session")
def guarded_server():
    yield from serving("--host", "127.0.0.1")


@pytest.fixture(scope="session")
def own_server(tmp_path_factory):
    rules = tmp_path_factory.mktemp("own") / "rules.py"
    rules.write_text(OWN_RULES)
    yield from serving(f"{rules}:stones", "100", "--page")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        report = pytest.fail if os.environ.get("CI") else pytest.skip
        report("these tests need Chromium: install it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def open_page(browser, server):
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    contexts, errors = [], []

    def opened(server=server, **options):
        options = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"} | options
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))  # noqa: PLW0108
        page.goto(server.link)
        expect(page.locator(".status:visible")).not_to_be_empty()
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(open_page):
    return open_page()
