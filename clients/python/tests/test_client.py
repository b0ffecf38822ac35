import contextlib
import socket
import socketserver
import threading
import urllib.parse

import numpy as np
import pytest
from conftest import TOKEN

import puzzleq

SEARCH = {"kind": "lights-out", "grid": np.ones((159, 159), bool), "timeLimitMs": 3_600_000}


def jobs(count):
    return ({"id": index, "kind": "donut", "grid": np.array([[0, 1] * (1 + index % 5)])} for index in range(count))


@pytest.fixture
def client(service):
    return puzzleq.Client(service, TOKEN)


@contextlib.contextmanager
def breaking_proxy(url):
    """Cuts a connection once it has passed a number of bytes in one direction. Each cut raises that direction's number."""
    limits = {"up": 200_000, "down": 200_000}
    cuts = []

    def forward(source, target, direction):
        passed = 0
        with contextlib.suppress(OSError):
            while data := source.recv(4096):
                target.sendall(data)
                passed += len(data)
                if passed > limits[direction]:
                    limits[direction] += 400_000 if direction == "up" else 1
                    cuts.append(direction)
                    break
        for each in (source, target):
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", urllib.parse.urlsplit(url).port)) as upstream:
                threading.Thread(target=forward, args=(upstream, self.request, "down"), daemon=True).start()
                forward(self.request, upstream, "up")

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}", cuts
        finally:
            server.shutdown()


def test_nothing_is_lost_or_doubled_when_connections_break(service):
    reports = []
    with breaking_proxy(service) as (url, cuts):
        batch = puzzleq.Client(url, TOKEN).submit(jobs(20_000), priority="high")
        results = list(batch.results(progress=lambda done, total: reports.append((done, total))))
        assert batch.status()["priority"] == "high"
    assert cuts.count("up") > 1
    assert cuts.count("down") > 1
    assert [(result["id"], result["answer"]) for result in results] == [(index, 1 + index % 5) for index in range(20_000)]
    assert reports[-1] == (20_000, 20_000)


def test_a_batch_is_found_waited_for_cancelled_and_deleted(client, capsys):
    client.submit([SEARCH, "{"], batch="search")
    batch = client.batch("search")
    with pytest.raises(TimeoutError, match="search is still running"):
        batch.wait(0.1)
    assert "search" in [status["batch"] for status in client.batches(state="running")]
    batch.cancel()
    assert batch.wait(progress=True)["state"] == "cancelled"
    assert "solved 2 of 2" in capsys.readouterr().err
    assert next(batch.results())["status"] == "cancelled"
    batch.delete()
    with pytest.raises(puzzleq.ServiceError, match="deleted") as raised:
        client.batch("search")
    assert raised.value.status == 404


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), ConnectionResetError("the database is gone")])
def test_a_submit_that_is_interrupted_stops_its_work(client, failure):
    def failing():
        yield SEARCH
        for job in jobs(1_000_000):
            yield job
            if job["id"] % 1000 == 0 and client.batches(state="submitting"):
                raise failure

    with pytest.raises(type(failure)) as raised:
        client.submit(failing())
    assert raised.value is failure
    assert client.batch(client.batches(limit=1)[0]["batch"]).wait(60)["state"] == "cancelled"


def test_a_refusal_carries_the_services_message(service, client):
    with pytest.raises(puzzleq.ServiceError, match="needs its token"):
        puzzleq.Client(service, "wrong").submit(jobs(1))
    with pytest.raises(puzzleq.ServiceError, match="unknown parameter 'wrapp'"):
        client.submit(jobs(100_000), wrapp="none")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(puzzleq.ServiceError, match="no answer"):
            puzzleq.Client(f"http://127.0.0.1:{closed.getsockname()[1]}").batches()
