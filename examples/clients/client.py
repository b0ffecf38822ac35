#!/usr/bin/env python3
"""Submits a file as a batch and prints each result once, through restarts of the service.

Usage: client.py URL FILE [BATCH]. Set PUZZLEQ_TOKEN if the service needs one.
"""
import http.client
import json
import os
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
import uuid

MAX_FAILURES = 60  # in a row, with no new result between them

url, path = sys.argv[1].rstrip("/"), sys.argv[2]
batch = sys.argv[3] if len(sys.argv) > 3 else str(uuid.uuid4())  # our own id is what makes a repeat safe
token = os.environ.get("PUZZLEQ_TOKEN")
headers = {"Authorization": f"Bearer {token}"} if token else {}
printed = 0


def upload() -> int:
    """The service passes over the jobs that the batch has already."""
    query = urllib.parse.urlencode({"batch": batch, "name": os.path.basename(path)})
    target = f"{url}/v1/batches?{query}"
    with open(path, "rb") as jobs, urllib.request.urlopen(urllib.request.Request(target, jobs, headers)) as reply:
        return json.load(reply)["total"]


def download(total: int) -> None:
    global printed
    with urllib.request.urlopen(urllib.request.Request(f"{url}/v1/batches/{batch}/results?from={printed}", None, headers)) as reply:
        for line in reply:
            # Half a line ends a broken stream. After a gap, only a later result has come.
            if not line.endswith(b"\n") or json.loads(line)["index"] != printed:
                break
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()
            printed += 1
    if printed < total:
        raise ConnectionAbortedError(f"the stream ended after {printed} of {total} results")


def retrying(step):
    failures = 0
    while True:
        before, pause = printed, 1
        try:
            return step()
        except urllib.error.HTTPError as refusal:
            cause = f"{refusal.code} {refusal.read().decode(errors='replace').strip()}"
            if refusal.code not in (408, 429, 502, 503, 504):
                sys.exit(cause)
            pause = int(refusal.headers.get("Retry-After", 1))
        except (urllib.error.URLError, ConnectionResetError, ConnectionAbortedError, http.client.HTTPException) as broken:
            cause = repr(broken)
        failures = 1 if printed > before else failures + 1
        if failures > MAX_FAILURES:
            sys.exit(f"giving up on batch {batch}: {cause}")
        print(f"trying again: {cause}", file=sys.stderr)
        time.sleep(pause)


job_count = retrying(upload)
retrying(lambda: download(job_count))
