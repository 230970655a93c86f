"""Fit the shipped weights. Usage: python benchmarks/fit.py CORPUS"""

import argparse
import json
from pathlib import Path

import corpus
import training

from trafilatura_dates.ranking.scoring import MODEL_PATH

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fit the weights and write them into the package.")
    parser.add_argument("corpus", type=Path)
    _, model = training.train(training.study(corpus.load(parser.parse_args().corpus)))
    MODEL_PATH.write_text(json.dumps(model, indent=1) + "\n", encoding="utf-8")
    print(", ".join(f"{table}: {len(weights)} weights" for table, weights in model.items()))
