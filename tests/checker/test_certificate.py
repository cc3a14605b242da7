import gzip
import re
import sys
from pathlib import Path

import pytest
from support import check_with_both

from grundy.checker import Rejected, check
from grundy.checker.sprouts.native import BATCH
from grundy.sprouts import solve


def written(spots):
    solve(spots).save_certificate("proof")
    return Path("proof").read_bytes()


def test_a_file_cut_anywhere_is_rejected():
    whole = written(3)
    text = gzip.decompress(whole)
    cuts = [whole[:size] for size in range(len(whole))]
    cuts += [gzip.compress(text[:size]) for size in range(len(text) - 1)]
    for cut in cuts:
        Path("cut").write_bytes(cut)
        with pytest.raises(Rejected):
            check_with_both("cut")


def test_a_damaged_file_is_rejected():
    damaged = bytearray(written(4))
    damaged[len(damaged) // 2] ^= 1
    Path("proof").write_bytes(damaged)
    with pytest.raises(Rejected):
        check_with_both("proof")


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"plain text", "not a certificate"),
        (gzip.compress(b"grundy-certificate 2 sprouts\nend\n"), "this version of grundy"),
        (gzip.compress(b"\xff\xfe"), "not a certificate"),
        (gzip.compress(b"grundy-certificate 1 sprouts\nnimber " + b"1" * 10**7), "too long"),
    ],
    ids=["text", "later version", "binary", "long line"],
)
def test_other_files(content, fault):
    Path("file").write_bytes(content)
    with pytest.raises(Rejected, match=fault):
        check_with_both("file")


def test_many_cores_report_the_first_claim_that_fails():
    lines = gzip.decompress(written(14)).decode().splitlines()
    nimbers = [at for at, line in enumerate(lines) if line.startswith("nimber")]
    assert len(lines) > 1000
    for at in (nimbers[len(nimbers) // 2], nimbers[-1]):
        lines[at] += "9"
    Path("proof").write_bytes(gzip.compress("\n".join(lines).encode()))
    with pytest.raises(Rejected, match=f"^line {nimbers[len(nimbers) // 2] + 1},"):
        check_with_both("proof")


@pytest.mark.parametrize(
    ("claim", "line"), [("nimber 1 1", 2), ("reply 1 0 split 1 1 1 0", BATCH + 2)]
)
def test_reading_ahead_still_reports_the_first_fault(claim, line):
    lines = ["grundy-certificate 1 sprouts", *[claim] * BATCH, "no claim", "end"]
    Path("proof").write_bytes(gzip.compress("\n".join(lines).encode()))
    with pytest.raises(Rejected, match=f"^line {line},"):
        check("proof", checker="native")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_native_checker_needs_no_more_memory_for_a_longer_proof():
    """Each reply joins two tokens, which leaves the heaps that their classes have as rests.

    Each is a new shape too. On one thread, half of them are enough to fill the cache of shapes.
    """
    classes = range(1, 1001)
    lines = ["grundy-certificate 1 sprouts", *(f"class {c} {c}" for c in classes)]
    lines += [f"reply <{a}><{b}> {a ^ b} split 1 1 2 0" for a in classes for b in range(1, a)]
    text = "\n".join([*lines, "theorem 0*0 loss", "end"])
    Path("proof").write_bytes(gzip.compress(text.encode(), 1))
    kilobytes = []

    def measure(done, steps):
        kilobytes.append(
            int(re.search(r"RssAnon:\s*(\d+)", Path("/proc/self/status").read_text())[1])
        )

    assert len(check("proof", measure, checker="native", threads=1)) == 1
    half = len(kilobytes) // 2
    assert max(kilobytes[half:]) < max(kilobytes[:half]) + 4000  # those claims take 15,000
