import type { JSX } from 'hono/jsx/jsx-runtime';
import { plural } from '../../core/values.js';
import type { TimelineBucket } from '../../store/results.js';
import { Time } from '../ui/parts.js';
import { STATUS_LABELS } from './status.js';

interface TimelineProps {
  buckets: readonly TimelineBucket[];
  seconds: number;
  /** The address of the list for one span of time. */
  linkTo: (since: string, until: string) => string;
}

export const TIMELINE_BUCKETS = 48;
/** So that one suspicious change among thousands can still be seen. */
const LEAST_PERCENT = 5;

export const totalOf = ({ counts }: Pick<TimelineBucket, 'counts'>): number =>
  Object.values(counts).reduce((sum, count) => sum + count, 0);

/** Changes over time as stacked bars, with the suspicious ones on the axis. Each bar narrows the list to its span. */
export function Timeline({ buckets, seconds, linkTo }: TimelineProps): JSX.Element {
  const tallest = Math.max(...buckets.map(totalOf), 1);
  const width = 100 / Math.max(buckets.length, TIMELINE_BUCKETS / 2);
  const endOf = (start: string, spans = 1): string =>
    new Date(Date.parse(start) + spans * seconds * 1000).toISOString();
  const first = buckets[0]?.start ?? '';
  return (
    <>
      <svg class="timeline" role="group" aria-label="Changes over time">
        {buckets.map((bucket, index) =>
          totalOf(bucket) === 0 ? null : (
            <a
              href={linkTo(bucket.start, endOf(bucket.start))}
              aria-label={`${plural(totalOf(bucket), 'change')} from ${bucket.start}`}
            >
              {barOf(bucket, tallest).map(({ tone, top, height }) => (
                <rect
                  class={tone}
                  x={`${index * width}%`}
                  width={`${width * 0.85}%`}
                  y={`${top}%`}
                  height={`${height}%`}
                />
              ))}
            </a>
          ),
        )}
      </svg>
      <div class="axis">
        <Time at={first} />
        <Time at={endOf(first, Math.round(100 / width))} />
      </div>
    </>
  );
}

function barOf({ counts }: TimelineBucket, tallest: number): { tone: string; top: number; height: number }[] {
  let top = 100;
  return Object.entries(STATUS_LABELS).flatMap(([status, [, tone]]) => {
    const count = counts[status];
    if (!count) return [];
    const height = Math.min(top, Math.max(LEAST_PERCENT, (count / tallest) * 90));
    top -= height;
    return { tone, top, height };
  });
}
