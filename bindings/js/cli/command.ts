import type { ParseArgsConfig } from 'node:util';

export enum Exit {
  ok = 0,
  /** A bad file, or a mismatch. */
  failed = 1,
  usage = 2,
}

export type Flags = Record<string, unknown>;

export interface Command {
  /** Its arguments, for the help. */
  usage: string;
  summary: string;
  /** 'some' is one or more. */
  fileCount: number | 'some';
  flags: NonNullable<ParseArgsConfig['options']>;
  /** A JoysimError that it throws is printed, and exits with Exit.failed. */
  run(files: string[], flags: Flags): Promise<Exit>;
}

/** The command line itself is at fault. */
export class UsageError extends Error {}

export function parseWhole(value: unknown, flag: string, least: number, most: number): number {
  const text = String(value);
  if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most) {
    throw new UsageError(
      `--${flag} must be a whole number from ${least} to ${most}, got "${text}"`,
    );
  }
  return Number(text);
}
