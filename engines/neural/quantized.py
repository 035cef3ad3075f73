"""A frozen encoder's layers in 8 bits through ONNX Runtime, for CPUs without bfloat16.

Weights and activations are scaled in blocks of 32. One scale per tensor is faster, but XLM-R's few
huge activations then distort its vectors by a third, and make them depend on the rest of the batch.
"""

import hashlib
import io
import logging
import warnings
from pathlib import Path

import onnxruntime
import torch
from torch import Tensor, nn

from resources import atomic

_RECIPE = 2  # raise it whenever what is exported changes


class Quantized(nn.Module):
    """Stands in for a `Stack`. It is exported from one on first use, and kept in `cache`."""

    def __init__(self, stack: nn.Module, width: int, origin: Path, cache: Path) -> None:
        super().__init__()
        files = sorted(
            (path.name, path.stat().st_size, path.stat().st_mtime) for path in origin.iterdir()
        )
        name = hashlib.sha256(ascii((_RECIPE, origin, files, onnxruntime.__version__)).encode())
        path = cache / f"{name.hexdigest()[:20]}.onnx"
        if not path.exists():
            _export(stack, width, path)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        options.log_severity_level = 3
        # Its idle threads must not spin on the cores that torch is about to use.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            path.read_bytes(), options, ["CPUExecutionProvider"]
        )

    def forward(self, embedded: Tensor, mask: Tensor) -> Tensor:
        [pieces] = self._session.run(None, {"embedded": embedded.numpy(), "mask": mask.numpy()})
        return torch.from_numpy(pieces)


def _export(stack: nn.Module, width: int, path: Path) -> None:
    import onnx
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    example = torch.zeros(2, 5, width), torch.tensor([[1, 1, 1, 1, 1], [1, 1, 1, 0, 0]])
    axes = {name: {0: "sentences", 1: "pieces"} for name in ("embedded", "mask")}
    exported = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            stack,
            example,
            exported,  # type: ignore[arg-type]
            input_names=list(axes),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    logging.getLogger(MatMulNBitsQuantizer.__module__).setLevel(logging.ERROR)
    model = onnx.load_from_string(exported.getvalue())
    quantizer = MatMulNBitsQuantizer(
        model, bits=8, block_size=32, is_symmetric=True, accuracy_level=4
    )
    quantizer.process()
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic.staging(path) as partial:
        partial.write_bytes(quantizer.model.model.SerializeToString())
