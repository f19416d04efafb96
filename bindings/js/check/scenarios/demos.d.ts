// The demos take their types from the built package, so they are checked after it and not with it.
declare module '*/examples/particles/cloth.js' {
  export const cloth: import('./particles.js').Demo;
}

declare module '*/examples/particles/viscous-flow.js' {
  export const viscousFlow: import('./particles.js').Demo;
}
