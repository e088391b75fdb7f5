export interface Clock {
  /** RFC 3339. */
  now(): string;
  /** Never goes back. Only differences mean anything. */
  monotonicSeconds(): number;
}

// A run asks for the time dozens of times in a millisecond, and formatting it is slow.
let latest = { milliseconds: 0, text: '' };

export const systemClock: Clock = {
  now() {
    const milliseconds = Date.now();
    if (milliseconds !== latest.milliseconds) latest = { milliseconds, text: new Date(milliseconds).toISOString() };
    return latest.text;
  },
  monotonicSeconds: () => performance.now() / 1000,
};
