"""The paper's AO+RS at k=1, the way its code runs it: dense one-hot input, one program and one sample at a time.

Reads the job that bench/pytorch.ts writes, and prints the seconds taken and the gradients to compare, as JSON.
"""
import json
import math
import sys
import time

import torch
from network import Seq2Seq
from torch.nn import functional

STEPS_PER_ROUND = 3
SAMPLES = 10
SMOOTHING = 0.01


class Site:
    """A program with a hole at one site."""

    def __init__(self, model, name, ids, places, words):
        self.model, self.name = model, torch.tensor(name)
        self.places, self.words = torch.tensor(places, dtype=torch.long), torch.tensor(words)
        self.blank = functional.one_hot(torch.tensor(ids), model.vocabulary_size).float()
        self.blank[self.places] = 0
        self.mixture = torch.full([len(words)], 1 / len(words))

    def filled(self, mixture):
        one_hot = self.blank.clone()
        one_hot[self.places] = torch.zeros(self.model.vocabulary_size).index_add(0, self.words, mixture)
        return one_hot

    def loss(self, one_hot):
        with torch.no_grad():
            return self.model(one_hot, self.name).item()

    def slope(self, smoothing):
        """By each word's weight, summed over the hole's places."""
        noise = smoothing * torch.randn(len(self.words))
        one_hot = self.filled(self.mixture + noise).requires_grad_()
        self.model.zero_grad()
        self.model(one_hot, self.name).backward()
        return one_hot.grad[self.places].sum(0)[self.words]


def onto_simplex(point):
    ranked = point.sort(descending=True).values
    shifts = (ranked.cumsum(0) - 1) / torch.arange(1, len(point) + 1)
    return (point - shifts[ranked > shifts][-1]).clamp(min=0)


def attack(sites, rounds):
    best = -math.inf
    for _ in range(rounds):
        site = max(sites, key=lambda each: each.loss(each.blank))
        for step in range(1, STEPS_PER_ROUND + 1):
            slope = sum(site.slope(SMOOTHING) for _ in range(SAMPLES)) / SAMPLES
            site.mixture = onto_simplex(site.mixture + slope / max(1, len(site.places)) / math.sqrt(step))
        heaviest = functional.one_hot(site.mixture.argmax(), len(site.words)).float()
        best = max(best, site.loss(site.filled(heaviest)))
    return best


def main():
    with open(sys.argv[1], encoding="utf8") as file:
        job = json.load(file)
    torch.set_num_threads(job["threads"])
    torch.manual_seed(0)
    model = Seq2Seq(job["model"])

    def programs():
        return [[Site(model, each["name"], **site) for site in each["sites"]] for each in job["programs"]]

    def seconds(with_weight_gradients):
        model.requires_grad_(with_weight_gradients)
        waiting = programs()
        start = time.perf_counter()
        for sites in waiting:
            attack(sites, job["rounds"])
        return time.perf_counter() - start

    # This also warms PyTorch up.
    slopes = [sites[0].slope(0).tolist() for sites in programs()]
    # The paper's code leaves the weights trainable, so each backward pass also computes their gradients.
    timings = {"published": seconds(True), "frozen": seconds(False)}
    json.dump({"version": torch.__version__, "slopes": slopes, **timings}, sys.stdout)


main()
