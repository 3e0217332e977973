"""Scores the candidates on stdin with TextAttack or nanoGCG, and prints the time and the losses of each way."""

import json
import math
import os
import sys
import tempfile
import time
from pathlib import Path

import torch
import transformers


def timed(name, groups, score):
    """`score` turns a group into a function that gives its losses. Only that function is timed."""
    score(groups[0][:2])()
    runs = [score(group) for group in groups]
    wall, cpu = time.perf_counter(), time.process_time()
    losses = [loss for run in runs for loss in run()]
    return {"name": name, "seconds": time.perf_counter() - wall, "cpuSeconds": time.process_time() - cpu, "losses": losses}


def textattack_ways(source, groups, answer):
    model = transformers.AutoModelForSequenceClassification.from_pretrained(source).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(source)
    with tempfile.TemporaryDirectory() as folder:
        # Without these two files, the import downloads word lists that scoring does not use.
        os.environ.update(TA_CACHE_DIR=folder, NLTK_DATA=folder)
        Path(folder, "corpora/stopwords").mkdir(parents=True)
        Path(folder, "corpora/stopwords/english").touch()
        Path(folder, "post_install_check_3").touch()
        import textattack

    label = model.config.label2id[answer]

    def score(texts, longest=tokenizer.model_max_length):
        goal = textattack.goal_functions.UntargetedClassification(
            textattack.models.wrappers.HuggingFaceModelWrapper(model, tokenizer)
        )
        candidates = [textattack.shared.AttackedText(text) for text in texts]
        goal.ground_truth_output, goal.num_queries = label, 0

        def run():
            tokenizer.model_max_length = longest
            return [-math.log(result.raw_output[label]) for result in goal.get_results(candidates)[0]]

        return run

    # Its wrapper pads every text to the tokenizer's limit, which a user who knows that can lower.
    unpadded = lambda texts: score(texts, max(map(len, tokenizer(texts, truncation=False).input_ids)))
    return [timed("TextAttack", groups, score), timed("TextAttack, limit lowered to the texts", groups, unpadded)]


def nanogcg_ways(source, groups, answer):
    from nanogcg.gcg import GCG, GCGConfig
    from nanogcg.utils import find_executable_batch_size

    model = transformers.AutoModelForCausalLM.from_pretrained(source, torch_dtype=torch.float32).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(source)
    target = tokenizer([answer], add_special_tokens=False, return_tensors="pt").input_ids
    torch.set_grad_enabled(False)

    def score(texts):
        # The steps of GCG.run around its loss. The cache covers all that the texts share, and is made once.
        gcg = GCG(model, tokenizer, GCGConfig(allow_non_ascii=True))
        ids = tokenizer(texts, return_tensors="pt").input_ids
        shared = int((ids != ids[0]).any(dim=0).nonzero()[0])
        gcg.prefix_cache = model(inputs_embeds=gcg.embedding_layer(ids[:1, :shared]), use_cache=True).past_key_values
        gcg.target_ids = target

        def run():
            embeds = gcg.embedding_layer(torch.cat([ids[:, shared:], target.repeat(len(ids), 1)], dim=1))
            means = find_executable_batch_size(gcg._compute_candidates_loss_original, len(ids))(embeds)
            return (means * target.shape[1]).tolist()

        return run

    return [timed("nanoGCG", groups, score)]


job = json.load(sys.stdin)
torch.set_num_threads(job["threads"])
ways = {"textattack": textattack_ways, "nanogcg": nanogcg_ways}[job["peer"]]
print(json.dumps(ways(job["source"], job["groups"], job["answer"])))
