// Made by ../../vite.config.ts.
declare module "carom:package-engine" {
  const zstandardBase64: string;
  export default zstandardBase64;
}
