"""Running an export's uploaded mods again, in a worker, since anyone can have written the file."""

from collections.abc import Mapping, Sequence

from warlog_engine.catalog import UnavailableError
from warlog_engine.game import Game
from warlog_engine.verify import Rerun
from warlog_events.inputs import ModFailure, Transcript
from warlog_mods.jobs import transcribe_step
from warlog_mods.worker import JobError, ModKilledError, Worker


def rerun_in(worker: Worker) -> Rerun:
    def rerun(game: Game, blobs: Mapping[str, bytes], killed: Sequence[ModFailure]) -> Transcript:
        try:
            return worker.run(transcribe_step, game, killed, on_call=lambda ask: blobs[ask.name])
        except ModKilledError as error:
            raise UnavailableError(f"the mods could not be run again: {error}") from None
        except JobError as error:
            cause = str(error).strip().splitlines()[-1]
            raise UnavailableError(f"the mods could not be run again: {cause}") from None

    return rerun
