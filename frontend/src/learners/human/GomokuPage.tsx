import { Link } from "../../address/navigation";
import { CopyLink } from "../../share/CopyLink";
import { Header } from "../../shell/Header";
import { useTitle } from "../../shell/hooks";
import { readGame } from "./gomoku";
import { GomokuGame } from "./GomokuGame";

export default function GomokuPage({ parameters }: { parameters: URLSearchParams }) {
  const game = readGame(parameters);
  useTitle("Gomoku · Statefold");
  return (
    <div>
      <Header tools={<CopyLink />} />
      <main className="gomoku">
        <header>
          <h1>Gomoku against the human-like player</h1>
          <p className="muted">
            Five in a row wins. It starts as a beginner: beat it, and it looks back for what it missed. The link holds
            the game and all that it knows.
          </p>
        </header>
        {game ? (
          <GomokuGame game={game} />
        ) : (
          <p className="gomoku-fault" role="alert">
            This link is cut short or garbled. Copy the whole link again, or <Link to="/gomoku">start afresh</Link>.
          </p>
        )}
      </main>
    </div>
  );
}
