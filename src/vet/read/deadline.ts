import { LIMITS } from '../limits.js';

export const OUT_OF_TIME = `reading took longer than the limit of ${LIMITS.secondsPerSkill} seconds for one skill`;

/** Passes only when the clock and the processor agree, so that neither a busy machine nor other threads trip it. */
export class Deadline {
  private readonly started = process.uptime();
  private readonly used = process.cpuUsage();

  get passed(): boolean {
    if (process.uptime() - this.started < LIMITS.secondsPerSkill) return false;
    return process.cpuUsage(this.used).user > LIMITS.secondsPerSkill * 1_000_000;
  }
}
