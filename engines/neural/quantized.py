"""A frozen encoder's layers in 8 bits through ONNX Runtime, for CPUs without bfloat16.

Weights and activations are scaled in blocks of 32. One scale per tensor is faster, but XLM-R's few
huge activations then distort its vectors by a third, and make them depend on the rest of the batch.
The graph is written out here, since torch's exporters change from release to release.
"""

import hashlib
import logging
from pathlib import Path
from typing import Any

import onnxruntime
import torch
from torch import Tensor, nn

from engines.neural.encoder import Stack
from resources import atomic

_RECIPE = 3  # raise it whenever the graph changes
_ARCHITECTURES = ("bert", "camembert", "roberta", "xlm-roberta")
_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators


class Quantized(nn.Module):
    """Stands in for a `Stack`. It is made from one on first use, and kept in `cache`."""

    def __init__(self, stack: Stack, origin: Path, cache: Path) -> None:
        super().__init__()
        config = stack.pretrained.config
        positions = getattr(config, "position_embedding_type", None) or "absolute"
        is_known = config.model_type in _ARCHITECTURES and config.hidden_act == "gelu"
        if not is_known or positions != "absolute":
            raise ValueError(config.model_type)
        files = sorted(
            (path.name, path.stat().st_size, path.stat().st_mtime) for path in origin.iterdir()
        )
        name = hashlib.sha256(ascii((_RECIPE, origin, files, onnxruntime.__version__)).encode())
        path = cache / f"{name.hexdigest()[:20]}.onnx"
        if not path.exists():
            _write(stack, path)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        options.log_severity_level = 3
        # Its idle threads must not spin on the cores that torch is about to use.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            path.read_bytes(), options, ["CPUExecutionProvider"]
        )
        self._embeddings = stack.pretrained.embeddings

    def forward(self, embedded: Tensor, mask: Tensor) -> Tensor:
        placed = self._embeddings(inputs_embeds=embedded)
        layers = self._session.run(None, {"pieces": placed.numpy(), "mask": mask.int().numpy()})
        return Stack.average([torch.from_numpy(layer) for layer in layers])


class _Graph:
    """BERT's layers as ONNX nodes. Each method returns the name of its result."""

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.weights: list[Any] = []

    def layer(self, pieces: str, layer: Any, heads: int) -> str:
        own = layer.attention.self
        projected = [self._linear(pieces, part) for part in (own.query, own.key, own.value)]
        attended = self._node(
            "MultiHeadAttention", *projected, "", "mask", domain=_RUNTIME, num_heads=heads
        )
        pieces = self._added(pieces, attended, layer.attention.output)
        wide = self._node("Gelu", self._linear(pieces, layer.intermediate.dense), domain=_RUNTIME)
        return self._added(pieces, wide, layer.output)

    def _added(self, pieces: str, update: str, output: Any) -> str:
        norm = output.LayerNorm
        summed = self._node("Add", pieces, self._linear(update, output.dense))
        return self._node("LayerNormalization", summed, norm.weight, norm.bias, epsilon=norm.eps)

    def _linear(self, values: str, linear: Any) -> str:
        return self._node("Add", self._node("MatMul", values, linear.weight.T), linear.bias)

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


def _write(stack: Stack, path: Path) -> None:
    from onnx import TensorProto, helper
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    config = stack.pretrained.config
    graph = _Graph()
    names = ["pieces"]
    for layer in stack.pretrained.encoder.layer:
        names.append(graph.layer(names[-1], layer, config.num_attention_heads))
    shape = ["sentences", "length", config.hidden_size]
    values = [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in names]
    mask = helper.make_tensor_value_info("mask", TensorProto.INT32, shape[:2])
    model = helper.make_model(
        helper.make_graph(
            graph.nodes, "stack", [values[0], mask], values[-stack.averaged :], graph.weights
        ),
        ir_version=10,
        opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME, 1)],
    )
    logging.getLogger(MatMulNBitsQuantizer.__module__).setLevel(logging.ERROR)
    quantizer = MatMulNBitsQuantizer(
        model, bits=8, block_size=32, is_symmetric=True, accuracy_level=4
    )
    quantizer.process()
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic.staging(path) as partial:
        partial.write_bytes(quantizer.model.model.SerializeToString())
