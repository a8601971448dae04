"""Each kind of fault, and what must hold after it."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from random import Random

from tools.faults import child
from tools.faults.child import Ending, Failure, Fault
from tools.faults.facts import Facts, facts, final_facts, require_between
from tools.faults.operations import OPERATIONS, SYNC, Operation, lay_out, library_at, pull
from touchline.core.errors import TouchlineError
from touchline.core.library.privacy.upkeep import tidy


@dataclass(frozen=True)
class Reference:
    """An operation that met no fault."""

    start: Path
    between_steps: list[Facts]
    final: Facts
    ending: Ending


class Trials:
    """Each method is one trial, and says whether its fault struck before the work was over."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._club = folder / "club"
        child.complete([lay_out], self._club)
        self._reference = cache(self._work_out)

    def kill_at_a_call(self, operation: Operation, random: Random) -> bool:
        point = random.randrange(self._reference(operation.name).ending.points)
        return self._interrupt(operation, Fault(child.kill, point))

    def kill_at_a_time(self, operation: Operation, random: Random) -> bool:
        after_s = random.uniform(0, self._reference(operation.name).ending.seconds)
        return self._interrupt(operation, Fault(partial(child.kill_in, after_s)))

    def full_disk(self, operation: Operation, random: Random) -> bool:
        point = random.randrange(self._reference(operation.name).ending.points)
        return self._interrupt(
            operation, Fault(partial(child.fill_disk, int(2 ** random.uniform(0, 17))), point)
        )

    def read_only(self, operation: Operation, random: Random) -> bool:
        def as_a_user() -> None:
            # Python itself may lie where only root can read, so a rehearsal imports all that is needed.
            with self._copy(self._reference(operation.name).start, "rehearsal") as place:
                for step in operation.steps:
                    step(place)
            child.give_up_root()

        return self._interrupt(operation, Fault(as_a_user), read_only=True)

    def second_copy(self, operation: Operation, random: Random) -> bool:
        """Two processes do the same at once, one of them held up somewhere on the way."""
        reference = self._reference(operation.name)
        pause = Fault(partial(time.sleep, random.uniform(0, 0.3)), random.randrange(reference.ending.points))
        with self._copy(reference.start) as place:
            waits = [child.start(operation.steps, place, fault) for fault in (pause, Fault())]
            endings = [wait() for wait in waits]
            if crash := "".join(ending.crash for ending in endings):
                raise Failure(crash)
            child.complete(operation.steps[max(ending.confirmed for ending in endings) :], place)
            require_between(final_facts(place), reference.final, reference.final, atomic=True)
        return True

    def pulled_link(self, operation: Operation, random: Random) -> bool:
        reference = self._reference(SYNC.name)
        with self._copy(reference.start) as place:
            struck = False
            for _ in range(random.randint(1, 3)):
                try:
                    pull(place, cable_lasts_bytes=random.randrange(1, 5000))
                except TouchlineError:
                    struck = True
                require_between(
                    facts(place), reference.between_steps[0], reference.between_steps[-1], atomic=False
                )
            pull(place)
            require_between(final_facts(place), reference.final, reference.final, atomic=True)
        return struck

    def damaged_database(self, operation: Operation, random: Random) -> bool:
        """The last sync came after the last automatic backup."""
        reference = self._reference(SYNC.name)
        with self._copy(reference.start) as place:
            tidy(library_at(place))
            pull(place)
            _damage(place / "library/library.sqlite", random)
            require_between(final_facts(place), reference.final, reference.final, atomic=True)
        return True

    def damaged_log(self, operation: Operation, random: Random) -> bool:
        """Only that file's fixes may go, and the next sync or import mends it."""
        with self._copy(self._club) as place:
            library, whole = library_at(place), facts(place)
            harmed = random.choice(library.recordings.all())
            _damage(harmed.path, random)
            rest = Facts({fact: 1 for fact in whole if fact[0] != harmed.source})
            require_between(facts(place), whole, rest, atomic=False)
            if not harmed.recording_id:
                child.complete([lambda place: library.import_files([place / "files"])], place)
            pull(place)
            mended = facts(place)
            require_between(mended, whole, whole | Facts(set(mended)), atomic=False)
        return True

    def _interrupt(self, operation: Operation, fault: Fault, *, read_only: bool = False) -> bool:
        reference = self._reference(operation.name)
        with self._copy(reference.start) as place:
            with _read_only(place) if read_only else nullcontext():
                ending = child.run(operation.steps, place, fault)
            if ending.crash:
                raise Failure(ending.crash)
            around = reference.between_steps[ending.confirmed : ending.confirmed + 2]
            require_between(facts(place), around[0], around[-1], atomic=operation.atomic)
            child.complete(operation.steps[ending.confirmed :], place)
            require_between(final_facts(place), reference.final, reference.final, atomic=True)
        return ending.confirmed < len(operation.steps)

    def _work_out(self, name: str) -> Reference:
        operation = next(one for one in OPERATIONS if one.name == name)
        start = shutil.copytree(self._club, self._folder / name)
        for step in operation.preparation:
            step(start)
        with self._copy(start) as place:
            between_steps = [facts(place)]
            for step in operation.steps:
                child.complete([step], place)
                between_steps.append(facts(place))
            final = final_facts(place)
        with self._copy(start) as place:
            ending = child.complete(operation.steps, place)
        if any(fact[0] == "her name is in" for fact in final):
            raise Failure("her name is left even without a fault")
        return Reference(start, between_steps, final, ending)

    @contextmanager
    def _copy(self, start: Path, name: str = "trial") -> Iterator[Path]:
        try:
            yield shutil.copytree(start, self._folder / name)
        finally:
            shutil.rmtree(self._folder / name)


@contextmanager
def _read_only(place: Path) -> Iterator[None]:
    paths = [place, *place.rglob("*")]
    for path in paths:
        path.chmod(0o555 if path.is_dir() else 0o444)
    yield
    for path in paths:
        path.chmod(0o700 if path.is_dir() else 0o600)


def _damage(path: Path, random: Random) -> None:
    """As disks do: a sector or a cluster of zeros or of noise, a short file, or none."""
    data = bytearray(path.read_bytes())
    size = random.choice((512, 4096))
    start = random.randrange(0, len(data), size)
    harm = random.choices(("zeros", "noise", "short", "gone"), (4, 4, 1, 1))[0]
    size = min(size, len(data) - start)
    data[start : start + size] = random.randbytes(size) if harm == "noise" else bytes(size)
    path.write_bytes(data[:start] if harm == "short" else data)
    if harm == "gone":
        path.unlink()
