"""fastText for 25 epochs at rate 0.5, with pairs of words: TRAINING TARGET [TEST]. Prints its seconds, error and log loss."""
import csv
import json
import math
import re
import sys
import tempfile
import time

import fasttext

csv.field_size_limit(2**30)
path, target, *tests = sys.argv[1:]


def read(name):
    with open(name, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def spaced(text):
    return " ".join(re.findall(r"\w+|[^\w\s]", text.lower()))


rows = read(path)
labels = {name: f"__label__{c}" for c, name in enumerate(sorted({row[target] for row in rows}))}
with tempfile.NamedTemporaryFile("w", encoding="utf-8") as lines:
    # It learns in the file's order, so a file that is sorted by class is first mixed.
    for _, row in sorted(enumerate(rows), key=lambda pair: pair[0] * 2654435761 % 2**32):
        print(labels[row[target]], spaced(row["text"]), file=lines)
    lines.flush()
    start = time.perf_counter()
    model = fasttext.train_supervised(lines.name, epoch=25, lr=0.5, wordNgrams=2, thread=2, verbose=0)
    result = {"seconds": time.perf_counter() - start}

for test in map(read, tests):
    names, shares = model.predict([spaced(row["text"]) for row in test], k=-1)
    actual = [labels.get(row[target]) for row in test]
    result["error"] = sum(own[:1] != [label] for own, label in zip(names, actual)) / len(test)
    of_actual = [dict(zip(own, p)).get(label, 0) for own, p, label in zip(names, shares, actual)]
    result["logLoss"] = -sum(math.log(max(1e-15, p)) for p in of_actual) / len(test)
print(json.dumps(result))
