// What esbuild makes of the files that are not code.

declare module "*.toml" {
  const text: string;
  export default text;
}
