"""One folding, as it is being published."""

from statefold.progress import silent
from statefold.server.publishing.agenda import Agenda
from statefold.server.publishing.record import RecordedReplies
from statefold.server.publishing.turns import Turns
from statefold.server.service import Service
from statefold.storage.jobs.queue import Request
from statefold.storage.saved.documents import Names
from statefold.views.folded import Folded
from statefold.views.pictures import MAX_NODES


def is_small(folded: Folded) -> bool:
    """Whether every view can be drawn whole."""
    return folded.size(0) <= MAX_NODES


class PublishedSpace:
    """What the recorders of each topic share."""

    def __init__(self, service: Service, request: Request, agenda: Agenda, own_names: Names | None):
        self.request = request
        self.agenda = agenda
        self.record = RecordedReplies(agenda)
        self.studies = service.studies(request)
        """It raises `NotReadyError` for what no job has computed, which is then left out."""
        self.folded = self.studies.folded
        self.is_small = is_small(self.folded)
        self.quick_studies = self.studies.computing(silent) if self.is_small else self.studies
        """For a gallery's concepts and tactics, which in a small space take too little time to need a job."""
        self.names = service.saved.names(self.folded.game.name, own_names)
        self.turns = Turns(self.folded)
        self.opens_on_map = False
        self.is_whole = False
        """Whether the file may hold more than the chosen group or gallery."""
