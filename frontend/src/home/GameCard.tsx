import { useQuery } from "@tanstack/react-query";
import { addressOf } from "../address/address";
import { Link } from "../address/navigation";
import { href } from "../address/routes";
import { accessQuery } from "../api/access";
import type { Game } from "../api/types";
import { BoardView } from "../board/BoardView";
import { count, number } from "../text/words";

/** With more classes than this, a game is worth a warning. */
const LARGE = 5_000_000;

/** A puzzle opens on its regions. */
const openingOf = ({ name, traits }: Game) => ({
  ...addressOf(name),
  ...(traits.includes("puzzle") && { recipe: "regions" }),
});

export function GameCard({ game }: { game: Game }) {
  const { data: access } = useQuery(accessQuery);
  const address = href(addressOf(game.name));
  return (
    <li className="card">
      <BoardView drawing={game.drawing} board={game.sample} outline={1.2} decorative />
      <div>
        <h3>
          <Link to={openingOf(game)}>{game.title}</Link>
        </h3>
        <p className="muted size">
          {game.positions ? count(game.positions, "position") : "Its positions are counted when you open it."}
          {game.classes !== game.positions && `, ${number(game.classes ?? 0)} up to symmetry`}
        </p>
        <p>{game.look_for || game.rules}</p>
        {game.credit && <p className="muted size">{game.credit}</p>}
        {(game.classes ?? 0) > LARGE && (
          <p className="muted size">
            <b>Large:</b> opening it for the first time takes minutes, and gigabytes of disk.
            {access && !access.may_save && " Whoever runs this server may have to open it first."}
          </p>
        )}
        <ul>
          {game.highlights.map((highlight) => (
            <li key={highlight.title}>
              <Link to={address + highlight.address}>{highlight.title}</Link>
            </li>
          ))}
        </ul>
      </div>
    </li>
  );
}

export function FirstChoices({ games }: { games: Game[] }) {
  return (
    <section aria-labelledby="first-choices">
      <h2 id="first-choices">Good first choices</h2>
      <ul className="first-choices">
        {games
          .filter((game) => game.first_choice)
          .map((game) => (
            <li key={game.name} className="card">
              <BoardView drawing={game.drawing} board={game.sample} outline={1.2} decorative />
              <div>
                <h3>
                  <Link to={openingOf(game)}>{game.title}</Link>
                </h3>
                <p className="muted">{game.first_choice}</p>
              </div>
            </li>
          ))}
      </ul>
    </section>
  );
}
