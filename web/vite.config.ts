import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { defineConfig } from 'vite';

const root = import.meta.dirname;
const pages = readdirSync(root, { recursive: true, encoding: 'utf8' })
  .filter((path) => basename(path) === 'index.html')
  .map((path) => join(root, path));

export default defineConfig({
  base: './', // so that the build works from any sub-path
  appType: 'mpa',
  server: { host: '127.0.0.1' },
  build: {
    target: 'es2022',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000, // three.js
    rolldownOptions: { input: pages },
  },
});
