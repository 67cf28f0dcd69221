interface Props<T> {
  name: string;
  /** What the closed menu says. */
  prompt: string;
  className?: string;
  choices: Map<string, T>;
  onChoose(choice: T): void;
}

/** A menu that acts on a choice, and goes back to its prompt. */
export function Chooser<T>({ name, prompt, className, choices, onChoose }: Props<T>) {
  function choose(label: string) {
    const choice = choices.get(label);
    if (choice) onChoose(choice);
  }
  return (
    <select className={className} aria-label={name} value="" onChange={(event) => choose(event.target.value)}>
      <option value="">{prompt}</option>
      {[...choices.keys()].map((label) => (
        <option key={label}>{label}</option>
      ))}
    </select>
  );
}
