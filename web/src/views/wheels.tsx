// A lock of wheels. A finger or a mouse wheel over it always scrolls the page: only taps, keys and the
// drag of a mouse turn it.

import type { TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Handles, handlesOf, type Level, positionsOf, type Wheel } from "../level.ts";
import { arrowKeys, focusBeside, type LockProps, MoveButton } from "./moves.tsx";

/** How far a drag goes for one step, in pixels. */
const STEP = 36;
const MOST_IN_A_ROW = 8;

export function Wheels({ game, onPlay }: LockProps) {
  const { wheels } = game.level;
  const positions = positionsOf(game.level, game.code);
  const handles = handlesOf(game.level);
  const isCrowded = wheels.length > MOST_IN_A_ROW;
  return (
    <div
      id="lock"
      class={isCrowded ? "wheels crowded" : "wheels"}
      style={{ "--columns": columnsOf(game.level) }}
    >
      {wheels.map((wheel, number) => {
        const position = positions[number];
        if (handles) {
          return (
            <Turnable game={game} onPlay={onPlay} number={number} position={position} {...handles[number]} />
          );
        }
        return (
          <div class="wheel" role="img" aria-label={`Wheel ${number + 1}: ${wheel.labels[position]}`}>
            <Drum wheel={wheel} position={position} />
            <small>{number + 1}</small>
          </div>
        );
      })}
    </div>
  );
}

/** A square number of linked wheels is likely a board, such as Lights Out. */
function columnsOf({ wheels, hasDefaultMoves }: Level): number {
  const side = Math.sqrt(wheels.length);
  if (wheels.length > MOST_IN_A_ROW && !hasDefaultMoves && Number.isInteger(side)) return side;
  return Math.ceil(wheels.length / Math.ceil(wheels.length / MOST_IN_A_ROW));
}

function Turnable(props: LockProps & Handles & { number: number; position: number }) {
  const { game, onPlay, number, position, up, down } = props;
  const wheel = game.level.wheels[number];
  const onKeyDown = arrowKeys({
    ArrowUp: () => onPlay(up),
    ArrowDown: () => onPlay(down),
    ArrowLeft: () => focusBeside(-1),
    ArrowRight: () => focusBeside(1),
  });
  return (
    <div
      class="wheel turnable"
      role="spinbutton"
      tabIndex={0}
      aria-label={`Wheel ${number + 1}`}
      aria-valuenow={position}
      aria-valuetext={wheel.labels[position]}
      onKeyDown={onKeyDown}
    >
      <MoveButton game={game} onPlay={onPlay} move={up} isHandle>
        ▲
      </MoveButton>
      <Drum wheel={wheel} position={position} onPull={(isUp) => onPlay(isUp ? up : down)} />
      <MoveButton game={game} onPlay={onPlay} move={down} isHandle>
        ▼
      </MoveButton>
      <small>{number + 1}</small>
    </div>
  );
}

interface DrumProps {
  wheel: Wheel;
  position: number;
  /** Pulling a drum up brings the next label up from below. */
  onPull?: (isUp: boolean) => void;
}

function Drum({ wheel, position, onPull }: DrumProps) {
  const { labels, wraps } = wheel;
  const labelAt = (place: number) => labels[wraps ? (place + labels.length) % labels.length : place];

  const strip = useRef<HTMLDivElement>(null);
  const before = useRef(position);
  useLayoutEffect(() => {
    const distance = position - before.current;
    before.current = position;
    if (distance === 0 || matchMedia("(prefers-reduced-motion)").matches) return;
    const cameRound = wraps && 2 * Math.abs(distance) > labels.length;
    const rose = cameRound ? distance < 0 : distance > 0;
    const transform = [`translateY(${rose ? 33 : -33}%)`, "none"];
    strip.current?.animate({ transform }, { duration: 200, easing: "ease-out" });
  }, [position]);

  const grabbedAt = useRef(0);
  const grab = ({ pointerType, pointerId, clientY, currentTarget }: TargetedPointerEvent<HTMLElement>) => {
    if (pointerType !== "mouse") return;
    currentTarget.setPointerCapture(pointerId);
    grabbedAt.current = clientY;
  };
  const drag = ({ pointerType, pointerId, clientY, currentTarget }: TargetedPointerEvent<HTMLElement>) => {
    const isHeld = pointerType === "mouse" && currentTarget.hasPointerCapture(pointerId);
    if (!isHeld || Math.abs(grabbedAt.current - clientY) < STEP) return;
    onPull?.(clientY < grabbedAt.current);
    grabbedAt.current = clientY;
  };

  return (
    <div class="drum" onPointerDown={grab} onPointerMove={drag}>
      <div ref={strip}>
        <span>{labelAt(position - 1)}</span>
        <span class="shown">{labels[position]}</span>
        <span>{labelAt(position + 1)}</span>
      </div>
    </div>
  );
}
