"""Changing the signing key: the old and the new one both sign that one follows the other."""

from collections.abc import Collection, Iterable

from warlog_events.chain import Signature, Signer, is_signed_by
from warlog_events.record import Digest, Record


class Handover(Record):
    old: Digest
    new: Digest
    by_old: Signature
    by_new: Signature

    def is_genuine(self) -> bool:
        message = _message(self.old, self.new)
        signed = ((self.old, self.by_old), (self.new, self.by_new))
        return all(is_signed_by(key, signature, message) for key, signature in signed)


def hand_over(old: Signer, new: Signer) -> Handover:
    message = _message(old.public_key, new.public_key)
    return Handover(old.public_key, new.public_key, old.sign(message), new.sign(message))


def with_later_keys(keys: Collection[str], handovers: Iterable[Handover]) -> set[str]:
    return _reached(keys, [(each.old, each.new) for each in handovers])


def with_earlier_keys(keys: Collection[str], handovers: Iterable[Handover]) -> set[str]:
    return _reached(keys, [(each.new, each.old) for each in handovers])


def _reached(keys: Collection[str], steps: list[tuple[str, str]]) -> set[str]:
    leads_to: dict[str, list[str]] = {}
    for source, target in steps:
        leads_to.setdefault(source, []).append(target)
    reached, waiting = set(keys), list(keys)
    while waiting:
        further = leads_to.pop(waiting.pop(), [])
        reached.update(further)
        waiting += further
    return reached


def _message(old: str, new: str) -> bytes:
    return f"warlog handover\n{old}\n{new}".encode()
