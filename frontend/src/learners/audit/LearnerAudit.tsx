/** The audit of a trained learner, once it is asked for. */
import { useQuery } from "@tanstack/react-query";
import { Link } from "../../address/navigation";
import { useOpened } from "../../shell/context";
import { Studying } from "../../shell/notices";
import { schoolingOf } from "../training";
import { AuditReport } from "./AuditReport";
import { auditStudy, learnerAuditQuery } from "./queries";

export function LearnerAudit() {
  const { address, space } = useOpened("learners");
  const schooling = schoolingOf(address);
  const enabled = address.audit === "learner";
  const { data: audit, error } = useQuery({ ...learnerAuditQuery(space, schooling), enabled });
  if (!enabled)
    return (
      <div className="row">
        <Link className="button" to={{ ...address, audit: "learner" }}>
          Find its blind spots
        </Link>
      </div>
    );
  if (error)
    return (
      <p role="alert" className="fault">
        {error.message}
      </p>
    );
  if (!audit) return <Studying work={{ ...space, study: auditStudy(schooling) }}>Asking it for its moves…</Studying>;
  return <AuditReport key={JSON.stringify(schooling)} audit={audit} />;
}
