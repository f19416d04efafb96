// node scripts/api/build.mjs FOLDER: the API reference, from the types that the package ships.
// It fails on a broken link, and on a public type that nothing exports.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Application } from 'typedoc';

const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.entries(exports).filter(([, entry]) => entry.types);

const typedoc = await Application.bootstrap({
  name,
  entryPoints: entries.map(([, entry]) => entry.types),
  tsconfig: 'scripts/api/tsconfig.json',
  sortEntryPoints: false,
  readme: 'none',
  disableSources: true,
  excludeProtected: true,
  excludeExternals: true,
  intentionallyNotExported: ['Axes', 'Channels', 'KeyedWork'],
});
const project = await typedoc.convert();

// Modules go by the names that users import.
for (const module of project.children) {
  module.name = posix.join(name, module.name.replace(/^index$/, ''));
}
typedoc.validate(project);
await typedoc.generateDocs(project, process.argv[2]);
process.exitCode = typedoc.logger.hasErrors() || typedoc.logger.hasWarnings() ? 1 : 0;
