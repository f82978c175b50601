"""ONNX Runtime, set up for one short text a call."""

from pathlib import Path

import onnxruntime

CPU = "CPUExecutionProvider"


def open_session(graph: Path, provider: str = CPU) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Cores serve separate texts. Padded into one call, int8 answers would depend on the batch.
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(
        graph,
        options,
        providers=[provider],
        disabled_optimizers=["SkipLayerNormFusion"],  # six times slower than the two operators it fuses
    )
