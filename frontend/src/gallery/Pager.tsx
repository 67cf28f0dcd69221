import { Link } from "../address/navigation";
import { useOpened } from "../shell/context";
import { number } from "../text/words";

/** Steps the address's offset through a list that is shown a page at a time. */
export function Pager({ total, size }: { total: number; size: number }) {
  const { address } = useOpened("gallery");
  const { offset } = address;
  if (total <= size && !offset) return null;
  return (
    <nav className="row small" aria-label="Pages of boards">
      {offset > 0 && (
        <Link className="button" to={{ ...address, offset: Math.max(Math.min(offset, total) - size, 0) }}>
          Previous
        </Link>
      )}
      <span className="muted">
        {number(Math.min(offset + 1, total))} to {number(Math.min(offset + size, total))} of {number(total)}
      </span>
      {offset + size < total && (
        <Link className="button" to={{ ...address, offset: offset + size }}>
          Next
        </Link>
      )}
    </nav>
  );
}
