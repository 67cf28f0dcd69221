"""Routes: training and audits. A learner's answer 409 `not-ready` until a job with that `study` has done them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from statefold.explain.questions import Schooling
from statefold.formats.graph import Limits
from statefold.outcomes import Side
from statefold.players.audit.auditing import MOST_SHOWN, audit_policy
from statefold.players.audit.policies import GreedyPolicy
from statefold.players.audit.results import Audit
from statefold.players.audit.tables import TablePolicy
from statefold.players.training import Training
from statefold.server.request_checks import MAX_POLICY_BYTES
from statefold.server.routes.concepts import NamesDep
from statefold.server.routes.graphs import FILE_BODY, FileName
from statefold.server.routes.saved import whole_body
from statefold.server.service import FoldedDep, StudiesDep

_POLICY_LIMITS = Limits(file=MAX_POLICY_BYTES, unpacked=5 * MAX_POLICY_BYTES, positions=500_000)
_MOST_ASKED = 500_000

router = APIRouter(prefix="/games/{game}")


@router.post("/training")
def read_training(studies: StudiesDep, body: Schooling) -> Training:
    """What a learner has learned, and how it did against the exact values along the way."""
    return studies.trained(body)[0]


@router.post("/training/audit")
def read_learner_audit(studies: StudiesDep, body: Schooling) -> Audit:
    """Where a trained learner gives up the value."""
    return studies.audit(body)


@router.post("/audit", openapi_extra=FILE_BODY)
def audit_table(
    folded: FoldedDep,
    names: NamesDep,
    body: Annotated[bytes, Depends(whole_body)],
    name: FileName = "The file",
    player: Annotated[Side | None, Query(description="Whom the policy plays. Without it, both.")] = None,
    greedy: Annotated[bool, Query(description="Play only each position's heaviest moves.")] = False,
) -> Audit:
    """Where a CSV or Parquet table of position and move gives up the value. Nothing is kept."""
    from statefold.formats.policy_tables import read_policy_table  # noqa: PLC0415  (Arrow is slow to import)

    policy = TablePolicy(read_policy_table(body, name, _POLICY_LIMITS), folded.real)
    return audit_policy(
        folded,
        GreedyPolicy(policy) if greedy else policy,
        player,
        named=names.concepts,
        most_asked=_MOST_ASKED,
        most_listed=MOST_SHOWN,
    )
