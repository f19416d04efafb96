#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { JOY_SIMULATION_VERSION } from '../abi.generated.js';
import { JoysimError } from '../core/error.js';
import { bake } from './bake.js';
import { check } from './check.js';
import { type Command, Exit, UsageError } from './command.js';
import { diverge } from './diverge.js';
import { format } from './format.js';
import { replay } from './replay.js';
import { run } from './run.js';
import { validate } from './validate.js';

/** A command is a file of its own and an entry here. */
const COMMANDS: Record<string, Command> = { run, validate, format, bake, replay, diverge, check };

function help(): string {
  const commands = Object.entries(COMMANDS).map(
    ([name, { usage, summary }]) => `  ${`joysim ${name} ${usage}`.trim()}\n      ${summary}\n`,
  );
  return `Usage:
${commands.join('')}  joysim --help | --version

Exits with 0 on success, 1 on a bad file or a mismatch, and 2 on bad usage.`;
}

function parse(args: string[], { flags }: Command) {
  try {
    const options = { ...flags, help: { type: 'boolean', short: 'h' } } as const;
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

async function main([name, ...args]: string[]): Promise<Exit> {
  if (name === '--help' || name === '-h') {
    console.log(help());
    return Exit.ok;
  }
  if (name === '--version') {
    const { version } = JSON.parse(
      readFileSync(new URL('../package.json', import.meta.url), 'utf8'),
    ) as { version: string };
    console.log(`joysim ${version} (simulation version ${JOY_SIMULATION_VERSION})`);
    return Exit.ok;
  }
  if (name === undefined || !Object.hasOwn(COMMANDS, name)) {
    throw new UsageError(name === undefined ? 'no command given' : `unknown command "${name}"`);
  }
  const command = COMMANDS[name];
  const { values, positionals } = parse(args, command);
  if (values.help) {
    console.log(help());
    return Exit.ok;
  }
  if (command.fileCount === 'some') {
    if (positionals.length === 0) {
      throw new UsageError(`${name} takes at least 1 file`);
    }
  } else if (positionals.length !== command.fileCount) {
    const files = command.fileCount === 1 ? '1 file' : `${command.fileCount} files`;
    throw new UsageError(`${name} takes ${files}, got ${positionals.length}`);
  }
  return command.run(positionals, values);
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code !== 'EPIPE') {
    console.error(`the output cannot be written: ${error.message}`);
    process.exit(Exit.failed);
  }
});

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  if (error instanceof UsageError) {
    console.error(`joysim: ${error.message}\n\n${help()}`);
    process.exitCode = Exit.usage;
  } else if (error instanceof JoysimError) {
    console.error(error.message);
    process.exitCode = Exit.failed;
  } else {
    throw error;
  }
}
