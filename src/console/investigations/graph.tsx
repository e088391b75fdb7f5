// Subject → binding → role → capability, laid out by dagre and drawn as SVG.
import dagre from '@dagrejs/dagre';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { oneLine, printable } from '../../core/escape.js';
import { groupBy } from '../../core/values.js';
import { placeOf } from '../../investigate/answer/words.js';
import type { Gain } from '../../rbac/gains.js';
import type { Tone } from '../ui/parts.js';

interface Box {
  kind: string;
  name: string;
  tone: Tone;
}

interface Point {
  x: number;
  y: number;
}

type PlacedBox = Box & Point & { width: number };

/** Beyond this a drawing is harder to read than the list beside it. */
const MAX_PATHS = 24;
const MAX_NAME = 30;
const BOX_HEIGHT = 40;
const CHARACTER_WIDTH = 7.6;

export function GainGraph({ gains, tone, id }: { gains: readonly Gain[]; tone: Tone; id: string }): JSX.Element {
  const paths = withoutImplied(gains).map((gain) => pathOf(gain, tone));
  const { width, height, boxes, edges } = layOut(paths.slice(0, MAX_PATHS));
  return (
    <div class="scroll" tabindex={0} role="group" aria-label="Drawing of the paths">
      <svg
        class="graph"
        width={width}
        height={height}
        role="img"
        aria-label="Each subject, with the binding and role that give it a capability"
      >
        <marker id={`${id}-arrow`} viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {edges.map(([from, to]) => (
          <path class="edge" d={curveBetween(from, to)} marker-end={`url(#${id}-arrow)`} />
        ))}
        {boxes.map((box) => (
          <g class={box.tone} transform={`translate(${box.x - box.width / 2} ${box.y - BOX_HEIGHT / 2})`}>
            <rect width={box.width} height={BOX_HEIGHT} rx="7" />
            <text class="kind" x="10" y="15">
              {oneLine(box.kind, MAX_NAME)}
            </text>
            <text x="10" y="31" aria-label={printable(box.name)}>
              {oneLine(box.name, MAX_NAME)}
            </text>
          </g>
        ))}
      </svg>
      {paths.length > MAX_PATHS && <p class="muted">{`The first ${MAX_PATHS} of ${paths.length} paths are drawn.`}</p>}
    </div>
  );
}

/** `wildcard` implies every other capability, so it stands for them. */
function withoutImplied(gains: readonly Gain[]): Gain[] {
  return [...groupBy(gains, ({ subject, binding }) => `${subject} ${binding}`).values()].flatMap(
    (group) => group.find(({ capability, names }) => capability === 'wildcard' && !names) ?? group,
  );
}

function pathOf(gain: Gain, tone: Tone): Box[] {
  const boxOf = (key: string, separator: string): Box => {
    const at = key.indexOf(separator);
    return { kind: key.slice(0, at), name: key.slice(at + 1), tone: 'plain' };
  };
  const objects = [gain.binding, gain.role, gain.aggregated_from].flatMap((key) => (key ? boxOf(key, '/') : []));
  return [boxOf(gain.subject, ':'), ...objects, { kind: placeOf(gain), name: gain.capability, tone }];
}

function layOut(paths: readonly Box[][]): {
  width: number;
  height: number;
  boxes: PlacedBox[];
  edges: [PlacedBox, PlacedBox][];
} {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 10, ranksep: 44, marginx: 2, marginy: 2 });
  for (const path of paths) {
    const keys = path.map((box) => {
      const key = JSON.stringify([box.kind, box.name]);
      const characters = Math.min(MAX_NAME, Math.max(box.name.length, box.kind.length * 0.85));
      graph.setNode(key, { ...box, width: Math.ceil(characters * CHARACTER_WIDTH) + 20, height: BOX_HEIGHT });
      return key;
    });
    graph.setDefaultEdgeLabel(() => ({})).setPath(keys);
  }
  dagre.layout(graph);
  const boxAt = (key: string): PlacedBox => graph.node(key) as PlacedBox;
  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number };
  return {
    width,
    height,
    boxes: graph.nodes().map(boxAt),
    edges: graph.edges().map(({ v, w }) => [boxAt(v), boxAt(w)]),
  };
}

function curveBetween(from: PlacedBox, to: PlacedBox): string {
  const [start, end] = [from.x + from.width / 2, to.x - to.width / 2];
  const middle = (start + end) / 2;
  return `M${start} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${end} ${to.y}`;
}
