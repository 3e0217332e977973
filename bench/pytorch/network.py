"""Misnomer's seq2seq in PyTorch, with the weights of a model folder, reading dense one-hot rows as the paper's does."""
import math

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import nn
from torch.nn import functional


class Seq2Seq(nn.Module):
    def __init__(self, folder):
        super().__init__()
        stored = onnx.load(f"{folder}/model.onnx").graph.initializer
        weights = {
            tensor.name.removeprefix("weights/"): torch.tensor(to_array(tensor))
            for tensor in stored
            if tensor.name.startswith("weights/")
        }
        layers = range(sum(name.endswith("/start/matrix") for name in weights))
        self.encoder = nn.ModuleList(lstm(weights, f"encoder/{layer}") for layer in layers)
        self.decoder = nn.ModuleList(lstm(weights, f"decoder/{layer}") for layer in layers)
        self.weights = nn.ParameterDict(weights)
        self.vocabulary_size, self.width = weights["words"].shape

    def normalized(self, name, x):
        return functional.layer_norm(x, x.shape[-1:], self.weights[f"{name}/scale"])

    def forward(self, one_hot, name):
        """The cross-entropy of `name`, whose ids start and end with the boundary, for one program."""
        table = self.weights["words"]
        x = one_hot @ table * math.sqrt(self.width)
        for layer in self.encoder:
            x, _ = layer(x)
        memory = self.normalized("memory", x)

        y = table[name[:-1]] * math.sqrt(self.width)
        for depth, layer in enumerate(self.decoder):
            start = torch.tanh(memory.mean(0, keepdim=True) @ self.weights[f"decoder/{depth}/start/matrix"])
            y, _ = layer(y, (start, torch.zeros_like(start)))
        state = self.normalized("decoded", y)

        attention = torch.softmax(state @ memory.T / math.sqrt(2 * self.width), dim=1)
        combined = torch.cat([attention @ memory, state], dim=1) @ self.weights["combine/matrix"]
        bias = self.weights["say/bias"]
        scores = self.normalized("state", torch.tanh(combined)) @ table[: len(bias)].T + bias
        return functional.cross_entropy(scores, name[1:], reduction="sum")


def lstm(weights, name):
    """Takes one layer's weights out of `weights`."""
    bias = weights.pop(f"{name}/bias")
    directions, hidden = len(bias), bias.shape[1] // 8
    parts = {
        "weight_ih": weights.pop(f"{name}/input/matrix").chunk(directions),
        "weight_hh": weights.pop(f"{name}/state/matrix").chunk(directions),
        "bias_ih": bias[:, : 4 * hidden],
        "bias_hh": bias[:, 4 * hidden :],
    }
    layer = nn.LSTM(parts["weight_ih"][0].shape[1], hidden, bidirectional=directions == 2)
    layer.load_state_dict(
        {
            f"{part}_l0{suffix}": in_torch_order(values)
            for part, each in parts.items()
            for suffix, values in zip(["", "_reverse"], each)
        }
    )
    return layer


def in_torch_order(gates):
    entry, output, forget, candidate = gates.chunk(4)
    return torch.cat([entry, forget, candidate, output])
