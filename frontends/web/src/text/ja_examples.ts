export const EXAMPLES_JA = new Map<string, string>([]);
