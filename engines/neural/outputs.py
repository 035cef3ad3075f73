"""From scores per word to a loss and to probabilities: word by word, or as a chain."""

import torch
from torch import Tensor, nn


class SoftmaxOutput(nn.Module):
    """For both kinds of output, `gold` holds a distribution for each word, and zeros after them."""

    def loss(self, scores: Tensor, gold: Tensor, mask: Tensor) -> Tensor:
        return -(scores.log_softmax(2) * gold).sum()

    def probabilities(self, scores: Tensor, mask: Tensor) -> Tensor:
        return scores.softmax(2)


class CrfOutput(nn.Module):
    """A linear-chain CRF. The probabilities are its marginals, which the vote can weigh."""

    def __init__(self, tags: int) -> None:
        super().__init__()
        self.first = nn.Parameter(torch.zeros(tags))
        self.next = nn.Parameter(torch.zeros(tags, tags))
        self.last = nn.Parameter(torch.zeros(tags))

    def loss(self, scores: Tensor, gold: Tensor, mask: Tensor) -> Tensor:
        gold = gold.argmax(2)
        rows = torch.arange(len(gold), device=gold.device)
        ends = mask.sum(1) - 1
        path = (
            scores.gather(2, gold[..., None])[mask].sum()
            + self.next[gold[:, :-1], gold[:, 1:]][mask[:, 1:]].sum()
            + (self.first[gold[:, 0]] + self.last[gold[rows, ends]]).sum()
        )
        return (self._prefixes(scores)[rows, ends] + self.last).logsumexp(1).sum() - path

    def probabilities(self, scores: Tensor, mask: Tensor) -> Tensor:
        suffixes = [self.last.expand_as(scores[:, 0])]
        for step in range(scores.shape[1] - 1, 0, -1):
            earlier = (self.next + (scores[:, step] + suffixes[-1])[:, None]).logsumexp(2)
            suffixes.append(torch.where(mask[:, step, None], earlier, self.last))
        return (self._prefixes(scores) + torch.stack(suffixes[::-1], 1)).softmax(2)

    def _prefixes(self, scores: Tensor) -> Tensor:
        """Return the log of the summed scores of all paths that reach each tag at each word."""
        first, *rest = scores.unbind(1)
        prefixes = [self.first + first]
        for emitted in rest:
            prefixes.append((prefixes[-1][..., None] + self.next).logsumexp(1) + emitted)
        return torch.stack(prefixes, 1)
