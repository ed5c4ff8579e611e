// Through a Response and not a Blob, which WebKit will not read in a page that was opened from a file.
export async function pipe(
  bytes: Uint8Array<ArrayBuffer> | string,
  ...steps: ReadableWritablePair<Uint8Array, BufferSource | Uint8Array>[]
): Promise<Uint8Array<ArrayBuffer>> {
  let stream = new Response(bytes).body as ReadableStream<Uint8Array>;
  for (const step of steps) stream = stream.pipeThrough(step as ReadableWritablePair<Uint8Array, Uint8Array>);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export const fromBase64 = (text: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
