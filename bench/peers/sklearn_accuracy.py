"""One of scikit-learn's models: MODEL TRAINING TARGET TEST. Prints the seconds that fitting took, the error and the log loss.

With PATIENCE in the environment, a fit that takes longer than that many seconds is stopped by an alarm.
"""
import json
import os
import signal
import sys
import time

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.svm import LinearSVC

name, training_path, target, test_path = sys.argv[1:]
training, test = (pd.read_csv(path, keep_default_na=False, na_values=[""], low_memory=False) for path in (training_path, test_path))
y, actual = (frame.pop(target).astype(str).to_numpy() for frame in (training, test))
classes, sizes = np.unique(y, return_counts=True)
result = {}


def fitted(model, x):
    start = time.perf_counter()
    signal.alarm(int(os.environ.get("PATIENCE", 0)))
    model.fit(x, y)
    signal.alarm(0)
    result["seconds"] = result.get("seconds", 0) + time.perf_counter() - start
    return model


def on_text(*steps):
    model = fitted(make_pipeline(*steps), training["text"].fillna(""))
    texts = test["text"].fillna("")
    return model.predict_proba(texts) if hasattr(model, "predict_proba") else model.predict(texts)


def columns():
    """A column is numeric if every cell that is not empty is a number. An empty category is a value."""
    cells = pd.concat([training, test])
    numeric = [column for column in cells.select_dtypes("number") if training[column].notna().any()]
    codes = [pd.factorize(cells[column].fillna("").astype(str), sort=True)[0] for column in cells.columns.difference(numeric, sort=False)]
    return cells[numeric].to_numpy(float), np.column_stack(codes) if codes else np.empty((len(cells), 0))


def naive_bayes():
    """The evidence of a GaussianNB, with the mean for a missing number, added to that of a CategoricalNB."""
    numbers, categories = columns()
    log_prior = np.log(sizes / len(y))
    scores = np.tile(log_prior, (len(actual), 1))
    if numbers.size:
        filled = np.where(np.isnan(numbers), np.nanmean(numbers[: len(y)], axis=0), numbers)
        scores += fitted(GaussianNB(), filled[: len(y)]).predict_joint_log_proba(filled[len(y) :]) - log_prior
    if categories.size:
        model = fitted(CategoricalNB(min_categories=categories.max(axis=0) + 1), categories[: len(y)])
        scores += model.predict_joint_log_proba(categories[len(y) :]) - log_prior
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def boosting():
    """With its defaults, but that it cannot stop early if a class has one row, nor take over 255 categories."""
    numbers, categories = columns()
    codes = OrdinalEncoder(max_categories=255).fit_transform(categories) if categories.max(initial=0) >= 255 else categories
    x = np.hstack([codes, numbers]).astype(float)
    model = HistGradientBoostingClassifier(
        categorical_features=np.arange(x.shape[1]) < codes.shape[1],
        early_stopping="auto" if sizes.min() > 1 else False,
        random_state=0,
    )
    return fitted(model, x[: len(y)]).predict_proba(x[len(y) :])


MODELS = {
    "naive-bayes": naive_bayes,
    "boosting": boosting,
    "multinomial": lambda: on_text(CountVectorizer(), MultinomialNB()),
    "logistic": lambda: on_text(TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=30, max_iter=1000)),
    "svm": lambda: on_text(TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4), sublinear_tf=True), LinearSVC()),
}
answer = MODELS[name]()
# An SVM gives labels, and no probabilities.
result["error"] = np.mean((answer if answer.ndim == 1 else classes[answer.argmax(axis=1)]) != actual)
if answer.ndim > 1:
    result["logLoss"] = -np.log((answer * (classes == actual[:, None])).sum(axis=1).clip(1e-15)).mean()
print(json.dumps(result))
