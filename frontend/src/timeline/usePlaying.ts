import { useEffect, useEffectEvent, useState } from "react";
import { go, useBackOrForward } from "../address/navigation";
import { toStep } from "../address/transitions";
import { useOpened } from "../shell/context";

/** Steps on by itself, waiting for each picture to settle first. */
export function usePlaying(settled: boolean): { playing: boolean; toggle(): void; pause(): void } {
  const { address, folding } = useOpened();
  const last = folding.steps.length - 1;
  const [playing, setPlaying] = useState(false);
  const pause = () => setPlaying(false);
  useBackOrForward(pause);
  const advance = useEffectEvent(() => {
    go(toStep(address, Math.min(address.step + 1, last)), { replace: true });
    if (address.step + 1 >= last) pause();
  });
  useEffect(() => {
    if (!playing || !settled) return;
    const timer = setTimeout(advance, last > 20 ? 600 : 1400);
    return () => clearTimeout(timer);
  }, [playing, settled, address.step, last]);
  function toggle() {
    if (!playing) go(toStep(address, address.step < last ? address.step + 1 : 0));
    setPlaying(!playing && address.step + 1 !== last);
  }
  return { playing, toggle, pause };
}
