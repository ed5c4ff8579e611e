// A browser refuses a whole module for one instruction that it lacks. So for one without SIMD, the functions
// between two marks (CMakeLists.txt) are made to do nothing but trap, and the engine is told not to call them.
const SECTION = { import: 2, export: 7, code: 10 };

export function blankVectorKernels(code: Uint8Array): void {
  let at = 8; // past the module's name and version
  const number = (): number => {
    for (let value = 0, weight = 1; ; weight *= 128) {
      value += (code[at] & 127) * weight;
      if (code[at++] < 128) return value;
    }
  };
  const enter = (section: number): number => {
    for (at = 8; ;) {
      const [id, size] = [number(), number()];
      if (id === section) return number();
      at += size;
    }
  };
  const skip = (): Uint8Array => {
    const size = number();
    return code.subarray(at, (at += size));
  };

  const exported = new Map<string, number>();
  for (let left = enter(SECTION.export); left > 0; left--) {
    const name = new TextDecoder().decode(skip());
    at++; // its kind
    exported.set(name, number());
  }
  const imported = enter(SECTION.import); // all are functions, which are numbered first
  const [before, after] = ["before_kernels", "after_kernels"].map(
    (mark) => (exported.get(mark) ?? 0) - imported,
  );
  enter(SECTION.code);
  for (let index = 0; index < after; index++) {
    const body = skip();
    if (index > before) body.fill(0, 0, body.length - 1); // no locals, and then traps up to its end
  }
}
