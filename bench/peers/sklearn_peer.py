"""scikit-learn with polars. Prints JSON: the first rows' log odds of the first class, and the seconds if only a part is timed."""
import json
import pickle
import sys
import time

import numpy as np
import polars as pl
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB

task, path = sys.argv[1:3]
CHECKED = 100


def read():
    if path.endswith(".parquet"):
        return pl.read_parquet(path)
    brazilian = path.endswith("true.csv")
    return pl.read_csv(path, separator=";" if brazilian else ",", decimal_comma=brazilian)


def encode(frame, levels):
    codes = [pl.col(name).cast(pl.Enum(values)).to_physical() if values else pl.col(name) for name, values in levels.items()]
    numbers = [name for name in frame.columns if name.startswith("x")]
    return frame.select(codes).to_numpy(), frame.select(numbers).to_numpy() if numbers else None


def levels_of(frame):
    names = [name for name in frame.columns if name.startswith("c")]
    return {name: frame[name].unique().sort().to_list() if frame[name].dtype == pl.String else None for name in names}


def labels_of(frame):
    classes = frame["y"].unique().sort().to_list()
    return classes, frame["y"].cast(pl.Enum(classes)).to_physical().to_numpy()


def fit(codes, numbers, y):
    curves = None if numbers is None else GaussianNB(var_smoothing=0).fit(numbers, y)
    if curves:
        # It divides by n, and R and ingenuo by n - 1.
        curves.var_ *= (curves.class_count_ / (curves.class_count_ - 1))[:, None]
    return CategoricalNB().fit(codes, y), curves


def predict(model, codes, numbers):
    scores = model[0].predict_joint_log_proba(codes)
    if model[1] is not None:
        scores += model[1].predict_joint_log_proba(numbers) - model[0].class_log_prior_
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def first(model, codes, numbers, rows=CHECKED):
    return predict(model, codes[:rows], None if numbers is None else numbers[:rows])


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def save(*model):
    with open(path + ".pickle", "wb") as file:
        pickle.dump(model, file)


def load():
    with open(path + ".pickle", "rb") as file:
        return pickle.load(file)


def write(posterior, classes):
    result = pl.DataFrame(posterior, schema=[f"p_{name}" for name in classes])
    result.insert_column(0, pl.Series("prediction", classes).gather(posterior.argmax(axis=1)))
    (result.write_parquet if sys.argv[3].endswith(".parquet") else result.write_csv)(sys.argv[3])


def tables():
    frame = read()
    if task == "score":
        model, levels, classes = load()
        posterior = predict(model, *encode(frame, levels))
        write(posterior, classes)
        return posterior, None
    levels, (classes, y) = levels_of(frame), labels_of(frame)
    codes, numbers = encode(frame, levels)
    if task == "quarter":
        test = np.arange(len(y)) % 4 == 3
        return predict(fit(codes[~test], None, y[~test]), codes[test], None), None
    if task == "folds":
        folds = np.arange(len(y)) % 5
        for fold in range(5):
            test = folds == fold
            predict(fit(codes[~test], numbers[~test], y[~test]), codes[test], numbers[test])
        return None, None
    model, seconds = timed(lambda: fit(codes, numbers, y))
    if task == "predict":
        posterior, seconds = timed(lambda: predict(model, codes, numbers))
        return posterior, seconds
    if task == "one":
        return first(model, codes, numbers), timed(lambda: [first(model, codes, numbers, 1) for _ in range(1000)])[1] / 1000
    if task == "train":
        save(model, levels, classes)
    return first(model, codes, numbers), seconds if task == "fit" else None


def records():
    """From a list of dictionaries, as a program would hold its rows."""
    rows = read().to_dicts()

    def train():
        frame = pl.from_dicts(rows)
        levels = levels_of(frame)
        return fit(*encode(frame, levels), labels_of(frame)[1]), levels

    (model, levels), fitting = timed(train)
    posterior, predicting = timed(lambda: predict(model, *encode(pl.from_dicts(rows), levels)))
    return posterior, fitting if task == "rows-fit" else predicting


def texts():
    from sklearn.feature_extraction.text import CountVectorizer

    frame = pl.read_csv(path)
    documents, y = frame["text"].to_list(), frame["y"].to_numpy()
    if task == "text-score":
        model, words = load()
        write(model.predict_proba(words.transform(documents)), list(model.classes_))
        return None, None
    words = CountVectorizer(token_pattern=r"\w+")
    model, seconds = timed(lambda: MultinomialNB().fit(words.fit_transform(documents), y))
    answer = lambda some: model.predict_proba(words.transform(some))
    if task == "text-train":
        save(model, words)
    if task == "text-predict":
        seconds = timed(lambda: answer(documents))[1]
    if task == "text-one":
        seconds = timed(lambda: [answer([text]) for text in documents[:2000]])[1] / 2000
    return model.predict_joint_log_proba(words.transform(documents[:CHECKED])), None if task == "text-train" else seconds


answer, seconds = texts() if task.startswith("text") else records() if task.startswith("rows") else tables()
logs = None if answer is None else answer if task.startswith("text") else np.log(answer[:CHECKED])
print(json.dumps({"odds": None if logs is None else list(logs[:, 0] - logs[:, 1]), "seconds": seconds}))
