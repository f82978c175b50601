"""The training loop, with checkpoints from which it resumes."""

import logging
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

from wsd_service.training.neural.batches import Row

log = logging.getLogger(__name__)
_CHECKPOINT_SECONDS = 600
_WARM_UP_STEPS = 60
_DECAYING_SHARE = 0.7  # the rate is constant until then, so an early run can still be given more epochs


def train(
    model: nn.Module,
    optimizers: list[torch.optim.Optimizer],
    epochs: int,
    batches_of: Callable[[int], list[list[Row]]],
    loss_of: Callable[[list[Row]], Tensor],
    report: Callable[[], str],
    checkpoint: Path,
) -> None:
    peaks = [(group, group["lr"]) for optimizer in optimizers for group in optimizer.param_groups]
    trained = {name: weights for name, weights in model.named_parameters() if weights.requires_grad}
    first_epoch = first_step = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location="cpu")
        first_epoch, first_step = saved["position"]
        model.load_state_dict(saved["weights"], strict=False)
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)
        groups = [group for optimizer in optimizers for group in optimizer.param_groups]
        peaks = [(group, peak) for group, (_, peak) in zip(groups, peaks, strict=True)]

    def save(epoch: int, step: int) -> float:
        states = [optimizer.state_dict() for optimizer in optimizers]
        partial = checkpoint.with_suffix(".partial")
        torch.save({"position": (epoch, step), "weights": trained, "optimizers": states}, partial)
        partial.replace(checkpoint)
        log.info("saved at epoch %d, step %d: %s", epoch + 1, step, report())
        return time.monotonic()

    saved_at, recent = time.monotonic(), []
    for epoch in range(first_epoch, epochs):
        batches = batches_of(epoch)
        for step in range(first_step if epoch == first_epoch else 0, len(batches)):
            left = 1 - (epoch + step / len(batches)) / epochs
            share = min(1.0, left / _DECAYING_SHARE, (step + 1) / _WARM_UP_STEPS if epoch == 0 else 1.0)
            for group, peak in peaks:
                group["lr"] = peak * share
            loss = loss_of(batches[step])
            torch.autograd.backward(loss)
            dense = [w for w in trained.values() if w.grad is not None and not w.grad.is_sparse]
            nn.utils.clip_grad_norm_(dense, 1.0)
            for optimizer in optimizers:
                optimizer.step()
                optimizer.zero_grad()
            recent.append(loss.item())
            if len(recent) == 50:
                log.info(
                    "epoch %d, step %d of %d: loss %.3f", epoch + 1, step + 1, len(batches), sum(recent) / 50
                )
                recent.clear()
            if time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                saved_at = save(epoch, step + 1)
        saved_at = save(epoch + 1, 0)
