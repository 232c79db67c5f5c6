"""Prints the hashes of the files that gynrisk writes of the teaching network and of one with awkward
names, with the posteriors that pyAgrum finds on reading each. It fails unless bnlearn and pgmpy read
them too, to the same tables. From the project's root, after a build:

python tests/reference/network_files.py | prettier --parser json > tests/reference/network_files.json

GYNRISK_RSCRIPT names an Rscript with bnlearn, and GYNRISK_PGMPY a Python with pgmpy.
Given files, each followed by JSON evidence (states by position), it prints their posteriors.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pyagrum

NETWORKS = {
    "pul-teaching-network": {"progesterone_0h": 1, "bleeding": 1},
    "tests/reference/awkward_network.json": {"solid": 1},
}

# Each prints every table's entries, node after node by name, with the first state changing slowest
# and the last parent fastest.
PGMPY = """
import json, sys
from pgmpy.readwrite import BIFReader, NETReader, XMLBIFReader
def tables(path):
    ending = path.rsplit(".")[-1]
    reader = BIFReader(path, n_jobs=1) if ending == "bif" else {"net": NETReader, "xml": XMLBIFReader}[ending](path)
    cpds = sorted(reader.get_model().get_cpds(), key=lambda cpd: cpd.variable)
    return [p for cpd in cpds for p in cpd.get_values().ravel().tolist()]
print(json.dumps([tables(path) for path in sys.argv[1:]]))
"""
BNLEARN = """
for (path in commandArgs(TRUE)) {
  fit <- if (endsWith(path, "bif")) bnlearn::read.bif(path) else bnlearn::read.net(path)
  cat(sprintf("%.17g", unlist(lapply(fit[sort(names(fit), method = "radix")], function(node) aperm(node$prob)))), "\\n")
}
"""


def posteriors(path, evidence):
    network = pyagrum.loadBN(str(path))
    engine = pyagrum.LazyPropagation(network)
    engine.setEvidence(evidence)
    return {name: engine.posterior(name).tolist() for name in sorted(network.names())}


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def write(source, path):
    output("node", "dist/package/cli/main.js", "infer", source, "-o", path)
    return path


def check_other_tools(paths, xmlbif):
    pgmpy = os.environ.get("GYNRISK_PGMPY", sys.executable)
    rscript = os.environ.get("GYNRISK_RSCRIPT", "Rscript")
    tables = json.loads(output(pgmpy, "-c", PGMPY, *paths, xmlbif))
    script = xmlbif.with_name("read.R")
    script.write_text(BNLEARN)
    for line in output(rscript, script, *paths).splitlines():
        tables.append([float(p) for p in line.split()])
    assert len(tables) == 2 * len(paths) + 1
    for table in tables:
        assert max(abs(p - q) for p, q in zip(table, tables[0], strict=True)) < 1e-12


def checked(source, evidence):
    with tempfile.TemporaryDirectory() as folder:
        paths = [write(source, Path(folder) / f"network.{ending}") for ending in ["bif", "net"]]
        check_other_tools(paths, write(source, Path(folder) / "network.xml"))
        return [
            {
                "source": source,
                "format": path.suffix[1:],
                "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
                "evidence": evidence,
                "posteriors": posteriors(path, evidence),
            }
            for path in paths
        ]


if len(sys.argv) > 1:
    pairs = zip(sys.argv[1::2], sys.argv[2::2])
    print(json.dumps([posteriors(path, json.loads(evidence)) for path, evidence in pairs]))
else:
    print(json.dumps([file for network in NETWORKS.items() for file in checked(*network)]))
