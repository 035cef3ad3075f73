"""The training loop of every torch engine."""

import itertools
import math
import random
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from engines.layers.targets import LabelledSentence
from engines.neural.batch import Batch
from engines.neural.device import is_out_of_memory, mixed_precision, to_device, too_little_memory
from engines.neural.network import Network, Schedule
from engines.protocol import TrainingData
from engines.text.forms import by_length, windows
from engines.text.spelling import respelled, simplified

_PRETRAINED = 4e-5, 0.05  # the learning rate and decay of an encoder's own weights
_RESPELLED_SHARE = 0.1  # of the sentences, in each pass
_MAX_RESPELLED_WORDS = 200_000  # in a pass; a frozen encoder keeps their vectors in memory
_SILVER_SHARE = 0.95  # of the passes; the last ones read only the treebank
_MAX_SILVER_PASSES = 8

Plan = list[list[LabelledSentence]]


def cut(sentences: Iterable[LabelledSentence], limit: int) -> list[LabelledSentence]:
    parts = ((s, slice(w.start, w.stop)) for s in sentences for w in windows(len(s.forms), limit))
    return [LabelledSentence(s.forms[part], s.targets.rows(part)) for s, part in parts]


def plan_batches(
    gold: Sequence[LabelledSentence],
    silver: Sequence[LabelledSentence],
    schedule: Schedule,
    respell: bool,
) -> Plan:
    """Return every batch of the run. Each pass has all of `gold`, and its share of `silver`."""
    chance = random.Random(schedule.seed)

    def one_pass(sentences: Sequence[LabelledSentence]) -> Plan:
        lengths = [len(sentence.forms) + 3 * chance.random() for sentence in sentences]
        groups = list(by_length(lengths, schedule.batch_words))
        chance.shuffle(groups)
        return [[sentences[index] for index in group] for group in groups]

    def vary(sentence: LabelledSentence, may: bool = True) -> LabelledSentence:
        if not respell:
            return sentence
        chosen = may and chance.random() < _RESPELLED_SHARE
        forms = respelled(sentence.forms) if chosen else sentence.forms
        return LabelledSentence(simplified(forms), sentence.targets)

    epochs = max(1, schedule.epochs, math.ceil(schedule.least_updates / len(one_pass(gold))))
    every = math.ceil(_count_words(gold) / _MAX_RESPELLED_WORDS)
    mixed = math.ceil(_SILVER_SHARE * epochs)
    repeats = min(_MAX_SILVER_PASSES, schedule.silver_words / max(1, _count_words(silver)))
    stream = itertools.cycle(chance.sample(silver, len(silver)))
    plan: Plan = []
    for epoch in range(epochs):
        taken = int(len(silver) * repeats / mixed) if epoch < mixed else 0
        sentences = [vary(sentence, number % every == 0) for number, sentence in enumerate(gold)]
        plan += one_pass([*sentences, *map(vary, itertools.islice(stream, taken))])
    return plan


def _count_words(sentences: Iterable[LabelledSentence]) -> int:
    return sum(len(sentence.forms) for sentence in sentences)


def fit(
    network: Network, plan: Plan, data: TrainingData, schedule: Schedule, device: torch.device
) -> None:
    optimizer = _optimizer(network.train(), schedule)
    warm_up = max(1, len(plan) // 20)
    rate = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / warm_up, 1 - step / len(plan))
    )
    threads = torch.get_num_threads()
    parts = 1  # into which each batch is cut, so that a GPU can hold it

    def has_gradients(sentences: list[LabelledSentence], parts: int) -> bool:
        optimizer.zero_grad()
        try:
            for first in range(min(parts, len(sentences))):
                with mixed_precision(data.runtime):
                    loss = _loss(network, sentences[first::parts], schedule.side_weight, device)
                (loss / schedule.batch_words).backward()
        except RuntimeError as error:
            if not is_out_of_memory(error):
                raise
            return False
        return True

    try:
        for step, sentences in enumerate(plan):
            data.report(step / len(plan))
            # Threads that wait for a core that UDPipe holds are slower than none.
            torch.set_num_threads(max(1, threads - data.runtime.status.busy_cores))
            while not has_gradients(sentences, parts):
                if parts >= len(sentences):
                    raise too_little_memory()
                parts *= 2
            nn.utils.clip_grad_norm_(network.parameters(), 2)
            optimizer.step()
            rate.step()
    except RuntimeError as error:
        raise too_little_memory() if is_out_of_memory(error) else error from None
    finally:
        optimizer.zero_grad()
        torch.set_num_threads(threads)
    network.eval()


def _loss(
    network: Network, sentences: list[LabelledSentence], side_weight: float, device: torch.device
) -> Tensor:
    batch = Batch([sentence.forms for sentence in sentences], device)
    columns = map(np.concatenate, zip(*(s.targets for s in sentences), strict=True))
    tags, bundles, scripts, offsets, weights, relations = (
        to_device(
            torch.from_numpy(c.astype(np.int64 if c.dtype == np.int16 else np.float32)), device
        )
        for c in columns
    )
    features = network(batch)
    loss = network.output.loss(network.score(features).float(), batch.pad(tags), batch.mask)
    if network.morphology:
        words = batch.unpad(features)
        loss = loss + side_weight * network.morphology.loss(words, batch, bundles, scripts)
    if network.tree:
        loss = loss + side_weight * network.tree.loss(features, batch, offsets, weights, relations)
    return loss


def _optimizer(network: nn.Module, schedule: Schedule) -> torch.optim.Optimizer:
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    own = schedule.learning_rate, schedule.weight_decay
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            groups.setdefault(_PRETRAINED if ".pretrained." in name else own, []).append(parameter)
    settings = [{"params": p, "lr": lr, "weight_decay": decay} for (lr, decay), p in groups.items()]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), fused=True)
