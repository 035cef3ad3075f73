"""A frozen encoder's layers in 8 bits, through ONNX Runtime.

Each piece's vector has a scale of its own, so that it does not depend on the rest of the batch. The
few dimensions that grow far larger than the others would coarsen that scale, and stay in floating
point, as in LLM.int8 (Dettmers and colleagues, 2022).
The graph is written out here, since torch's exporters change from release to release.
"""

import hashlib
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import onnxruntime
import torch
from torch import Tensor, nn

from engines.neural.encoder import Encoder, Stack
from engines.packs.storage import native_path
from resources import atomic

_RECIPE = 4  # raise it whenever the graph changes
_ARCHITECTURES = ("bert", "camembert", "roberta", "xlm-roberta")
_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators
_OUTLIERS = 16  # dimensions of each linear layer's input
_SAMPLE = (  # the outliers are the model's own, and show in any text
    "A ponte velha fechou em 1998 , e ninguém a atravessou desde então . "
    "The old bridge was closed , and nobody has crossed it since ."
)


class Quantized(nn.Module):
    """Stands in for an encoder's `Stack`. It is made from one on first use, and kept in `cache`."""

    def __init__(self, encoder: Encoder, origin: Path, cache: Path) -> None:
        super().__init__()
        stack = encoder.stack
        assert isinstance(stack, Stack)
        config = stack.pretrained.config
        positions = getattr(config, "position_embedding_type", None) or "absolute"
        is_known = config.model_type in _ARCHITECTURES and config.hidden_act == "gelu"
        if not is_known or positions != "absolute":
            raise ValueError(config.model_type)
        files = sorted(
            (path.name, path.stat().st_size, path.stat().st_mtime) for path in origin.iterdir()
        )
        key = hashlib.sha256(ascii((_RECIPE, origin, files, onnxruntime.__version__)).encode())
        path = cache / f"{key.hexdigest()[:20]}.onnx"
        if not path.exists():
            sample = encoder.pieces.of(tuple(_SAMPLE.split())[: encoder.pieces.longest])
            _write(stack, encoder.embed(torch.tensor([sample.ids])), path)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        options.log_severity_level = 3
        # Its idle threads must not spin on the cores that torch is about to use.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        with native_path(path) as name:
            self._session = onnxruntime.InferenceSession(name, options, ["CPUExecutionProvider"])
        self._embeddings = stack.pretrained.embeddings

    def forward(self, embedded: Tensor, mask: Tensor) -> Tensor:
        placed = self._embeddings(inputs_embeds=embedded)
        layers = self._session.run(None, {"pieces": placed.numpy(), "mask": mask.int().numpy()})
        return Stack.average([torch.from_numpy(layer) for layer in layers])


class _Graph:
    """BERT's layers as ONNX nodes, on a row per piece. Each method returns its result's name."""

    def __init__(self, peaks: Mapping[nn.Module, Tensor], heads: int) -> None:
        self.nodes: list[Any] = []
        self.weights: list[Any] = []
        self._peaks = peaks
        self._heads = heads
        self._by_sentence = self._node("Shape", "pieces")

    def flat(self, values: str, width: int) -> str:
        return self._node("Reshape", values, torch.tensor([-1, width]))

    def by_sentence(self, rows: str) -> str:
        return self._node("Reshape", rows, self._by_sentence)

    def layer(self, rows: str, layer: Any) -> str:
        own = layer.attention.self
        projected = map(self.by_sentence, self._linear(rows, own.query, own.key, own.value))
        attended = self._node(
            "MultiHeadAttention", *projected, "", "mask", domain=_RUNTIME, num_heads=self._heads
        )
        rows = self._added(
            rows, self.flat(attended, own.value.out_features), layer.attention.output
        )
        wide = self._node("Gelu", *self._linear(rows, layer.intermediate.dense), domain=_RUNTIME)
        return self._added(rows, wide, layer.output)

    def _added(self, rows: str, update: str, output: Any) -> str:
        norm = output.LayerNorm
        summed = self._node("Add", rows, *self._linear(update, output.dense))
        return self._node("LayerNormalization", summed, norm.weight, norm.bias, epsilon=norm.eps)

    def _linear(self, rows: str, *layers: nn.Linear) -> list[str]:
        """Apply linear layers that share their input."""
        peaks = self._peaks[layers[0]]
        outliers = peaks.topk(min(_OUTLIERS, len(peaks) // 2)).indices
        is_usual = torch.ones_like(peaks).index_fill(0, outliers, 0)
        large = self._node("Gather", rows, outliers, axis=1)
        usual = self._node("Mul", rows, is_usual)
        peak = self._node("ReduceMax", self._node("Abs", usual), torch.tensor([1]))
        scale = self._node("Div", self._node("Max", peak, torch.tensor(1e-6)), torch.tensor(127.0))
        one, zero = torch.tensor(1.0), torch.tensor(128, dtype=torch.uint8)
        coded = self._node("QuantizeLinear", self._node("Div", usual, scale), one, zero)
        results = []
        for layer in layers:
            weight = layer.weight * is_usual
            steps = weight.abs().amax(1).clamp(min=1e-9) / 127
            integers = (weight.T / steps).round().to(torch.int8)
            product = self._node(
                "MatMulIntegerToFloat", coded, integers, one, steps, zero, domain=_RUNTIME
            )
            rest = self._node("Gemm", large, layer.weight[:, outliers].T, layer.bias)
            results.append(self._node("Add", self._node("Mul", product, scale), rest))
        return results

    def _node(self, kind: str, *inputs: str | Tensor, **attributes: Any) -> str:
        from onnx import helper

        name = f"node{len(self.nodes)}"
        names = [each if isinstance(each, str) else self._weight(each) for each in inputs]
        self.nodes.append(helper.make_node(kind, names, [name], name, **attributes))
        return name

    def _weight(self, values: Tensor) -> str:
        from onnx import numpy_helper

        name = f"weight{len(self.weights)}"
        self.weights.append(numpy_helper.from_array(values.contiguous().numpy(), name))
        return name


def _peaks(stack: Stack, sample: Tensor) -> dict[nn.Module, Tensor]:
    """Return the largest value that each dimension of each linear layer's input takes."""
    peaks = {}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peaks[layer] = inputs[0].flatten(0, -2).abs().amax(0)

    with ExitStack() as hooks:
        for layer in stack.modules():
            if isinstance(layer, nn.Linear):
                hooks.enter_context(layer.register_forward_pre_hook(note))
        stack(sample, torch.ones(sample.shape[:2], dtype=torch.long))
    return peaks


def _write(stack: Stack, sample: Tensor, path: Path) -> None:
    from onnx import TensorProto, helper

    config = stack.pretrained.config
    graph = _Graph(_peaks(stack, sample), config.num_attention_heads)
    rows = [graph.flat("pieces", config.hidden_size)]
    for layer in stack.pretrained.encoder.layer:
        rows.append(graph.layer(rows[-1], layer))
    shape = ["sentences", "length", config.hidden_size]
    pieces, *outputs = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)
        for name in ("pieces", *map(graph.by_sentence, rows[-stack.averaged :]))
    )
    mask = helper.make_tensor_value_info("mask", TensorProto.INT32, shape[:2])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "stack", [pieces, mask], outputs, graph.weights),
        ir_version=10,
        opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME, 1)],
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic.staging(path) as partial:
        partial.write_bytes(model.SerializeToString())
