"""Serves a PyTorch classifier to Misnomer: one JSON line in, one JSON line out.

    pip install torch transformers
    misnomer attack example.py --model "cmd:python torch_model.py ORG/NAME"

For a model of your own, replace the two lines that load it, and `scores_of`.
"""

import json
import sys

# Only replies may go to stdout, so whatever a library prints goes to stderr.
replies, sys.stdout = sys.stdout, sys.stderr

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
model = AutoModelForSequenceClassification.from_pretrained(sys.argv[1]).eval()


@torch.inference_mode()
def scores_of(sources):
    inputs = tokenizer(sources, padding=True, truncation=True, return_tensors="pt")
    # In single precision, a confident model's probability rounds to 1.
    rows = model(**inputs).logits.double().softmax(-1).tolist()
    return [{model.config.id2label[i]: score for i, score in enumerate(row)} for row in rows]


for line in sys.stdin.buffer:
    request = json.loads(line)
    sources = [program["source"] for program in request["programs"]]
    results = [{"scores": scores} for scores in scores_of(sources)]
    print(json.dumps({"id": request["id"], "results": results}), file=replies, flush=True)
