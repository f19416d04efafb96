# joysim.wasm and the npm package, in dist/.
