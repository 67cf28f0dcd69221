"""Routes: a learner's training. It answers 409 `not-ready` until a job with that `study` has done it."""

from fastapi import APIRouter

from statefold.explain.questions import Schooling
from statefold.players.training import Training
from statefold.server.service import StudiesDep

router = APIRouter(prefix="/games/{game}")


@router.post("/training")
def read_training(studies: StudiesDep, body: Schooling) -> Training:
    """What a learner has learned, and how it did against the exact values along the way."""
    return studies.trained(body)[0]
