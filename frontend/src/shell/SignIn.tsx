import { useQuery } from "@tanstack/react-query";
import { type FormEvent, useState } from "react";
import { accessQuery, signIn } from "../api/access";
import { useAttempt } from "../editor/fields";
import { JobList } from "../jobs/JobList";
import { Dialog } from "./Dialog";

/** It appears only on a server that has a token. */
export function SignIn() {
  const { data: access } = useQuery(accessQuery);
  const [open, setOpen] = useState(false);
  const [showsJobs, setShowsJobs] = useState(false);
  const [news, attempt] = useAttempt();
  if (!access?.guarded) return null;
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const secret = String(new FormData(event.currentTarget).get("token")).trim();
    void attempt(() => signIn(secret).then(() => setOpen(false)));
  }
  return (
    <>
      <div className="account">
        {access.may_save && (
          <button className="quiet" onClick={() => setShowsJobs(true)}>
            Jobs
          </button>
        )}
        <button className="quiet" onClick={() => (access.may_save ? signIn() : setOpen(true))}>
          {access.may_save ? "Sign out" : "Sign in"}
        </button>
      </div>
      {showsJobs && <JobList onClose={() => setShowsJobs(false)} />}
      {open && (
        <Dialog title="Sign in" onClose={() => setOpen(false)}>
          <form className="naming" onSubmit={submit}>
            <p>
              You need not sign in to use Statefold: what you save stays in this browser, and your links carry it.
              Whoever runs this server has a token, for saving work that everybody sees and for opening the largest
              games.
            </p>
            <label>
              Token
              <input name="token" type="password" autoComplete="current-password" required data-first />
            </label>
            <div className="dialog-foot">
              {news}
              <button className="primary">Sign in</button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}
