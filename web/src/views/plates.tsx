// A lock of plates. Each slides under a pin that stands still, and the hole at the pin is its position.
//
//                     pin
//      ←      [ 1  2 (3) 4  5  6  7 ]      →

import { handlesOf, positionsOf } from "../level.ts";
import { arrowKeys, focusBeside, type LockProps, MoveButton } from "./moves.tsx";

export function Plates({ game, onPlay }: LockProps) {
  const { level } = game;
  const positions = positionsOf(level, game.code);
  const goals = level.goals.length === 1 ? positionsOf(level, level.goals[0]) : [];
  const handles = handlesOf(level);
  const mostHoles = Math.max(...level.wheels.map(({ labels }) => labels.length));
  return (
    <div id="lock" class="plates" style={{ "--plates": level.wheels.length, "--holes": mostHoles }}>
      {level.wheels.map(({ labels }, plate) => {
        const position = positions[plate];
        const slot = <Slot labels={labels} position={position} goal={goals[plate]} />;
        if (!handles) {
          return (
            <div class="plate" role="img" aria-label={`Plate ${plate + 1}: ${labels[position]}`}>
              <small>{plate + 1}</small>
              {slot}
            </div>
          );
        }
        const { up, down } = handles[plate];
        return (
          <div
            class="plate"
            role="slider"
            tabIndex={0}
            aria-label={`Plate ${plate + 1}`}
            aria-valuenow={position}
            aria-valuetext={labels[position]}
            onKeyDown={arrowKeys({
              ArrowLeft: () => onPlay(up),
              ArrowRight: () => onPlay(down),
              ArrowUp: () => focusBeside(-1),
              ArrowDown: () => focusBeside(1),
            })}
          >
            <small>{plate + 1}</small>
            <MoveButton game={game} onPlay={onPlay} move={up} isHandle>
              ←
            </MoveButton>
            {slot}
            <MoveButton game={game} onPlay={onPlay} move={down} isHandle>
              →
            </MoveButton>
          </div>
        );
      })}
    </div>
  );
}

function Slot({ labels, position, goal }: { labels: string[]; position: number; goal?: number }) {
  return (
    <div class="slot">
      <div class="bar" style={{ "--position": position }}>
        {labels.map((label, hole) => (
          <span class={`${hole === position ? "shown" : ""} ${hole === goal ? "goal" : ""}`}>{label}</span>
        ))}
      </div>
    </div>
  );
}
