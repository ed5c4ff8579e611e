// Made by vite.config.ts.
declare module "carom:engine" {
  const gzippedBase64: string;
  export default gzippedBase64;
}
