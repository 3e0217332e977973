"""The detector's peer: TF-IDF with logistic regression. Usage: tfidf.py DATA SPLIT

Its settings, and whether it trains on the augmented set, are chosen by AUC on validation.
It prints them, with the log-odds of `vulnerable` for each function of SPLIT, as JSON.
"""

import json
import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score


def load(name):
    lines = Path(sys.argv[1], f"{name}.jsonl").read_text(encoding="utf-8").split("\n")
    records = [json.loads(line) for line in lines if line]
    return [record["code"] for record in records], [record["label"] == "vulnerable" for record in records]


def candidates():
    validation, truth = load("validation")
    for data in ["train", "augmented"]:
        texts, labels = load(data)
        for longest in [1, 2, 3]:
            words = TfidfVectorizer(token_pattern=r"\w+|[^\w\s]", ngram_range=(1, longest), sublinear_tf=True)
            features = words.fit_transform(texts)
            for c in [1, 10, 100]:
                model = LogisticRegression(C=c, solver="liblinear", random_state=0).fit(features, labels)
                auc = roc_auc_score(truth, model.decision_function(words.transform(validation)))
                yield auc, {"data": data, "longest n-gram": longest, "C": c}, words, model


_, settings, words, model = max(candidates(), key=lambda candidate: candidate[0])
margins = model.decision_function(words.transform(load(sys.argv[2])[0]))
print(json.dumps({"settings": settings, "margins": margins.tolist()}))
