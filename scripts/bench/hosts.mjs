// node hosts.mjs [--hosts a,b] [--engines a,b] [--scenes x,y] [--runs 1] [--json]
// run.mjs's comparison in Chromium, Firefox and Bun, which are found as `make matrix` finds them.
import { execFileSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { chromiumArguments, firefoxArguments } from '../matrix/browsers.mjs';
import { CHROMIUM_NAMES, findProgram, settingOr } from '../matrix/programs.mjs';
import { measureInBrowser } from './browser.mjs';
import { ENGINES, measureWith, processor, readOptions } from './command.mjs';
import { compare } from './compare.mjs';
import { sceneNames } from './scenes.mjs';

const { JOYSIM_CACHE, JOYSIM_FIREFOX, JOYSIM_BUN, XDG_CACHE_HOME } = process.env;
const cache = JOYSIM_CACHE ?? join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'joysim');

const HOSTS = {
  chromium: {
    names: CHROMIUM_NAMES,
    measurer: (program) => measureInBrowser(program, chromiumArguments),
  },
  firefox: {
    names: settingOr(JOYSIM_FIREFOX, 'firefox', 'firefox-esr'),
    measurer: (program) => measureInBrowser(program, firefoxArguments),
  },
  bun: { names: settingOr(JOYSIM_BUN, 'bun', join(cache, 'bun/bin/bun')), measurer: measureWith },
};

const options = readOptions(
  {
    hosts: { choices: Object.keys(HOSTS) },
    engines: { choices: ENGINES, usual: ['rapier', 'jolt-simd', 'joysim'] },
    scenes: {
      choices: sceneNames,
      usual: ['pyramid', 'hulls', 'terrain', 'chains', 'ragdolls', 'rays'],
    },
  },
  1,
);

const reports = {};
for (const host of options.hosts) {
  const { names, measurer } = HOSTS[host];
  const program = findProgram(names);
  if (!program) {
    console.error(`skipped ${host}: ${names[0]} is not installed; see scripts/matrix/install.sh`);
    continue;
  }
  const [version] = /\d+(\.\d+)+/.exec(execFileSync(program, ['--version'], { stdio: 'pipe' }));
  reports[host] = await compare(`${processor}, ${host} ${version}`, options, measurer(program));
}
if (options.json) {
  console.log(JSON.stringify(reports, null, 1));
}
