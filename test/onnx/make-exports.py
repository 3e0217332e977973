"""Writes test/fixtures/exports: a tiny model of each family, as the real exporters write it, with PyTorch's gradients.

pip install torch 'optimum-onnx[onnxruntime]' onnxscript 'onnxruntime-genai==0.11.*'
python test/onnx/make-exports.py [FAMILY...]
"""

import json
import runpy
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

import onnx
import onnxruntime_genai
import tokenizers as tk
import torch
import transformers as tf
from onnxruntime import quantization
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from onnxruntime.transformers.onnx_model import OnnxModel
from optimum.exporters.onnx import main_export, onnx_export_from_model

TESTS = Path(__file__).parent.parent
TEXT = (TESTS / "fixtures/format-1/project/shapes.py").read_text()
CORPUS = [TEXT, "yes no safe unsafe user assistant value result index total count name data " * 4]
ASCII = [chr(code) for code in range(33, 127)]
VOCABULARY = 352
LENGTH = 512
CHAT = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def trained(model, trainer, specials, template, **parts):
    tokenizer = tk.Tokenizer(model)
    for name, part in parts.items():
        setattr(tokenizer, name, part)
    tokenizer.train_from_iterator(CORPUS, trainer)
    if template:
        marks = [(mark, specials.index(mark)) for mark in template.split() if mark != "$A"]
        tokenizer.post_processor = tk.processors.TemplateProcessing(template, special_tokens=marks)
    return tokenizer


def wrapped(tokenizer, **settings):
    return tf.PreTrainedTokenizerFast(tokenizer_object=tokenizer, model_max_length=LENGTH, **settings)


def word_pieces():
    specials = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
    trainer = tk.trainers.WordPieceTrainer(vocab_size=VOCABULARY, special_tokens=specials, initial_alphabet=ASCII)
    parts = dict(
        normalizer=tk.normalizers.BertNormalizer(),
        pre_tokenizer=tk.pre_tokenizers.BertPreTokenizer(),
        decoder=tk.decoders.WordPiece(),
    )
    tokenizer = trained(tk.models.WordPiece(unk_token="[UNK]"), trainer, specials, "[CLS] $A [SEP]", **parts)
    return wrapped(tokenizer, pad_token="[PAD]", unk_token="[UNK]", cls_token="[CLS]", sep_token="[SEP]")


def byte_pairs(specials, template=None, **settings):
    alphabet = tk.pre_tokenizers.ByteLevel.alphabet()
    trainer = tk.trainers.BpeTrainer(vocab_size=VOCABULARY, special_tokens=specials, initial_alphabet=alphabet)
    parts = dict(pre_tokenizer=tk.pre_tokenizers.ByteLevel(add_prefix_space=False), decoder=tk.decoders.ByteLevel())
    return wrapped(trained(tk.models.BPE(), trainer, specials, template, **parts), **settings)


def unigrams():
    specials = ["<pad>", "</s>", "<unk>"]
    trainer = tk.trainers.UnigramTrainer(
        vocab_size=VOCABULARY, special_tokens=specials, unk_token="<unk>", initial_alphabet=ASCII
    )
    split = tk.pre_tokenizers.Sequence([tk.pre_tokenizers.WhitespaceSplit(), tk.pre_tokenizers.Metaspace()])
    tokenizer = trained(
        tk.models.Unigram(), trainer, specials, "$A </s>", pre_tokenizer=split, decoder=tk.decoders.Metaspace()
    )
    return wrapped(tokenizer, pad_token="<pad>", eos_token="</s>", unk_token="<unk>")


# Each exporter takes the PyTorch model's folder, the task and an empty folder to write to.


def optimum(**options):
    return lambda source, task, out: main_export(str(source), out, task, do_validation=False, **options)


def load(source, **options):
    architecture = tf.AutoConfig.from_pretrained(source).architectures[0]
    return getattr(tf, architecture).from_pretrained(source, **options).eval()


def eager(**options):
    """With attention written out, as in the older exports on the hub."""

    def export(source, task, out):
        model = load(source, attn_implementation="eager")
        onnx_export_from_model(model, out, task=task, do_validation=False, **options)

    return export


def dynamo(opset):
    def export(source, task, out):
        model = load(source, use_cache=False)
        feeds = sample(tf.AutoTokenizer.from_pretrained(source))
        if model.can_generate():
            # Without them the angles have a batch of 1, which the runtime's RotaryEmbedding refuses.
            feeds["position_ids"] = torch.arange(7).repeat(2, 1)
        axes = {name: {0: "batch_size", 1: "sequence_length"} for name in feeds}
        names = list(model(**feeds).keys())
        torch.onnx.export(
            model,
            (),
            out / "model.onnx",
            kwargs=feeds,
            dynamo=True,
            opset_version=opset,
            dynamic_shapes=axes,
            output_names=names,
            external_data=False,
        )

    return export


def genai(precision):
    def export(source, task, out):
        scripts = Path(onnxruntime_genai.__file__).parent / "models"
        arguments = [
            "builder",
            "-i",
            str(source),
            "-o",
            str(out),
            "-p",
            precision,
            "-e",
            "cpu",
            "-c",
            str(out / "cache"),
            "--extra_options",
            "hf_token=false",
        ]
        with mock.patch.object(sys, "argv", arguments), mock.patch.object(sys, "path", [str(scripts), *sys.path]):
            runpy.run_path(str(scripts / "builder.py"), run_name="__main__")

    return export


def then(exporter, convert):
    def export(source, task, out):
        exporter(source, task, out)
        for path in out.glob("*.onnx"):
            convert(path, tf.AutoTokenizer.from_pretrained(source))

    return export


def int8(path, _):
    options = {"EnableSubgraph": True, "DefaultTensorType": onnx.TensorProto.FLOAT}
    quantization.quantize_dynamic(path, path, per_channel=True, reduce_range=True, extra_options=options)


def qdq(path, tokenizer):
    ids = torch.randint(len(tokenizer), (256, 7))
    batches = iter([{"input_ids": ids.numpy(), "attention_mask": torch.ones_like(ids).numpy()}])
    reader = mock.Mock(spec=["get_next"], get_next=lambda: next(batches, None))
    quantization.quantize_static(path, path, reader, per_channel=True, op_types_to_quantize=["MatMul", "Gemm"])


def q4(path, _):
    quantizer = MatMulNBitsQuantizer(onnx.load(path), block_size=16, op_types_to_quantize=("MatMul", "Gather"))
    quantizer.process()
    quantizer.model.save_model_to_file(path)


def fp16(path, _):
    model = OnnxModel(onnx.load(path))
    model.convert_float_to_float16(use_symbolic_shape_infer=False, keep_io_types=False)
    model.save_model_to_file(str(path))


ENCODER = dict(vocab_size=VOCABULARY, hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32)
DECODER = dict(
    vocab_size=VOCABULARY,
    hidden_size=32,
    num_hidden_layers=1,
    num_attention_heads=4,
    num_key_value_heads=2,
    head_dim=16,
    intermediate_size=32,
    max_position_embeddings=LENGTH,
)
LABELS = dict(id2label={0: "safe", 1: "vulnerable"}, label2id={"safe": 0, "vulnerable": 1})
CAUSAL = "text-generation-with-past"
FUSED = optimum(optimize="O2")
TURNS = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]

# For each family: the model, its tokenizer, the task, and an exporter for each suffix of the file's name.
FAMILIES = {
    "bert": lambda: (
        tf.BertModel(tf.BertConfig(**ENCODER)),
        word_pieces(),
        "feature-extraction",
        {
            "": optimum(),
            "_O2": FUSED,
            "_O2_quantized": then(FUSED, int8),
            "_fp16": then(optimum(), fp16),
            "_dynamo": dynamo(20),
        },
    ),
    "distilbert": lambda: (
        tf.DistilBertForSequenceClassification(
            tf.DistilBertConfig(vocab_size=VOCABULARY, dim=16, n_layers=1, n_heads=2, hidden_dim=32, **LABELS)
        ),
        word_pieces(),
        "text-classification",
        {"": optimum(), "_opset11": eager(opset=11), "_qdq": then(optimum(), qdq)},
    ),
    "roberta": lambda: (
        tf.RobertaForSequenceClassification(
            tf.RobertaConfig(**ENCODER, **LABELS, max_position_embeddings=LENGTH + 2, type_vocab_size=1)
        ),
        byte_pairs(["<s>", "<pad>", "</s>"], "<s> $A </s>", bos_token="<s>", pad_token="<pad>", eos_token="</s>"),
        "text-classification",
        {"": optimum(), "_O3": optimum(optimize="O3")},
    ),
    "t5": lambda: (
        tf.T5ForConditionalGeneration(
            tf.T5Config(
                vocab_size=VOCABULARY, d_model=16, d_kv=8, d_ff=32, num_layers=1, num_heads=2, decoder_start_token_id=0
            )
        ),
        unigrams(),
        "text2text-generation-with-past",
        {"": optimum(), "_quantized": then(optimum(), int8)},
    ),
    "gpt2": lambda: (
        tf.GPT2LMHeadModel(
            tf.GPT2Config(
                vocab_size=VOCABULARY,
                n_embd=16,
                n_layer=1,
                n_head=2,
                n_positions=LENGTH,
                bos_token_id=0,
                eos_token_id=0,
            )
        ),
        byte_pairs(TURNS[:1], bos_token=TURNS[0], eos_token=TURNS[0]),
        CAUSAL,
        {"": optimum(), "_O2": FUSED, "_quantized": then(optimum(), int8)},
    ),
    "llama": lambda: (
        tf.LlamaForCausalLM(tf.LlamaConfig(**DECODER, bos_token_id=0, eos_token_id=1)),
        byte_pairs(["<s>", "</s>"], "<s> $A", bos_token="<s>", eos_token="</s>"),
        CAUSAL,
        {"": optimum(), "_O2": FUSED, "_dynamo": dynamo(23), "_genai": genai("fp32")},
    ),
    "qwen2": lambda: (
        tf.Qwen2ForCausalLM(tf.Qwen2Config(**DECODER, tie_word_embeddings=True, bos_token_id=0, eos_token_id=2)),
        byte_pairs(
            TURNS, pad_token=TURNS[0], eos_token=TURNS[2], additional_special_tokens=TURNS[1:2], chat_template=CHAT
        ),
        CAUSAL,
        {"": optimum(), "_q4": then(optimum(), q4), "_genai_int4": genai("int4")},
    ),
}


def sample(tokenizer):
    """Two rows of tokens, the second padded on the right."""
    ids = torch.tensor(tokenizer(TEXT[:200])["input_ids"][:14]).view(2, 7)
    mask = torch.tensor([[1] * 7, [1] * 5 + [0] * 2])
    return {"input_ids": ids.where(mask == 1, tokenizer.pad_token_id or 0), "attention_mask": mask}


def reference(model, tokenizer):
    """The loss weighs each number of the first output, but for those at padding, by the sine of its index."""
    feeds = sample(tokenizer)
    if model.config.is_encoder_decoder:
        feeds["decoder_input_ids"] = feeds["input_ids"].flip(1)[:, :3]
    lookups = []
    embedding = (model.encoder if model.config.is_encoder_decoder else model).get_input_embeddings()
    hook = embedding.register_forward_hook(lambda _, ids, vectors: lookups.append(vectors))
    output = model(**feeds)[0]
    hook.remove()
    weights = torch.arange(output.numel(), dtype=torch.float64).sin().float().view_as(output)
    if output.shape[:2] == feeds["attention_mask"].shape:
        weights = weights * feeds["attention_mask"][..., None]
    name, weight = next((name, value) for name, value in model.named_parameters() if value.dim() == 1)
    by_embeddings, by_weight = torch.autograd.grad((output * weights).sum(), [lookups[0], weight])
    listed = lambda tensor: [float(f"{value:.7g}") for value in tensor.flatten().tolist()]
    return {
        "feeds": {name: ids.tolist() for name, ids in feeds.items()},
        "byEmbeddings": listed(by_embeddings),
        "byWeight": {"name": name, "gradient": listed(by_weight)},
    }


def strip(graph):
    """Drops names, notes and stack traces, which are most of a tiny file and hold its maker's paths."""
    graph.ClearField("value_info")
    for part in [graph, *graph.node, *graph.input, *graph.output, *graph.initializer]:
        part.ClearField("doc_string")
        part.ClearField("metadata_props")
    for node in graph.node:
        node.ClearField("name")
        for attribute in node.attribute:
            if attribute.HasField("g"):
                strip(attribute.g)


def keep(path, target):
    is_external = any(path.parent.glob(f"{path.name}?data"))
    model = onnx.load(path)
    strip(model.graph)
    onnx.save(model, target, save_as_external_data=is_external, location=f"{target.name}_data")


def make(family, scratch):
    torch.manual_seed(0)
    model, tokenizer, task, exporters = FAMILIES[family]()
    # Large weights make attention uneven, and random biases and scales make every one of them count.
    for name, value in model.eval().named_parameters():
        torch.nn.init.normal_(value, mean=float(value.dim() == 1 and name.endswith("weight")), std=0.2)
    source, folder = scratch / "source", TESTS / "fixtures/exports" / family
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "onnx").mkdir(parents=True)
    for part in (model, tokenizer):
        part.save_pretrained(source)
    model.config.save_pretrained(folder)
    tokenizer.save_pretrained(folder, save_jinja_files=False)
    (folder / "reference.json").write_text(json.dumps(reference(model, tokenizer)) + "\n")
    for suffix, export in exporters.items():
        out = scratch / f"export{suffix}"
        out.mkdir()
        export(source, task, out)
        for stem in ["encoder_model", "decoder_model_merged"] if model.config.is_encoder_decoder else ["model"]:
            keep(out / f"{stem}.onnx", folder / "onnx" / f"{stem}{suffix}.onnx")


if __name__ == "__main__":
    for family in sys.argv[1:] or FAMILIES:
        with tempfile.TemporaryDirectory() as scratch:
            make(family, Path(scratch))
