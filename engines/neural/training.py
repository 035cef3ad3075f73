"""The training loop of every torch engine."""

import math
import random
from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from engines.neural.batch import Batch
from engines.neural.device import mixed_precision
from engines.neural.network import Network, Schedule
from engines.protocol import Example, TrainingData
from engines.text.forms import by_length, windows

PRETRAINED_RATE = 4e-5  # for an encoder's own weights


def cut(examples: Sequence[Example], limit: int) -> list[Example]:
    parts = ((e, slice(w.start, w.stop)) for e in examples for w in windows(len(e.forms), limit))
    return [
        Example(e.forms[part], e.tags[part], {task: side[part] for task, side in e.side.items()})
        for e, part in parts
    ]


class _SideTasks(nn.Module):
    """Classifiers for other labels of the treebank. They shape the features, and are not kept."""

    _IGNORED = -100

    def __init__(self, examples: Sequence[Example], width: int) -> None:
        super().__init__()
        counts: dict[str, Counter[str]] = {}
        for example in examples:
            for task, labels in example.side.items():
                counts.setdefault(task, Counter()).update(labels)
        self._ids = {
            task: {label: number for number, (label, _) in enumerate(seen.most_common(100))}
            for task, seen in counts.items()
        }
        self.heads = nn.ModuleList(nn.Linear(width, len(ids)) for ids in self._ids.values())

    def forward(self, features: Tensor, examples: Sequence[Example], batch: Batch) -> Tensor:
        loss = features.new_zeros((), dtype=torch.float32)
        for (task, ids), head in zip(self._ids.items(), self.heads, strict=True):
            labels = (label for e in examples for label in e.side.get(task, [""] * len(e.forms)))
            gold = batch.tensor([ids.get(label, self._IGNORED) for label in labels])
            loss = loss + nn.functional.cross_entropy(head(features).float(), gold, reduction="sum")
        return loss


def fit(network: Network, data: TrainingData, schedule: Schedule, device: torch.device) -> None:
    plan = _plan(data, schedule)
    side_tasks = _SideTasks(data.examples if schedule.side_weight else [], network.width)
    trained = nn.ModuleList([network, side_tasks]).to(device).train()
    optimizer = _optimizer(trained, schedule)
    warm_up = max(1, len(plan) // 20)
    rate = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / warm_up, 1 - step / len(plan))
    )
    index = {tag: number for number, tag in enumerate(data.tags)}
    threads = torch.get_num_threads()
    try:
        for step, examples in enumerate(plan):
            data.report(step / len(plan))
            # Threads that wait for a core that UDPipe holds are slower than none.
            torch.set_num_threads(max(1, threads - data.runtime.status.busy_cores))
            batch = Batch([example.forms for example in examples], device)
            gold = batch.pad(batch.tensor([index[tag] for e in examples for tag in e.tags]))
            with mixed_precision(data.runtime):
                features = network(batch)
                scores = network.score(features)
                side_loss = side_tasks(batch.unpad(features), examples, batch)
            loss = network.output.loss(scores.float(), gold, batch.mask)
            optimizer.zero_grad()
            ((loss + schedule.side_weight * side_loss) / schedule.batch_words).backward()
            nn.utils.clip_grad_norm_(trained.parameters(), 2)
            optimizer.step()
            rate.step()
    finally:
        torch.set_num_threads(threads)
    optimizer.zero_grad()
    network.eval()


def _optimizer(trained: nn.Module, schedule: Schedule) -> torch.optim.Optimizer:
    groups: dict[float, list[nn.Parameter]] = {}
    for name, parameter in trained.named_parameters():
        if parameter.requires_grad:
            rate = PRETRAINED_RATE if ".pretrained." in name else schedule.learning_rate
            groups.setdefault(rate, []).append(parameter)
    settings = [{"params": parameters, "lr": rate} for rate, parameters in groups.items()]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), weight_decay=0.05, fused=True)


def _plan(data: TrainingData, schedule: Schedule) -> list[list[Example]]:
    """Return every batch of the run. Silver sentences join all epochs but the last few."""
    chance = random.Random(schedule.seed)

    def one_pass(examples: Sequence[Example]) -> list[list[Example]]:
        lengths = [len(example.forms) + 3 * chance.random() for example in examples]
        groups = list(by_length(lengths, schedule.batch_words))
        chance.shuffle(groups)
        return [[examples[index] for index in group] for group in groups]

    updates = len(one_pass(data.examples))
    epochs = max(1, schedule.epochs, math.ceil(schedule.least_updates / updates))
    mixed = [*data.examples, *data.silver]
    passes = (mixed if epoch < 0.85 * epochs else data.examples for epoch in range(epochs))
    return [examples for sentences in passes for examples in one_pass(sentences)]
