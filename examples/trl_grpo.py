"""Trains a code generator with TRL's GRPO trainer on Misnomer's robust reward.

    pip install trl
    python trl_grpo.py [STEPS]

It needs `misnomer` and bubblewrap on the PATH. The two tasks are model-written.
"""

import json
import shutil
import subprocess
import sys


class RobustReward:
    """A reward function for TRL. The data set's `tests` column holds Python snippets for each prompt."""

    __name__ = "robust_reward"  # TRL names the metric after it.

    def __init__(self, *options):
        # The service ends when its stdin closes, so it never outlives the training.
        self.service = subprocess.Popen(
            [shutil.which("misnomer") or "misnomer", "reward", "--serve", "--run-tests", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def __call__(self, completions, tests, **_):
        # A completion is text, or a list of chat messages. Markdown around the code is the service's business.
        texts = [each if isinstance(each, str) else each[-1]["content"] for each in completions]
        programs = [{"source": text, "tests": own} for text, own in zip(texts, tests)]
        print(json.dumps({"programs": programs}), file=self.service.stdin, flush=True)
        reply = json.loads(self.service.stdout.readline() or '{"error": "the reward service has ended"}')
        # Bad code gets a reward. An error is ours, such as a test that does not compile.
        for part in [reply, *reply.get("results", [])]:
            if "error" in part:
                raise RuntimeError(part["error"])
        return [result["total"] for result in reply["results"]]


TASKS = {
    "`parse(text)` that returns the list written in a string such as '[1, 2]'": [
        "assert parse('[1, 2]') == [1, 2]",
        "assert parse('[]') == []",
    ],
    "`read(path)` that returns the text of a file": [
        "open('a.txt', 'w').write('hi')\nassert read('a.txt') == 'hi'",
    ],
}

if __name__ == "__main__":
    from datasets import Dataset
    from trl import GRPOConfig, GRPOTrainer

    rows = [
        {"prompt": [{"role": "user", "content": f"Write a Python function {task}. Give only the code."}], "tests": tests}
        for task, tests in TASKS.items()
    ]
    GRPOTrainer(
        model="HuggingFaceTB/SmolLM2-135M-Instruct",
        reward_funcs=RobustReward("--lambda", "0.1", "--log", "safety.jsonl"),
        train_dataset=Dataset.from_list(rows),
        # Small enough for a CPU.
        args=GRPOConfig(
            output_dir="grpo",
            max_steps=int(sys.argv[1]) if len(sys.argv) > 1 else 4,
            per_device_train_batch_size=4,
            num_generations=4,
            max_completion_length=64,
            temperature=0.7,
            logging_steps=1,
            bf16=False,
            report_to="none",
        ),
    ).train()
