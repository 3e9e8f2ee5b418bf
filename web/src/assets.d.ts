// The bundler imports these files as text.

declare module "*.bf" {
  const text: string;
  export default text;
}

declare module "*.bfs" {
  export { default } from "*.bf";
}

declare module "*.flex" {
  export { default } from "*.bf";
}

declare module "*.maze" {
  export { default } from "*.bf";
}
