// The modules and globals that `browser/bundle.js` provides.

declare module "wayfront-web" {
  export function initSync(options: { module: WebAssembly.Module }): void;
  export function answer(request: string): string;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.toml" {
  const text: string;
  export default text;
}

/** The bundled source of `worker.js`. */
declare const WORKER_SOURCE: string;
