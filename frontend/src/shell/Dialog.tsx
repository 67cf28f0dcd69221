import { type PointerEvent, type ReactNode, useId, useLayoutEffect, useRef } from "react";

interface Props {
  title: string;
  /** It holds typing, so a stray click outside does not close it. */
  firm?: boolean;
  onClose(): void;
  children: ReactNode;
}

function isOnBackdrop({ target, currentTarget, clientX, clientY }: PointerEvent<HTMLElement>): boolean {
  const { left, top, right, bottom } = currentTarget.getBoundingClientRect();
  return target === currentTarget && (clientX < left || clientX > right || clientY < top || clientY > bottom);
}

/**
 * Open for as long as it is rendered. It starts on the element marked `data-first`, if there is one.
 * An element of class `dialog-foot`, placed last, stays in view at its bottom edge.
 */
export function Dialog({ title, firm, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const pressedOutside = useRef(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("[data-first]")?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={heading}
      onCancel={onClose}
      onPointerDown={(event) => (pressedOutside.current = isOnBackdrop(event))}
      onClick={(event) => !firm && pressedOutside.current && event.target === event.currentTarget && onClose()}
    >
      <div className="dialog-head">
        <h2 id={heading}>{title}</h2>
        <button className="quiet" aria-label="Close" onClick={onClose}>
          ✕
        </button>
      </div>
      {children}
    </dialog>
  );
}
