import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas
import pytest
from scipy import ndimage

import puzzleq


@pytest.mark.parametrize("dtype", ["?", "u1", ">i2", "u8", "f2", "f8", "c8", "O"])
def test_labels_are_scipys_for_any_type_and_layout(dtype, tmp_path):
    random = np.random.default_rng(1)
    for shape in [(1, 1), (7, 1), (5, 70), (1, 4, 5), (6, 1, 1), (6, 5, 67)]:
        values = random.integers(1, 100, shape) * (random.random(shape) < 0.45)
        array = values.astype(dtype)
        layouts = [array, np.asfortranarray(array), np.repeat(array, 2, axis=-1)[..., ::2], array[::-1].copy()[::-1]]
        if dtype != "O":
            np.save(tmp_path / "a.npy", array)
            layouts.append(np.load(tmp_path / "a.npy", mmap_mode="r"))
        for each in layouts:
            labels = puzzleq.label(each, wrap="none")
            assert labels.dtype == np.int32
            assert labels.flags.writeable
            np.testing.assert_array_equal(labels, ndimage.label(values)[0])
        corners = puzzleq.label(array, wrap="none", connectivity=3 ** len(shape) - 1)
        np.testing.assert_array_equal(corners, ndimage.label(values, np.ones([3] * len(shape)))[0])


def test_a_volume_past_the_limit_of_a_job_is_streamed():
    layers = np.zeros((201, 1, 1), bool)
    layers[::2] = True
    labels = puzzleq.label(np.broadcast_to(layers, (201, 1000, 1000)), wrap="none")
    np.testing.assert_array_equal(labels[:, 999, 999], ndimage.label(layers)[0].ravel())


def test_wrap_has_no_default_and_names_the_same_axes_in_two_and_three_dimensions():
    corners = np.array([[1, 0, 1], [0, 0, 0], [1, 0, 1]])
    with pytest.raises(TypeError, match="wrap"):
        puzzleq.label(corners)
    for array in (corners, corners[None]):
        wraps = ["none", [], "horizontal", ["vertical", "horizontal"], "all"]
        assert [puzzleq.label(array, wrap=wrap).max() for wrap in wraps] == [4, 4, 2, 1, 1]


def test_the_table_and_the_measures_agree_with_the_labels():
    cells = np.random.default_rng(2).random((9, 10, 11)) < 0.3
    labels = puzzleq.label(cells, wrap="none", min_size=2)
    table = pandas.DataFrame(puzzleq.regions(cells, wrap="none", min_size=2)).set_index("label").sort_index()
    np.testing.assert_array_equal(table["size"], np.bincount(labels.ravel())[1:])
    np.testing.assert_allclose(
        table[["layerCentroid", "rowCentroid", "colCentroid"]], ndimage.center_of_mass(cells, labels, table.index)
    )
    assert puzzleq.measure(cells, wrap="none", min_size=2)["porosity"] == (labels > 0).mean()
    assert puzzleq.regions(np.ones((2, 2)), wrap="all")[0]["rowStart"] is None


def test_presses_are_an_array_under_any_rules():
    np.testing.assert_array_equal(puzzleq.lights_out(np.array([[1, 1], [1, 0]], bool)).presses, [[1, 0], [0, 0]])
    assert puzzleq.lights_out(np.array([[1.0, -1.0]]), states=3).presses.tolist() == [[2, 0]]
    assert puzzleq.lights_out(np.zeros((2100, 2099), np.uint8), time_limit_ms=1000).presses.shape == (2100, 2099)
    unsolvable = puzzleq.lights_out([[1, 0]], attempt=np.array([[0.5, np.nan]]))
    assert (unsolvable.answer, unsolvable.presses, unsolvable.witness.tolist()) == (-1, None, [[1, 1]])
    assert unsolvable.attempt_works is False
    assert "0.5" in unsolvable.attempt_error


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: puzzleq.label(np.ones(3), wrap="none"), "2 or 3 axes"),
        (lambda: puzzleq.label(np.ones((900, 900)), wrap="depth"), "wrap is both, horizontal, vertical or none"),
        (lambda: puzzleq.label(np.ones((1, 1_000_001)), wrap="none"), "^the grid is past the limit"),
        (lambda: puzzleq.regions(np.ones((0, 3)), wrap="none"), "no cells"),
        (lambda: puzzleq.lights_out(np.array([[1, 255]], np.uint8)), "255"),
        (lambda: puzzleq.lights_out([[1]], time_limit=5), "unknown field 'timeLimit'"),
        (lambda: list(puzzleq.solve([{"grid": "1"}], kind="lights-out", chek_only=True)), "chekOnly"),
        (lambda: puzzleq.generate("lights-out", "3y3"), "rows and columns"),
    ],
)
def test_a_mistake_raises_our_message_and_the_next_call_works(call, message):
    with pytest.raises(puzzleq.InvalidJobError, match=message):
        call()
    assert puzzleq.lights_out([[1]]).answer == 1


def test_too_few_boards_are_an_error_that_has_those_that_exist():
    corner = {"kind": "lights-out", "grid": np.array([[0, 1, 1], [0, 0, 1], [0, 0, 0]])}
    with pytest.raises(puzzleq.TooFewBoardsError, match="made 2 of 9") as raised:
        puzzleq.generate("lights-out", 3, presses=1, count=9, distinct=True, exclude=[corner])
    assert len(raised.value.jobs) == 2


def count_of(seed):
    cells = np.random.default_rng(seed).random((30, 30)) < 0.5
    return puzzleq.label(cells, wrap="none").max() - ndimage.label(cells)[1]


def test_threads_and_forked_processes_get_their_own_answers():
    with ThreadPoolExecutor(4) as threads:
        assert not any(threads.map(count_of, range(100)))
    with multiprocessing.get_context("fork").Pool(2) as processes:
        assert not any(processes.map(count_of, range(20)))
    assert count_of(0) == 0


def python(program, **environment):
    return subprocess.Popen(
        [sys.executable, "-c", "import puzzleq, numpy\n" + program],
        env={**os.environ, **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_a_missing_command_and_a_small_heap_say_what_to_do():
    assert "To install it" in python("puzzleq.lights_out([[1]])", PUZZLEQ_COMMAND="", PATH="").communicate()[1]
    program = "puzzleq.label(numpy.ones((500, 500, 500), bool), wrap='none')"
    assert "JAVA_OPTS=-Xmx" in python(program, JAVA_OPTS="-Xmx24m").communicate()[1]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left_behind_when_a_search_is_stopped(stop):
    program = python("""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
puzzleq.lights_out([[1]])
print(puzzleq._coprocess._running.process.pid, flush=True)
try:
    puzzleq.lights_out(numpy.ones((159, 159)), time_limit_ms=3600000)
except KeyboardInterrupt:
    print(puzzleq.lights_out([[1]]).answer)
""")
    solver = program.stdout.readline().strip()
    time.sleep(0.5)
    assert is_running(solver)
    program.send_signal(stop)
    assert program.communicate(timeout=60)[0] == ("1\n" if stop == signal.SIGINT else "")
    deadline = time.monotonic() + 30
    while is_running(solver):
        assert time.monotonic() < deadline
        time.sleep(0.1)
