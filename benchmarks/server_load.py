"""Start `treesay serve` on loopback, and load it: many small requests, then a few large ones.

    python benchmarks/server_load.py [--clients 16] [--seconds 60]

Every answer is compared with what `treesay realize` says. Exits 1 on any error or difference.
"""

import argparse
import http.client
import json
import re
import subprocess
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median

from common import TREESAY, data_folder, text_of

import treesay

BATCH = 200


class Client:
    def __init__(self, port):
        self._connection = http.client.HTTPConnection("127.0.0.1", port)

    def ask(self, method, path, body=None):
        self._connection.request(method, path, body and body.encode())
        response = self._connection.getresponse()
        answer = json.load(response)
        if response.status != 200:
            raise SystemExit(f"{path} gave {response.status}: {answer}")
        return answer

    def realize(self, trees):
        answer = self.ask("POST", "/realize?input=sr", "\n\n".join(trees))
        return [sentence["text"] for sentence in answer["sentences"]]


def hammer(port, trees, expected, until, seed):
    client, random, requests = Client(port), Random(seed), 0
    while time.monotonic() < until:
        chosen = random.sample(range(len(trees)), random.randint(1, 8))
        if client.realize([trees[n] for n in chosen]) != [expected[n] for n in chosen]:
            raise SystemExit(f"the server and the command line differ on the trees {chosen}")
        requests += 1
    return requests


def under_load(server, port, trees, expected, clients, seconds):
    until, memory, waits = time.monotonic() + seconds, [], []
    with ThreadPoolExecutor(clients) as pool:
        jobs = [pool.submit(hammer, port, trees, expected, until, n) for n in range(clients)]
        for _ in range(6):
            time.sleep(seconds / 6)
            status = Path(f"/proc/{server.pid}/status").read_text()
            memory.append(f"{int(status.partition('VmRSS:')[2].split()[0]) / 1024:.0f}")
            waits.append(seconds_of(Client(port).ask, "GET", "/health"))
        requests = sum(job.result() for job in jobs)
    print(f"{clients} clients, {seconds} s: {requests:,} requests, no error and no difference.")
    print(f"Memory in MB: {', '.join(memory)}. Slowest /health: {1000 * max(waits):.0f} ms.")


def seconds_of(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def throughput(port, trees):
    """Both sides have met these trees before, so their caches are equally warm."""
    realizer, client = treesay.load(), Client(port)

    def by_library():
        return [s.text for s in realizer.realize_all(treesay.parse("\n\n".join(trees)))]

    def by_server():
        return [client.realize(trees[n : n + BATCH]) for n in range(0, len(trees), BATCH)]

    shares = [seconds_of(by_library) / seconds_of(by_server) for _ in range(6)][1:]
    print(f"Requests of {BATCH} trees reach {median(shares):.0%} of the library's throughput.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", treesay.TreeWarning)
    file = data_folder() / "sr19/T1-test/en_ewt-ud-test.conllu.gz"
    trees = text_of(file).strip().split("\n\n")
    said = subprocess.run([*TREESAY, "realize", file], capture_output=True, check=True).stdout
    expected = said.decode().split("\n")
    with subprocess.Popen([*TREESAY, "serve", "--port=0"], stderr=subprocess.PIPE) as server:
        try:
            found = (re.search(rb"127.0.0.1:(\d+)", line) for line in server.stderr)
            port = int(next(filter(None, found))[1])
            under_load(server, port, trees, expected, arguments.clients, arguments.seconds)
            throughput(port, trees)
        finally:
            server.terminate()


if __name__ == "__main__":
    sys.exit(main())
