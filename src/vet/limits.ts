import { KiB, MiB } from '../core/limits.js';

/** Content past a limit is listed as unread. It never counts as safe. */
export const LIMITS = {
  filesPerSkill: 5000,
  filesAroundPlugin: 100_000,
  folderDepth: 40,
  /** Any one file, or an archive given as input. */
  fileBytes: 64 * MiB,
  /** Everything in one skill, with its archives expanded. */
  skillBytes: 192 * MiB,
  /** One file of instructions, or a manifest. */
  sourceBytes: 1 * MiB,
  sourceBytesPerSkill: 3 * MiB,
  /** In one text that is read as prose. Each can take a kilobyte and a half. */
  proseLines: 100_000,
  /** One script or code block. */
  codeBytes: 256 * KiB,
  codeBytesPerSkill: 2 * MiB,
  /** One data file, such as JSON, CSV or XML. */
  dataBytes: 4 * MiB,
  dataBytesPerSkill: 16 * MiB,
  frontMatterBytes: 64 * KiB,
  archiveEntries: 20_000,
  archiveDepth: 3,
  /** Encodings within encodings. */
  decodingDepth: 4,
  revealedPerSkill: 2000,
  /** Commands and code blocks. */
  snippetsPerSkill: 20_000,
  actsPerSkill: 30_000,
  /** The backstop for content that is within every other limit, and was made to be slow. */
  secondsPerSkill: 6,
  /** Findings kept for one rule in one file. Those past it add nothing to the verdict. */
  findingsPerRuleAndFile: 50,
  /** The waivers and the lock file. */
  recordBytes: 64 * MiB,
  gitSeconds: 120,
} as const;
