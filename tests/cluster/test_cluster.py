"""`--cluster`, on a real scheduler and real workers."""

import gzip
import os
import signal
import socket
import subprocess
import sys
import tracemalloc
from random import Random

import dask.config
import psutil
import pytest
from distributed import Client
from helpers import toy_tree
from remote import Arrivals, scheduler, slowly, until

from treesay import TreeError, TreesayError
from treesay.cluster import delivery
from treesay.cluster.executor import Cluster

pytestmark = [
    pytest.mark.usefixtures("loaded_once", "small_batches"),
    pytest.mark.filterwarnings("ignore::treesay.TreeWarning"),
]


@pytest.fixture(scope="module")
def observer(tmp_path_factory):
    """A second client of the cluster under test."""
    with (
        scheduler(tmp_path_factory.mktemp("cluster"), workers=2) as (address, _),
        Client(address, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def address(observer):
    observer.wait_for_workers(2)
    return observer.scheduler.address


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr("treesay.streaming.BATCH_WORDS", 300)
    monkeypatch.setattr("treesay.cli.writer.BATCH_WORDS", 300)


@pytest.fixture(scope="module")
def trees():
    random = Random(0)
    return [toy_tree(random) for _ in range(400)]


def texts(sentences):
    return [sentence.text for sentence in sentences]


def parcels(observer):
    kept = observer.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.worker_plugins))
    held = observer.run(lambda dask_worker: list(dask_worker.plugins)).values()
    return [name for names in (kept, *held) for name in names if name.startswith("treesay")]


def test_output_messages_and_status_are_a_plain_runs(cli, address, cases, toy_treebank, tmp_path):
    (tmp_path / "forms").write_text("otter\totterses\tNumber=Plur\n")
    files = [cases / "cycle.conllu", toy_treebank, cases / "sr-deep.conllu", cases / "nfd.conllu"]
    command = ["realize", *files, "--format=jsonl", "--n-best=2", "--lexicon", tmp_path / "forms"]
    plain = cli(*command)
    assert plain.code == 1 and "otterses" in plain.out
    assert cli(*command, "--cluster", address) == plain


def test_the_library_gives_every_sentence_before_a_bad_tree(english, address, trees):
    sentences = english().realize_all([*trees, TreeError("bad", line=7)], cluster=address)
    assert texts(next(sentences) for _ in trees) == texts(english().realize_all(trees))
    with pytest.raises(TreeError, match="7: bad"):
        next(sentences)


def test_the_work_gets_to_each_worker_once_and_leaves_again(observer, address, tmp_path):
    results = Cluster(address).map(Arrivals(tmp_path / "log"), ([n] for n in range(40)))
    numbers, workers = zip(*(pair for (pair,) in results), strict=True)
    assert numbers == tuple(range(40))
    assert sorted(map(int, (tmp_path / "log").read_text().split())) == sorted(set(workers))
    assert set(workers) == set(observer.run(os.getpid).values())
    until(lambda: not parcels(observer))


def test_killed_workers_cost_no_sentence(english, observer, address, trees):
    """Both die with results in hand, so their successors must get the model too."""
    sentences = english().realize_all(trees, cluster=address)
    first = next(sentences)
    for worker in observer.run(os.getpid).values():
        os.kill(worker, signal.SIGKILL)
    assert texts([first, *sentences]) == texts(english().realize_all(trees))


def test_a_killed_run_frees_the_cluster_and_resumes(
    cli, observer, address, toy_treebank, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    packed, out = gzip.compress(toy_treebank.read_bytes()), tmp_path / "out"
    (tmp_path / "endless.conllu.gz").write_bytes(packed * 5000)
    command = ["realize", "endless.conllu.gz", toy_treebank, "-o", "out/", "--cluster", address]
    with subprocess.Popen([sys.executable, "-m", "treesay", *command]) as client:
        try:
            until(lambda: (out / "toy.txt").exists() and any(out.glob(".endless*")))
        finally:
            client.kill()
    until(lambda: not parcels(observer) and not any(out.glob(".endless*")))
    assert not (out / "endless.txt.gz").exists()

    before = (out / "toy.txt").stat()
    (tmp_path / "endless.conllu.gz").write_bytes(packed)
    code, _, err = cli(*command)
    assert code == 0 and "skipping 1 finished file" in err
    assert os.path.samestat((out / "toy.txt").stat(), before)
    both = (out / "toy.txt").read_text(), gzip.decompress((out / "endless.txt.gz").read_bytes())
    assert both[0] == both[1].decode() == cli("realize", toy_treebank).out


def test_the_clients_memory_stays_flat(cli, address, toy_treebank, tmp_path, monkeypatch):
    """Tracing starts with the first tree, for the model would hide what the trees take."""
    monkeypatch.setattr("treesay.cli.writer.BATCH_WORDS", 400)
    monkeypatch.setattr("treesay.cli.realize._stdin_is_idle", lambda: tracemalloc.start() or False)

    def peak(copies):
        command = ["realize", "--format=conllu", "-o", tmp_path / "out", "--cluster", address]
        try:
            assert cli(*command, stdin=toy_treebank.read_text() * copies).code == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(6) < 1.6 * peak(1)


def test_the_scheduler_keeps_no_batches(observer, address):
    def size():
        return observer.run_on_scheduler(lambda: psutil.Process().memory_info().rss)

    before = size()
    assert sum(1 for _ in Cluster(address).map(list, ([bytes(400_000)] for _ in range(100)))) == 100
    assert size() - before < 20_000_000


def test_another_version_is_refused(english, address, trees, monkeypatch):
    monkeypatch.setattr(delivery, "__version__", "0.0")
    with pytest.raises(TreesayError, match=r"this machine has 0\.0.*same version"):
        list(english().realize_all(trees, cluster=address))


def test_a_failure_under_another_dask_names_both_versions(
    cli, observer, address, cases, monkeypatch
):
    """The scheduler refuses a client's first call, as older ones do."""
    monkeypatch.setattr("distributed.__version__", "2025.1.0")
    command = ["realize", cases / "plain.conllu", "--cluster", address]
    assert cli(*command).code == 0

    def answer_with(handler):
        observer.run_on_scheduler(
            lambda dask_scheduler: dask_scheduler.handlers.update(
                identity=handler or dask_scheduler.identity
            )
        )

    answer_with(lambda: {})
    try:
        code, _, err = cli(*command)
    finally:
        answer_with(None)
    assert code == 1 and "this machine has 2025.1.0" in err and "one version of dask" in err


@pytest.fixture
def pause(observer, monkeypatch):
    """Makes workers find that they are short of memory."""

    def set_limit(fraction, workers=None):
        def limit(dask_worker):
            dask_worker.memory_manager.memory_pause_fraction = fraction

        observer.run(limit, workers=workers)

    monkeypatch.setattr("treesay.cluster.executor.PATIENCE", 0.2)
    yield lambda workers=None: set_limit(1e-9, workers)
    set_limit(0.8)
    until(
        lambda: (
            set(observer.run(lambda dask_worker: dask_worker.status.name).values()) == {"running"}
        )
    )


def test_a_paused_workers_batches_go_to_another(observer, address, pause):
    """Each batch outlasts a look at the memory, so that the worker pauses with some in hand."""
    results = Cluster(address).map(slowly, ([n] for n in range(12)))
    first = next(results)
    pause([next(iter(observer.nthreads()))])
    assert [first, *results] == [[n] for n in range(12)]


def test_a_run_ends_if_every_worker_stays_paused(address, pause, caplog):
    results = Cluster(address).map(slowly, ([n] for n in range(100)))
    next(results)
    pause()
    with pytest.raises(TreesayError, match=r"every worker .* paused .* --memory-limit"):
        list(results)
    assert "has paused" in caplog.text


@pytest.mark.parametrize(
    ("scheme", "settings", "cause"),
    [
        ("tls", {}, "needs TLS certificates"),
        ("tls", {"tls.ca-file": "none.pem", "tls.client.cert": "none.pem"}, "cannot be used"),
        ("tcp", {"require-encryption": True}, "requires encryption"),
    ],
)
def test_tls_that_is_not_set_up(cli, address, cases, scheme, settings, cause):
    with dask.config.set({f"distributed.comm.{key}": value for key, value in settings.items()}):
        secure = address.replace("tcp", scheme)
        code, _, err = cli("realize", cases / "plain.conllu", "--cluster", secure)
    assert code == 1 and cause in err


def test_a_worker_without_treesay(cli, observer, address, cases):
    observer.run(lambda: sys.modules.update({"treesay.cluster.delivery": None}))
    try:
        code, _, err = cli("realize", cases / "plain.conllu", "--cluster", address)
    finally:
        observer.run(lambda: sys.modules.pop("treesay.cluster.delivery"))
    assert code == 1 and "install treesay with the same extras" in err


def test_a_local_cluster_keeps_to_loopback_and_ends_with_the_run(english, trees):
    me = psutil.Process()
    others = set(me.children(recursive=True))
    sentences = english().realize_all(trees, cluster="local")
    first = next(sentences)
    new = set(me.children(recursive=True)) - others
    workers = [child for child in new if "spawn_main" in " ".join(child.cmdline())]
    sockets = [each for process in (me, *workers) for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert texts([first, *sentences]) == texts(english().realize_all(trees))
    assert workers and not psutil.wait_procs(workers, 60)[1]


INTERRUPTED = """
import os, signal, sys, time, treesay
signal.signal(signal.SIGINT, signal.default_int_handler)
sentences = treesay.load().realize_all(treesay.read(sys.argv[1]), cluster="local")
try:
    print(next(sentences))
    os.killpg(0, signal.SIGINT)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(0.5)
"""


def test_a_local_run_that_ctrl_c_leaves_unfinished_ends_quietly(cases):
    command = [sys.executable, "-c", INTERRUPTED, cases / "plain.conllu"]
    own_group = {"start_new_session": True, "capture_output": True, "text": True, "timeout": 90}
    result = subprocess.run(command, **own_group)
    assert (result.stdout, result.stderr) == ("The otters carried pebbles.\n", "")


def test_a_cluster_without_workers_and_then_without_a_scheduler(tmp_path, cases):
    with scheduler(tmp_path, workers=0) as (address, process):
        program = "import treesay.cluster.executor as e; e.PATIENCE = 0.1; import runpy; "
        program += "runpy.run_module('treesay', run_name='__main__')"
        command = [sys.executable, "-c", program, "realize", cases / "plain.conllu"]
        environment = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}
        with subprocess.Popen(
            [*command, "--cluster", address], stderr=subprocess.PIPE, text=True, env=environment
        ) as client:
            line = client.stderr.readline()
            process.kill()
            assert line == f"waiting for workers at {address}\n"
            rest = client.stderr.read()
            assert client.wait() == 1 and f"{address} was lost" in rest and "Traceback" not in rest


def test_a_scheduler_that_does_not_answer(cli, cases):
    with socket.socket() as deaf, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        code, _, err = cli("realize", cases / "plain.conllu", "--cluster", address)
    assert code == 1 and f"no Dask scheduler answers at {address}" in err


@pytest.mark.parametrize("address", ["", "4", "tcp://127.0.0.1", "ftp://127.0.0.1:1"])
def test_what_is_no_address(cli, cases, address):
    code, _, err = cli("realize", cases / "plain.conllu", "--cluster", address)
    assert code == 1 and "tcp://HOST:PORT" in err


def test_jobs_go_only_with_a_local_cluster(cli, english, address, cases):
    assert cli("realize", cases / "plain.conllu", "--cluster", address, "--jobs=2").code == 2
    with pytest.raises(ValueError, match="its own workers"):
        english().realize_all([], cluster=address, jobs=2)
