# Right-click in a function: Find Adversarial Rename.

import json
import os


def load_config(path):
    if not os.path.exists(path):
        return {}
    with open(path) as stream:
        config = json.load(stream)
    return config


def count_words(text):
    counts = {}
    for word in text.lower().split():
        counts[word] = counts.get(word, 0) + 1
    return counts


def is_valid_email(address):
    user, _, domain = address.partition("@")
    valid = bool(user) and "." in domain
    return valid
