// Finding the programs that the matrix and the tests run.
import { accessSync, constants } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

const { PATH, JOYSIM_CHROMIUM } = process.env;

export const settingOr = (setting, ...names) => (setting ? [setting] : names);

export const CHROMIUM_NAMES = settingOr(
  JOYSIM_CHROMIUM,
  'chromium',
  'chromium-browser',
  'google-chrome',
);

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function findProgram(names) {
  const places = (name) =>
    name.includes('/') ? resolve(name) : PATH.split(delimiter).map((folder) => join(folder, name));
  return names.flatMap(places).find(isExecutable);
}
