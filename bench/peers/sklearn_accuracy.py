"""scikit-learn's Naive Bayes, and a stronger rival, on a training and a test file. Prints each one's error and log loss."""
import json
import sys

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

kind, *paths = sys.argv[1:]
training, test = (pd.read_csv(path, dtype=str, keep_default_na=False) for path in paths)
y, actual = training.pop("class").to_numpy(), test.pop("class").to_numpy()
classes, sizes = np.unique(y, return_counts=True)


def score(probabilities):
    of_actual = (probabilities * (classes == actual[:, None])).sum(axis=1)
    return [np.mean(classes[probabilities.argmax(axis=1)] != actual), -np.log(of_actual.clip(1e-15)).mean()]


def on_text(*steps):
    return make_pipeline(*steps).fit(training["text"], y).predict_proba(test["text"])


# A column is numeric if every cell that is not empty is a number. An empty category is a value.
cells = pd.concat([training, test])
numbers = cells.apply(pd.to_numeric, errors="coerce")
numeric = (numbers.notna() | (cells == "")).all() & numbers[: len(y)].notna().any()
numbers, categories = numbers.loc[:, numeric].to_numpy(float), cells.loc[:, ~numeric].to_numpy()


def naive_bayes():
    """The evidence of a GaussianNB, with the mean for a missing number, added to that of a CategoricalNB."""
    log_prior = np.log(sizes / len(y))
    scores = np.tile(log_prior, (len(actual), 1))
    if numbers.size:
        filled = np.where(np.isnan(numbers), np.nanmean(numbers[: len(y)], axis=0), numbers)
        scores += GaussianNB().fit(filled[: len(y)], y).predict_joint_log_proba(filled[len(y) :]) - log_prior
    if categories.size:
        codes = OrdinalEncoder(dtype=int).fit_transform(categories)
        model = CategoricalNB(min_categories=codes.max(axis=0) + 1).fit(codes[: len(y)], y)
        scores += model.predict_joint_log_proba(codes[len(y) :]) - log_prior
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def boosting():
    """With its defaults, but that it cannot stop early if a class has one row, nor take over 255 categories."""
    codes = OrdinalEncoder(max_categories=255).fit_transform(categories) if categories.size else categories
    x = np.hstack([codes, numbers]).astype(float)
    model = HistGradientBoostingClassifier(
        categorical_features=np.arange(x.shape[1]) < codes.shape[1],
        early_stopping="auto" if sizes.min() > 1 else False,
        random_state=0,
    )
    return model.fit(x[: len(y)], y).predict_proba(x[len(y) :])


if kind == "texts":
    linear = LogisticRegression(C=30, max_iter=1000)
    answers = on_text(CountVectorizer(), MultinomialNB()), on_text(TfidfVectorizer(sublinear_tf=True), linear)
else:
    answers = naive_bayes(), boosting()
print(json.dumps([score(probabilities) for probabilities in answers]))
